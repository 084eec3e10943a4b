// The frame of the page: the open game, its heading, and the mode that has the board.

import { button, element, fill, listItem, paragraph, playerName } from "../components/dom.js";
import { SIDES } from "../components/frames.js";
import { Stage } from "../components/stage.js";
import type { Turn } from "../components/types";
import { SIDE_NAMES } from "../components/words.js";
import { field, select } from "./controls";
import { type Desk, keepFile, store } from "./desk";
import { engines, inWords, Task } from "./engine";
import { Game } from "./game";
import { Edit } from "./modes/edit";
import { MatrixForm } from "./modes/matrix";
import type { Host, Mode, ModeName } from "./modes/mode";
import { Score } from "./modes/score";
import { Solve } from "./modes/solve";
import { Study } from "./modes/study";
import { openDialog, openMember } from "./opening";
import { Review } from "./review";
import { Saving } from "./saving";

const MODE_NAMES: ModeName[] = ["Study", "Solve", "Edit", "Score", "Matrix"];
/** Each matrix takes the place of the last. */
const kindOf = ({ name }: Game) => name.replace(/^Matrix .*/, "Matrix");
type Make = (signal: AbortSignal) => Promise<Game>;

export class App implements Host {
  readonly stage = new Stage({
    onPoint: (point) => {
      this.#dismissWelcome();
      this.#mode?.onPoint?.(point);
    },
    onHover: (point) => this.#mode?.onHover?.(point),
    onGo: (move) => {
      this.#dismissWelcome();
      this.#mode?.onGo?.(move);
    },
    onTurn: (turn) => this.#goToTurn(turn),
    onStep: (direction) => this.#mode?.onStep?.(direction) ?? false,
    onSide: () => this.#mode?.onSide?.(),
    onEscape: () => this.#mode?.onEscape?.(),
  });
  #game?: Game;
  /** The games that an edited position or a matrix has taken the place of. */
  #earlier: Game[] = [];
  #complaint?: unknown;
  #name?: ModeName;
  #mode?: Mode;
  #study = new Study(this);
  #solve = new Solve(this);
  #edit = new Edit(this, (mode) => this.#choose(mode));
  #matrix = new MatrixForm(this);
  #modes: Record<ModeName, Mode> = {
    Study: this.#study,
    Solve: this.#solve,
    Edit: this.#edit,
    Score: new Score(this),
    Matrix: this.#study,
  };
  readonly review = new Review(
    (turn) => this.#goToTurn(turn),
    () => this.#onReview(),
  );
  #opening = new Task((error) => this.complain(error));
  #saving = new Saving((error) => this.complain(error));
  #openDialog = openDialog(this);
  #tabs = MODE_NAMES.map((name) => button(name, () => this.#choose(name)));
  #alert = element("div", { class: "alert", role: "alert" });
  #heading = element("div", { class: "heading" }, element("h1", {}, "Loading…"));
  #side = element("div");
  #warnings = element("ul", { class: "warnings" });
  #lists = element("div", { class: "lists" });
  #columns = element(
    "div",
    { class: "columns", hidden: "" },
    this.stage.node,
    element("div", { class: "side" }, this.stage.comment, this.#side, this.#warnings),
    this.#lists,
  );
  /** What a first visit is told, until the board is touched or another game is opened. */
  welcome?: HTMLElement;

  constructor(body: HTMLElement) {
    const save = () => this.#mode && this.#saving.show(this.game, this.#mode);
    addEventListener("pagehide", () => this.#store());
    // A phone may end a hidden page without a word.
    document.addEventListener("visibilitychange", () => this.#store());
    body.append(
      element(
        "header",
        { class: "top" },
        element("span", { class: "brand" }, "goseki"),
        element("nav", { "aria-label": "What to do" }, this.#tabs),
        button("Open", () => this.#openDialog.showModal(), { class: "primary" }),
        button("Save", save),
      ),
      element("main", {}, this.#alert, this.#heading, this.#columns),
      element(
        "footer",
        {},
        "Everything runs on this device. A proved verdict holds while the walls round its fight live.",
      ),
      element(
        "aside",
        { class: "searches", "aria-label": "Searches" },
        engines.fights.progress,
        engines.play.progress,
        engines.save.progress,
        engines.matrix.progress,
      ),
      this.#openDialog,
      this.#saving.node,
    );
  }

  get game() {
    if (!this.#game) throw new Error("no game is open yet");
    return this.#game;
  }

  get hasGame() {
    return Boolean(this.#game);
  }

  complain(error: unknown) {
    fill(
      this.#alert,
      paragraph(inWords(error)),
      button("Dismiss", () => fill(this.#alert)),
    );
  }

  /** Showing a game clears the last complaint, so this one waits for that. */
  complainLater(error: unknown) {
    this.#complaint = error;
  }

  open(make: Make, mode?: ModeName) {
    this.#opening.start(async (signal) => {
      const game = await make(signal);
      if (game.source.bytes !== this.#game?.source.bytes) this.#earlier = [];
      this.#show(game, mode ?? (game.reading.is_problem ? "Solve" : "Study"));
    });
  }

  derive(make: Make, mode: ModeName) {
    this.#opening.start(async (signal) => this.#replace(await make(signal), mode));
  }

  restore({ games: [game, ...earlier], tab, draft, controls }: Desk) {
    for (const input of this.#controls()) {
      const value = controls[input.name];
      if (typeof value === "boolean") input.checked = value;
      else input.value = value ?? input.value;
    }
    this.#earlier = earlier;
    this.#edit.resumed = draft;
    this.#show(game, tab);
  }

  #controls() {
    return Object.values(this.#modes)
      .map(({ node }) => node)
      .concat(this.#matrix.node)
      .flatMap((node) => [...node.querySelectorAll<HTMLInputElement>("input[name]")]);
  }

  #store() {
    if (!this.#game || !this.#name || this.welcome) return;
    const controls = this.#controls().map((it) => [it.name, it.type === "checkbox" ? it.checked : it.value]);
    store({
      games: [this.#game, ...this.#earlier],
      tab: this.#name,
      draft: this.#mode?.draft?.(),
      controls: Object.fromEntries(controls),
    });
  }

  /** Shows a game, and keeps the open one to go back to, unless it is an empty board or an earlier state of this one. */
  #replace(game: Game, mode: ModeName) {
    const isWorthKeeping = (it: Game) => (it.stones.size > 0 || it.last > 0) && kindOf(it) !== kindOf(game);
    this.#earlier = [...this.#earlier, this.game].filter(isWorthKeeping);
    this.#show(game, mode);
  }

  solveChance(turn: Turn) {
    this.#enter("Solve", turn);
  }

  #show(game: Game, mode: ModeName) {
    if (this.#game) this.#dismissWelcome();
    this.#mode?.leave();
    [this.#game, this.#mode, this.#columns.hidden] = [game, undefined, false];
    fill(this.#alert);
    if (this.#complaint) this.complain(this.#complaint);
    this.#complaint = undefined;
    keepFile(game, this.#earlier).catch(() =>
      this.complain("this browser keeps no files, so a reload will close this one"),
    );
    fill(
      this.#warnings,
      game.reading.warnings.map((it) => listItem(inWords(it))),
    );
    this.#drawHeading();
    this.stage.setGrid(game.reading);
    this.review.start(game);
    this.#enter(mode);
    this.stage.showBoard();
  }

  #dismissWelcome() {
    this.welcome?.remove();
    this.welcome = undefined;
  }

  #onReview() {
    if (this.#name === "Study") this.stage.setTurns(this.review.major);
    if (this.#name === "Solve" && this.#solve.awaitsChances) this.#enter("Solve");
  }

  #choose(name: ModeName) {
    if (!this.#game || name === this.#name) return;
    this.#dismissWelcome();
    const draft = this.#mode?.draft?.();
    const showMatrix = () => name === "Matrix" && kindOf(this.game) !== "Matrix" && this.#matrix.submit();
    if (!draft) {
      this.#enter(name);
      this.stage.showBoard();
      showMatrix();
      return;
    }
    this.#opening.start(async (signal) => {
      this.#replace(await Game.ofSetup(signal, "Edited position", draft), name);
      showMatrix();
    });
  }

  #enter(name: ModeName, chance?: Turn) {
    this.#mode?.leave();
    if (name !== "Matrix") this.#matrix.cancel();
    [this.#name, this.#mode, this.#solve.chance] = [name, this.#modes[name], chance];
    for (const [index, tab] of this.#tabs.entries()) tab.ariaCurrent = String(MODE_NAMES[index] === name);
    const panels = [
      name === "Study" && this.welcome,
      name === "Matrix" && this.#matrix.node,
      this.#mode.node,
    ].filter((node) => node instanceof Node);
    // Taking a panel out of the page would take the focus out of it.
    if (panels.length !== this.#side.children.length || panels.some((node) => node.parentNode !== this.#side))
      fill(this.#side, panels);
    fill(this.#lists, name === "Study" && this.review.stories.node);
    this.stage.light([]);
    this.#mode.enter();
    this.stage.setTurns(name === "Study" ? this.review.major : []);
  }

  #goToTurn(turn: Turn) {
    if (this.#name !== "Study") this.#enter("Study");
    this.#dismissWelcome();
    this.#study.onTurn(turn);
  }

  #drawHeading() {
    const { game } = this;
    const { players, facts, is_problem } = game.reading;
    const { archive } = game;
    const hasPlayers = SIDES.some((side) => players[side] && players[side] !== SIDE_NAMES[side]);
    const names = SIDES.map((side) => playerName(side, players[side] ?? SIDE_NAMES[side]));
    const choose = (index: number) =>
      this.open((signal) => game.other(signal, index + 1), this.#name === "Edit" ? undefined : this.#name);
    fill(
      this.#heading,
      element("h1", {}, hasPlayers ? names : game.name),
      paragraph(
        [hasPlayers && game.name, ...facts.filter((fact) => fact !== game.name)].filter(Boolean).join(" · "),
        "facts",
      ),
      archive &&
        archive.members.length > 1 &&
        field(
          "File",
          select(
            archive.members.map(({ name }) => name),
            archive.at,
            (index) => openMember(this, archive, index),
          ),
        ),
      game.menu.length > 1 &&
        field(is_problem ? "Problem" : "Game", select(game.menu, game.source.game - 1, choose)),
      this.#earlier.map((it) =>
        button(`Back to ${it.name}`, () =>
          this.derive(() => Promise.resolve(it), it.reading.is_problem ? "Solve" : "Study"),
        ),
      ),
    );
    document.title = `${game.name} · goseki`;
  }
}
