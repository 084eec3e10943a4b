// Changes the stones, and shows the verdict after each change.

import { button, element, fill, paragraph, stoneIcon, tools } from "../../components/dom.js";
import { opponent, overlaps, sideAfter, stonesAfter, tokenFor } from "../../components/frames.js";
import { atStake, fightScene } from "../../components/scene.js";
import type { Mark, Point, Side, Stones } from "../../components/types";
import { checkbox, panel } from "../controls";
import { engines, inWords, pause, Task } from "../engine";
import { Fights } from "../fights";
import { ExplorerOracle } from "../oracle";
import type { Group, Setup } from "../page";
import { MARKS_LEGEND, STATUS_TONES } from "../results";
import { rowsOf, stonesOfRows } from "../rows";
import type { Host, Mode, ModeName } from "./mode";

type Tool = Side | "erase" | "target";
interface Draft {
  stones: Stones;
  targets: Point[];
}

const TOOL_NAMES: Record<Tool, string> = {
  black: "Black",
  white: "White",
  erase: "Erase",
  target: "At stake",
};
/** With no stone marked, so many groups are told of. */
const TOLD_GROUPS = 3;
/** In seconds. */
const THINKING_TIME = 3;
const SETTLING = 150;

export class Edit implements Mode {
  /** Each state of the board, the present one last. */
  #drafts: Draft[] = [];
  #side: Side = "black";
  #tool: Tool = "black";
  #marks = new Map<Point, Mark>();
  /** The stones that the last verdict was about. */
  #followed: Point[] = [];
  /** A board from before a reload, which the next entry takes up. */
  resumed?: Setup;
  /** Each touch waits for the captures of the last. */
  #touches = Promise.resolve();
  #fights: Fights;
  #verdict = element("div", { role: "status" });
  #task = new Task((error) => {
    fill(this.#verdict, paragraph(inWords(error), "answer bad"));
    this.host.stage.reveal(this.#verdict);
  });
  #points = checkbox("edit-points", "Show every point", false, () => this.#read());
  #tools = (Object.keys(TOOL_NAMES) as Tool[]).map((tool) => {
    const label = [(tool === "black" || tool === "white") && stoneIcon(tool), TOOL_NAMES[tool]];
    return { tool, node: button(label, () => this.#choose(tool), { class: "step" }) };
  });
  readonly node: HTMLElement;

  constructor(
    private readonly host: Host,
    choose: (mode: ModeName) => void,
  ) {
    this.#fights = new Fights(host.stage, () => this.#draw());
    const clear = () => this.#change({ stones: new Map(), targets: [] });
    this.node = element(
      "div",
      {},
      element(
        "section",
        { class: "panel", "aria-label": "Editing" },
        element(
          "div",
          { class: "tools", role: "group", "aria-label": "What a touch does" },
          this.#tools.map(({ node }) => node),
        ),
        this.#verdict,
      ),
      this.#fights.node,
      panel(
        "This position",
        tools(
          button("Undo", () => this.onStep(-1)),
          button("Clear", clear),
          this.#points.node,
        ),
        tools(
          button("Play from here", () => choose("Study")),
          button("Solve it", () => choose("Solve")),
        ),
      ),
    );
  }

  enter() {
    const [{ game, stage }, { resumed }] = [this.host, this];
    const stones = game.stonesInView;
    stage.leaveGame();
    this.#side = resumed?.to_play ?? sideAfter(game.work.tried, game.setup().to_play);
    this.#drafts = [{ stones, targets: game.work.targets.filter((point) => stones.has(point)) }];
    if (resumed) this.#drafts.push({ stones: stonesOfRows(resumed.board), targets: resumed.targets });
    [this.#followed, this.resumed] = [[], undefined];
    this.#choose(this.#tool);
    this.#read();
  }

  leave() {
    this.#task.cancel();
    this.#fights.clear();
  }

  draft = () => (this.#drafts.length > 1 ? this.#setup() : undefined);

  #setup(stones = this.#draft.stones): Setup {
    const { game } = this.host;
    return {
      ...game.setup(),
      board: rowsOf(game.reading, stones),
      to_play: this.#side,
      targets: this.#draft.targets,
    };
  }

  onPoint(point: Point) {
    const tool = this.#tool;
    this.#touches = this.#touches.then(() => this.#apply(tool, point));
  }

  async #apply(tool: Tool, point: Point) {
    let stones = new Map(this.#draft.stones);
    const targets = this.#draft.targets.filter((it) => it !== point);
    if (tool === "target") {
      if (stones.has(point) && !this.#draft.targets.includes(point)) targets.push(point);
    } else {
      const isRemoved = tool === "erase" || stones.get(point) === tool;
      stones.delete(point);
      if (!isRemoved) stones = stonesAfter(stones, await this.#placing(stones, tokenFor(tool, point)));
    }
    this.#change({ stones, targets: targets.filter((it) => stones.has(it)) });
  }

  /** A stone captures as a move does. One that no move could put there is placed all the same, and then complained of. */
  async #placing(stones: Stones, token: string) {
    const setup = { ...this.#setup(stones), targets: [], moves: [token] };
    const [frame] = await engines.records
      .run(new AbortController().signal, (api) => api.frames(setup))
      .catch(() => [token]);
    return frame;
  }

  onHover = (point?: Point) => this.#fights.cards.lightPoint(point);

  onStep(direction: number) {
    if (direction < 0 && this.#drafts.length > 1) {
      this.#drafts.pop();
      this.#read();
    }
    return true;
  }

  onSide() {
    this.#side = opponent(this.#side);
    this.#change(this.#draft);
  }

  get #draft() {
    return this.#drafts[this.#drafts.length - 1];
  }

  #choose(tool: Tool) {
    this.#tool = tool;
    for (const it of this.#tools) it.node.ariaPressed = String(it.tool === tool);
    this.#draw();
  }

  #change(draft: Draft) {
    this.#drafts.push(draft);
    this.#read();
  }

  #read() {
    const [{ stones, targets }, setup] = [this.#draft, this.#setup()];
    this.#marks = new Map(atStake(targets));
    this.#fights.clear();
    this.#draw();
    fill(this.#verdict, paragraph(stones.size ? "Reading…" : "Touch the board to place stones.", "notice"));
    this.#task.start(async (signal) => {
      await pause(signal, SETTLING);
      await engines.records.run(signal, (api) => api.write(setup));
      this.#fights.read({ grid: this.host.game.reading, stones, setup, isQuiet: true });
      if (stones.size) await this.#tell(signal, setup);
    });
  }

  /** The status of the marked stones. With none, that of the groups that are not alive, or were not before this edit. */
  async #tell(signal: AbortSignal, position: Setup) {
    const { targets, rules } = position;
    const groups = await engines.play.run(signal, (api) =>
      api.status(position, targets.at(0), THINKING_TIME),
    );
    const isTold = ({ stones, status }: Group) =>
      targets.length ? overlaps(stones, targets) : status !== "alive" || overlaps(stones, this.#followed);
    const told = groups
      .filter(isTold)
      .sort((a, b) => b.stones.length - a.stones.length)
      .slice(0, TOLD_GROUPS);
    this.#followed = told.at(0)?.stones ?? [];
    const legend = this.#points.input.checked ? MARKS_LEGEND : "The triangles mark the stones at stake.";
    fill(
      this.#verdict,
      told.map(({ text, status, proved }) =>
        paragraph(text, `answer ${STATUS_TONES[status]} is-${proved ? "proved" : "likely"}`),
      ),
      paragraph(told.length ? legend : "No group looks in danger. Mark one as at stake to read it.", "aside"),
    );
    this.#marks = new Map(atStake(targets.length ? targets : this.#followed));
    this.#draw();
    if (!this.#points.input.checked || !told.length) return;
    const oracle = new ExplorerOracle({ position, rules, targets: [...this.#marks.keys()] }, THINKING_TIME);
    this.#marks = new Map([
      ...this.#marks,
      ...(await oracle.marks(signal, { setup: position, side: this.#side })),
    ]);
    this.#draw();
  }

  #draw() {
    const ghost = this.#tool === "black" || this.#tool === "white" ? this.#tool : undefined;
    this.host.stage.show({ ...fightScene(this.#draft.stones, this.#fights.list), marks: this.#marks, ghost });
    this.host.stage.setSide(this.#side);
  }
}
