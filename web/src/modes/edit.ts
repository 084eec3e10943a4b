// Changes the stones, and shows the verdict after each change.

import { button, type Child, element, fill, paragraph, stoneIcon, tools } from "../../components/dom.js";
import { opponent, stonesAfter } from "../../components/frames.js";
import { atStake, fightScene } from "../../components/scene.js";
import type { Mark, Point, Side, Stones } from "../../components/types";
import { checkbox, panel } from "../controls";
import { engines, inWords, pause, Task } from "../engine";
import { Fights } from "../fights";
import { Game } from "../game";
import { ExplorerOracle } from "../oracle";
import type { Setup } from "../page";
import { MARKS_LEGEND, seenBy } from "../results";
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
/** With more stones than this, a board is a game, and nothing tells which group is meant. */
const PROBLEM_STONES = 90;
/** In seconds. */
const THINKING_TIME = 3;
const SETTLING = 150;

export class Edit implements Mode {
  /** Each state of the board, the present one last. */
  #drafts: Draft[] = [];
  #side: Side = "black";
  #tool: Tool = "black";
  #marks = new Map<Point, Mark>();
  /** The stones that the last verdict was about, and their owner. */
  #inferred: Point[] = [];
  #inferredSide?: Side;
  #fights: Fights;
  #verdict = element("div", { role: "status" });
  #task = new Task((error) => fill(this.#verdict, paragraph(inWords(error), "notice")));
  #points = checkbox("Show every point", false, () => this.#read());
  #tools = (Object.keys(TOOL_NAMES) as Tool[]).map((tool) => {
    const label = [(tool === "black" || tool === "white") && stoneIcon(tool), TOOL_NAMES[tool]];
    return { tool, node: button(label, () => this.#choose(tool), { class: "step" }) };
  });
  readonly node: HTMLElement;

  constructor(private readonly host: Host) {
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
          button("Play from here", () => this.keep("Study")),
          button("Solve it", () => this.keep("Solve")),
        ),
      ),
    );
  }

  enter(from = this.host.game.setup()) {
    this.host.stage.leaveGame();
    [this.#side, this.#inferred] = [from.to_play, []];
    this.#drafts = [{ stones: stonesOfRows(from.board), targets: from.targets }];
    this.#choose(this.#tool);
    this.#task.start(async (signal) => {
      const frames = await engines.records.run(signal, (api) => api.frames(from));
      this.#drafts = [{ stones: frames.reduce(stonesAfter, this.#draft.stones), targets: from.targets }];
      this.#read();
    });
  }

  leave() {
    this.#task.cancel();
    this.#fights.clear();
  }

  /** Whether there is anything to lose by leaving. */
  get isChanged() {
    return this.#drafts.length > 1;
  }

  /** Opens the position as a game of its own. */
  keep(mode: ModeName) {
    const setup = this.setup();
    this.host.derive((signal) => Game.ofSetup(signal, "Edited position", setup), mode);
  }

  setup(): Setup {
    const { game } = this.host;
    return {
      ...game.setup(),
      board: rowsOf(game.reading, this.#draft.stones),
      to_play: this.#side,
      targets: this.#draft.targets,
    };
  }

  onPoint(point: Point) {
    const [stones, tool] = [new Map(this.#draft.stones), this.#tool];
    const targets = this.#draft.targets.filter((it) => it !== point);
    if (tool === "target") {
      if (stones.has(point) && !this.#draft.targets.includes(point)) targets.push(point);
    } else if (tool === "erase" || stones.get(point) === tool) stones.delete(point);
    else stones.set(point, tool);
    this.#change({ stones, targets });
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
    const [{ stones, targets }, setup] = [this.#draft, this.setup()];
    this.#marks = new Map(atStake(targets));
    this.#fights.clear();
    this.#draw();
    fill(this.#verdict, paragraph(stones.size ? "Reading…" : "Touch the board to place stones.", "notice"));
    this.#task.start(async (signal) => {
      await pause(signal, SETTLING);
      await engines.records.run(signal, (api) => api.write(setup));
      this.#fights.read({ grid: this.host.game.reading, stones, setup, isQuiet: true });
      if (targets.length || (stones.size > 0 && stones.size <= PROBLEM_STONES))
        await this.#solve(signal, setup);
      else if (stones.size)
        fill(this.#verdict, paragraph("Mark a group as at stake to follow its life and death.", "notice"));
    });
  }

  /** The answer with each side moving first. */
  async #solve(signal: AbortSignal, position: Setup) {
    const ask = async (targets?: Point[]) => {
      const oracle = new ExplorerOracle({ position, rules: position.rules, targets }, THINKING_TIME);
      return { oracle, first: await oracle.answer(signal) };
    };
    // Stones that an edit has made alive are no problem to infer, but it is they that the user follows.
    const followed = this.#inferred.filter((point) => this.#draft.stones.get(point) === this.#inferredSide);
    const { oracle, first } = await ask(position.targets.length ? position.targets : undefined).catch(
      (error: unknown) => {
        if (signal.aborted || !followed.length) throw error;
        return ask(followed);
      },
    );
    [this.#inferred, this.#inferredSide] = [first.targets, this.#draft.stones.get(first.targets[0])];
    const legend = this.#points.input.checked ? MARKS_LEGEND : "The triangles mark the stones at stake.";
    const said: Child[] = [];
    for (const side of [this.#side, opponent(this.#side)]) {
      const answer = side === first.to_play ? first : await oracle.answer(signal, { setup: position, side });
      const { text, tone, standing } = seenBy(answer.to_play, answer);
      said.push(paragraph(text, `answer ${tone} is-${standing}`));
      fill(this.#verdict, ...said, paragraph(legend, "aside"));
      if (side === this.#side) this.#marks = new Map(atStake(answer.targets));
      this.#draw();
    }
    if (!this.#points.input.checked) return;
    const results = await oracle.marks(signal, { setup: position, side: this.#side });
    this.#marks = new Map([...this.#marks, ...results]);
    this.#draw();
  }

  #draw() {
    const ghost = this.#tool === "black" || this.#tool === "white" ? this.#tool : undefined;
    this.host.stage.show({ ...fightScene(this.#draft.stones, this.#fights.list), marks: this.#marks, ghost });
    this.host.stage.setSide(this.#side);
  }
}
