// The fights of the position on the board, and the group that the user has touched.

import type { Group } from "goseki";
import { Cards } from "../components/card.js";
import { badge, button, type Child, element, fill, paragraph, tools } from "../components/dom.js";
import { overlaps, stonesOf } from "../components/frames.js";
import { Stage } from "../components/stage.js";
import type { Fight, Grid, Point, Stones } from "../components/types";
import { count, hedged, SIDE_NAMES } from "../components/words.js";
import { engines, inWords, pause, Task } from "./engine";
import type { Scan, Setup } from "./page";

/** Seconds for a group that is touched, and for reading again when that was not enough. */
const TOUCH_TIME = 3;
export const LONG_TIME = 30;
const SETTLING = 120;
const STATUS_NAMES = { alive: "Alive", dead: "Dead", seki: "Seki", unsettled: "Unsettled" };
const STATUS_TONES = { alive: "good", dead: "bad", seki: "even", unsettled: "sharp" };
const BASES = {
  "pass-alive": "proved: no series of moves can change it",
  search: "proved by search",
  playouts: "a guess from playouts, not proved",
  players: "as the players agree",
};

export interface Shown {
  grid: Grid;
  stones: Stones;
  setup: Setup;
  /** A stone to ask about. */
  at?: Point;
  /** Stones whose fight is to come first. */
  first?: Point[];
  /** Whether to say nothing where there is no fight. */
  isQuiet?: boolean;
}

export class Fights {
  list: Fight[] = [];
  /** The touched group, where it is in no fight that could be read. */
  group?: Group;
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
    stage: Stage,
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
    [this.list, this.group, this.#reading] = [[], undefined, undefined];
    this.#groupPanel.hidden = true;
    this.grey();
  }

  /**
   * Shows the fights of a position, and gives them: at once if they have been read in full, and none
   * if the reading is cut short. `time` is in seconds, and reads them again with that limit.
   */
  read(shown: Shown, time?: number) {
    const position = JSON.stringify([shown.setup.board, shown.setup.moves, shown.setup.rules]);
    const key = position + (shown.at ?? "");
    if (this.#reading?.key === key && !time) {
      if (Array.isArray(this.#reading.fights)) this.grey(false);
      return this.#reading.fights;
    }
    const isNew = this.#scan?.key !== position;
    const isHasty = performance.now() - this.#started < 3 * SETTLING;
    this.#started = performance.now();
    if (isNew) this.clear();
    this.group = undefined;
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
    const known = fights.find((fight) => at && stonesOf(fight).includes(at) && fight.standing === "proved");
    if (!at || known)
      return this.#show({ ...shown, first: known?.area ?? shown.first }, fights, cycle, exhausted && !at);
    this.#show(shown, fights, cycle, false);
    this.#say(element("h2", {}, `The group at ${at}`), paragraph("Reading…", "notice"));
    const asked = await engines.fights.run(signal, (api) =>
      api.fights(setup, { at, lines: true }, time ?? TOUCH_TIME),
    );
    const read = asked.fights.filter((fight) => fight.standing !== "unknown" && fight.area.includes(at));
    if (!read.length) {
      const { groups } = await engines.fights.run(signal, (api) => api.score(setup, {}));
      this.group = groups.find(({ stones }) => stones.includes(at));
    }
    const others = fights.filter((fight) => !read.some((it) => overlaps(stonesOf(it), stonesOf(fight))));
    this.#show(
      { ...shown, first: [at] },
      [...read, ...others],
      cycle,
      read.some((fight) => fight.standing !== "proved"),
    );
    if (this.group) this.#sayGroup(shown, this.group, asked.fights.length > 0);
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

  #sayGroup(shown: Shown, { colour, status, basis, stones }: Group, wasTooHard: boolean) {
    const isProved = basis !== "playouts";
    const standing = isProved ? "proved" : "likely";
    const why = wasTooHard
      ? "The search ended before it settled these stones."
      : "They are too open to be read to the end.";
    this.#say(
      element(
        "h2",
        {},
        badge(hedged(STATUS_NAMES[status], standing), STATUS_TONES[status], standing),
        element("small", {}, ` ${BASES[basis]}`),
      ),
      paragraph(
        `${SIDE_NAMES[colour]}'s ${count(stones.length, "stone")} at ${shown.at}. ${isProved ? "" : why}`,
      ),
      !isProved && wasTooHard && tools(this.#longer(shown)),
    );
    this.#voice.textContent = this.#groupPanel.textContent;
  }

  #say(...content: Child[]) {
    fill(this.#groupPanel, ...content);
    this.#groupPanel.hidden = false;
  }
}
