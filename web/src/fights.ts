// The fights of the position on the board, and the group that the user has touched.

import { Cards } from "../components/card.js";
import { badge, button, type Child, element, fill, paragraph, tools } from "../components/dom.js";
import { overlaps } from "../components/frames.js";
import { Stage } from "../components/stage.js";
import type { Fight, Grid, Point, Stones } from "../components/types";
import { hedged } from "../components/words.js";
import { engines, inWords, pause, Task } from "./engine";
import type { Group, Scan, Setup } from "./page";
import { MAP_LEGEND, STATUS_NAMES, STATUS_TONES } from "./results";

/** Seconds for a group that is touched, and for reading again when that was not enough. */
const TOUCH_TIME = 3;
export const LONG_TIME = 30;
const SETTLING = 120;
export interface Shown {
  grid: Grid;
  stones: Stones;
  setup: Setup;
  /** A stone to ask about. */
  at?: Point;
  /** Stones whose fight is to come first. */
  first?: Point[];
  /** Whether the status of every group is wanted. */
  isMapped?: boolean;
  /** Whether to say nothing where there is no fight. */
  isQuiet?: boolean;
}

export class Fights {
  list: Fight[] = [];
  /** The touched group. */
  group?: Group;
  /** Every group, if that is wanted. */
  map: Group[] = [];
  readonly cards: Cards;
  #groupPanel = element("section", { class: "panel group", "aria-label": "The touched group", hidden: "" });
  #notes = element("div", { class: "notes" });
  #voice = element("div", { class: "unseen", role: "status" });
  node: HTMLElement;
  /** The last scan of the whole board, so that touching a group does not repeat it. */
  #scan?: Scan & { key: string };
  #task = new Task((error) => this.cards.say(inWords(error)));
  #started = 0;
  /** The latest reading, with its fights as soon as they are complete. */
  #reading?: { key: string; fights: Promise<Fight[]> | Fight[] };

  constructor(
    private readonly stage: Stage,
    private readonly onChange: () => void,
  ) {
    this.cards = new Cards({
      onLight: (points) => stage.light(points),
      onChoose: (fight) => stage.lookAt(fight.area, true),
    });
    this.node = element(
      "div",
      { class: "fights" },
      this.#groupPanel,
      this.cards.node,
      this.#notes,
      this.#voice,
    );
  }

  /** Greys the cards, which belong to a position that has gone, until the next are read. */
  grey(isGrey = true) {
    [this.node.ariaBusy, this.node.inert] = [String(isGrey), isGrey];
  }

  /** Ends the reading, and forgets what it found. */
  clear() {
    this.#task.cancel();
    [this.list, this.map, this.group, this.#reading] = [[], [], undefined, undefined];
    this.stage.light([]);
    this.#groupPanel.hidden = true;
    this.grey();
  }

  /**
   * Shows the fights of a position, and gives them: at once if they have been read in full, and none
   * if the reading is cut short. `time` is in seconds, and reads them again with that limit.
   */
  read(shown: Shown, time?: number) {
    const position = JSON.stringify([shown.setup.board, shown.setup.moves, shown.setup.rules]);
    const key = [position, shown.at, shown.isMapped].join();
    if (this.#reading?.key === key && !time) {
      if (Array.isArray(this.#reading.fights)) this.grey(false);
      return this.#reading.fights;
    }
    const isNew = this.#scan?.key !== position;
    const isHasty = performance.now() - this.#started < 3 * SETTLING;
    this.#started = performance.now();
    if (isNew) this.clear();
    [this.group, this.map] = [undefined, []];
    const fights = new Promise<Fight[]>((resolve) => {
      this.#task.start(async (signal) => {
        try {
          if (isHasty && isNew) await pause(signal, SETTLING);
          await this.#read(signal, position, shown, time);
          this.#reading = { key, fights: this.list };
        } finally {
          if (!signal.aborted) this.grey(false);
          resolve(signal.aborted ? [] : this.list);
        }
      });
    });
    return (this.#reading = { key, fights }).fights;
  }

  async #read(signal: AbortSignal, key: string, shown: Shown, time?: number) {
    const { setup, at } = shown;
    const scan = (lines: boolean) =>
      engines.fights.run(signal, (api) => api.fights(setup, { lines }, at ? undefined : time));
    if (this.#scan?.key !== key || (time && !at)) {
      // The verdicts come first, since they take a fraction of the time.
      let found = await scan(false);
      this.#show(shown, found.fights, found.cycle, false);
      if (found.fights.length) found = await scan(true);
      this.#scan = { key, ...found };
    }
    const { fights, cycle, exhausted } = this.#scan;
    const first = at ? [at] : shown.first;
    this.#show({ ...shown, first }, fights, cycle, exhausted && !at);
    if (!at && !shown.isMapped) return;
    if (at) this.#say(element("h2", {}, `The group at ${at}`), paragraph("Reading…", "notice"));
    const groups = await engines.fights.run(signal, (api) =>
      api.status(setup, at, at ? (time ?? TOUCH_TIME) : undefined),
    );
    this.group = groups.find(({ stones }) => at && stones.includes(at));
    this.map = shown.isMapped ? groups : [];
    if (this.group) this.#sayGroup(shown, this.group);
    if (shown.isMapped) this.#notes.prepend(paragraph(MAP_LEGEND, "aside") || "");
    this.onChange();
  }

  #show(shown: Shown, fights: Fight[], cycle: string | null, canReadLonger: boolean) {
    const isFirst = (fight: Fight) => Number(overlaps(fight.area, shown.first ?? []));
    this.list = fights.toSorted((a, b) => isFirst(b) - isFirst(a));
    this.#groupPanel.hidden = true;
    this.grey(false);
    if (fights.length) this.cards.show(shown.grid, shown.stones, this.list);
    else
      this.cards.say(
        !shown.at &&
          !shown.isQuiet &&
          shown.stones.size > 0 &&
          "No seki or capturing race here. Touch any group to ask about it.",
      );
    fill(
      this.#notes,
      paragraph(cycle, "panel"),
      canReadLonger && [
        paragraph("The search ended before all was looked at.", "aside"),
        this.#longer(shown),
      ],
    );
    this.#voice.textContent = this.list.map((fight) => `${fight.headline}, at ${fight.place}.`).join(" ");
    this.onChange();
  }

  #longer(shown: Shown) {
    return button("Read longer", () => this.read(shown, LONG_TIME));
  }

  #sayGroup(shown: Shown, { status, proved, text }: Group) {
    const standing = proved ? "proved" : "likely";
    this.#say(
      element("h2", {}, badge(hedged(STATUS_NAMES[status], standing), STATUS_TONES[status], standing)),
      paragraph(text),
      !proved && tools(this.#longer(shown)),
    );
    this.#voice.textContent = this.#groupPanel.textContent;
  }

  #say(...content: Child[]) {
    fill(this.#groupPanel, ...content);
    this.#groupPanel.hidden = false;
  }
}
