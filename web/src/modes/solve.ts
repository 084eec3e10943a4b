// Sets a problem of a file, or a chance of a game, and resists as long as it can.

import type { Answer, Check } from "goseki";
import { badge, button, element, fill, paragraph, tools } from "../../components/dom.js";
import { moveOf, opponent } from "../../components/frames.js";
import { LinePanel, type LineState } from "../../components/line.js";
import { atStake, drawingAt } from "../../components/scene.js";
import type { Move, Point, Turn } from "../../components/types";
import { moveName, SIDE_NAMES } from "../../components/words.js";
import { Author } from "../author";
import { field, select } from "../controls";
import { engines, inWords, Task } from "../engine";
import { Line } from "../line";
import { ExplorerOracle } from "../oracle";
import type { Setup } from "../page";
import { standingOf } from "../results";
import type { Host, Mode } from "./mode";

const TASKS = {
  kill: "kill",
  live: "live",
  capture: "capture the marked stones",
  save: "save the marked stones",
  cut: "cut",
  connect: "connect",
  race: "win the race",
};

/** Where a tree has most answers, the seconds for its audit and for each of the solver's. */
const THINKING_TIME = 2;

export class Solve implements Mode {
  /** The chance that is set. Without one, it is the open game's own problem. */
  chance?: Turn;
  #line?: Line;
  /** Best play from the start. */
  #solution?: Answer;
  #isRevealed = false;
  /** The move of the record after which the problem is set. */
  #move = 0;
  /** The moves of an earlier attempt that are still to be played again. */
  #resumed: Move[] = [];
  #task = new Task((error) =>
    this.#sayTask("Nothing to solve here", `${inWords(error)} Mark the stones at stake under Edit.`),
  );
  #heading = element("div", { role: "status" });
  #chooser = element("div");
  #linePanel = new LinePanel({
    onShow: (moves) => this.#line?.show(moves),
    onTakeBack: () => this.#takeBack(),
  });
  readonly node = element(
    "div",
    {},
    element("section", { class: "panel task", "aria-label": "The problem" }, this.#heading),
    this.#linePanel.node,
    this.#chooser,
  );

  constructor(private readonly host: Host) {
    this.#linePanel.tools.append(
      button("Start again", () => this.onEscape()),
      button("Pass", () => this.onPoint("pass")),
      button("Show the solution", () => this.#reveal()),
    );
  }

  /** In a game, the problems are its chances. */
  get awaitsChances() {
    return !this.chance && !this.host.game.reading.is_problem && this.host.game.last > 0;
  }

  enter() {
    const { game, stage } = this.host;
    const isAttempted = ({ move }: Turn) => move - 1 === game.work.attempt?.move;
    if (this.awaitsChances) this.chance = this.#chances().find(isAttempted) ?? this.#chances().at(0);
    const { chance } = this;
    const move = chance ? chance.move - 1 : game.reading.is_problem ? 0 : game.move;
    this.leave();
    [this.#line, this.#solution, this.#isRevealed] = [undefined, undefined, false];
    this.#move = move;
    stage.leaveGame(this.#comment());
    stage.setSide(undefined);
    stage.show({ stones: game.positions[move] });
    this.#linePanel.show(undefined);
    this.#drawChooser();
    if (this.awaitsChances)
      return this.#sayTask("No problem yet", "The chances that the review finds in this game are set here.");
    this.#sayTask("Setting the problem…");
    this.#task.start((signal) => this.#set(signal, move));
  }

  leave() {
    this.#task.cancel();
    this.#line?.cancel();
  }

  problem() {
    const [line, solution] = [this.#line, this.#solution];
    return line && solution && { ...line.start, goal: solution.goal, targets: solution.targets };
  }

  onPoint(point: Point) {
    const line = this.#line;
    if (!line || (line.isThinking && line.shown % 2)) return;
    // A move that got no reply gives way to the next, so that the learner never plays for the opponent.
    const isUnanswered = line.shown % 2 === 1;
    if (isUnanswered && line.latest()?.right) return;
    if (isUnanswered) this.#takeBack();
    if (!line.scene().stones.has(point)) line.play(point);
  }

  onStep(direction: number) {
    if (direction < 0) this.#takeBack();
    else if (this.#showsAhead()) this.#line?.show(this.#line.shown + 1);
    return true;
  }

  onEscape() {
    [this.#isRevealed, this.#resumed] = [false, []];
    this.#line?.judged.clear();
    this.#line?.show(0, true);
  }

  async #set(signal: AbortSignal, move: number) {
    const [{ game, stage }, { chance }] = [this.host, this];
    const [{ rules }, { is_problem, has_goal }] = [game.setup(move), game.reading];
    const tree = chance ? null : game.reading.tree;
    const audit =
      tree && (await engines.play.run(signal, (api) => api.check(game.source, rules, THINKING_TIME)));
    // A problem is left at its start, so that its comment and its tree tell what it asks.
    const position = { ...game.source, move: is_problem && !chance ? undefined : move };
    const question = { position, rules, ...this.#asked(move, audit) };
    const solver = new ExplorerOracle(question, tree ? THINKING_TIME : undefined);
    const oracle = new Author(tree ?? [], audit?.tree, solver);
    const solution = await solver.answer(signal);
    const { to_play, goal, area, targets } = (this.#solution = solution);
    this.#line = new Line({ ...game.setup(move), to_play }, game.positions[move], {
      oracle: () => Promise.resolve(oracle),
      replies: () => true,
      showsPoints: () => false,
      onChange: () => this.#draw(),
      onSettled: () => this.#resume() || this.#lookAhead(),
    });
    // Where a seki or a ko is the most to be had, naming the goal would mislead.
    const task = ["seki", "ko"].includes(solution.outcome) ? "for the best result" : `and ${TASKS[goal]}`;
    const isInferred = !chance && !has_goal && !game.work.goal;
    const inferred =
      isInferred &&
      `The goal is inferred: the solver takes it that ${SIDE_NAMES[to_play]} is to play ${task}.`;
    const doubts = {
      proved: solution.winner === opponent(to_play) ? "The solver proves that no move works here." : "",
      likely: "The solver has not proved this problem, so it may not judge your moves.",
      unknown: "The solver could not read this problem, so it may not judge your moves.",
    };
    const played =
      chance &&
      `In the game, move ${chance.move} was ${moveName({ side: chance.player, move: chance.played })}.`;
    this.#sayTask(
      `${SIDE_NAMES[to_play]} to play${isInferred ? "" : ` ${task}`}`,
      [played, inferred, !tree && doubts[standingOf(solution)]].filter(Boolean).join(" "),
    );
    const shown = tree?.slice(1).flatMap(({ move }) => (move === "pass" ? [] : move)) ?? [];
    stage.lookAt([...area, ...targets, ...shown], true);
    const { attempt } = game.work;
    this.#resumed = attempt?.move === move ? [...attempt.played] : [];
    this.#draw();
    this.#resume();
  }

  /** The stones of the chance, or else those that the user has marked, or else those of the author's tree. */
  #asked(move: number, audit?: Check | null): Pick<Setup, "goal"> & { targets?: Point[] } {
    const { game } = this.host;
    if (this.chance) return { targets: this.chance.targets };
    const { targets } = game.setup(move);
    if (targets.length) return { goal: game.work.goal, targets };
    const reading = audit?.tree?.reading ?? audit?.assumed;
    return { goal: reading?.goal, targets: reading?.targets };
  }

  /** Plays the next move of an earlier attempt, if one is left. */
  #resume() {
    const move = this.#resumed.shift();
    if (move) this.onPoint(move);
    return Boolean(move);
  }

  /** After a right move and its reply, best play tells whether anything is left to do. */
  #lookAhead() {
    const line = this.#line;
    const judged = line?.judged.get(line.shown - 1);
    if (line && judged?.right && !judged.isEnd && !line.answer && !this.#firstWrong())
      line.show(line.shown, true);
  }

  /** What the author says of the position on the board. */
  #comment() {
    if (this.#line?.shown) return this.#line.latest()?.comment;
    return this.chance ? "" : this.host.game.reading.comments[this.#move];
  }

  #sayTask(title: string, text?: string) {
    fill(this.#heading, element("h2", {}, title), paragraph(text));
  }

  /** Takes back the user's last move with its reply. */
  #takeBack() {
    const line = this.#line;
    this.#isRevealed = false;
    if (line?.shown) line.show(line.shown - 2 + (line.shown % 2), true);
  }

  #reveal() {
    this.#isRevealed = true;
    const line = this.#line;
    const wrong = this.#firstWrong();
    line?.show(wrong ? wrong[0] - 1 : line.shown, true);
  }

  #firstWrong() {
    const line = this.#line;
    return line && [...line.judged].find(([number, { right }]) => number <= line.shown && right === false);
  }

  /** Best play would give the solution away, unless the user has gone wrong or asked for it. */
  #showsAhead() {
    return this.#isRevealed || Boolean(this.#firstWrong());
  }

  #chances() {
    const chances = this.host.review.turns.filter((turn) => turn.better).sort((a, b) => a.move - b.move);
    // A chance that was passed over again and again is set once.
    const key = ({ better, targets }: Turn) => [better?.frames[0], targets].join();
    return chances.filter(
      (turn) => turn.move === this.chance?.move || turn === chances.findLast((it) => key(it) === key(turn)),
    );
  }

  #drawChooser() {
    const [{ game }, chances, { chance }] = [this.host, this.#chances(), this];
    const names = chance
      ? chances.map(({ move, player }) => `Move ${move}, ${SIDE_NAMES[player]}`)
      : game.menu;
    const at = chance ? chances.findIndex(({ move }) => move === chance.move) : game.source.game - 1;
    const choose = (index: number) =>
      chance
        ? this.host.solveChance(chances[index])
        : this.host.open((signal) => game.other(signal, index + 1), "Solve");
    const step = (name: string, index: number) =>
      button(name, () => choose(index), { disabled: index in names ? undefined : "" });
    const label = `${chance ? "Chance" : "Problem"} ${at + 1} of ${names.length}`;
    const hadFocus = this.#chooser.contains(document.activeElement);
    fill(
      this.#chooser,
      names.length > 1 &&
        at >= 0 &&
        tools(
          chance ? field(label, select(names, at, choose)) : element("span", { class: "notice" }, label),
          step("Previous", at - 1),
          step("Next", at + 1),
        ),
    );
    if (hadFocus)
      [...this.#chooser.querySelectorAll("button")]
        .findLast((it) => !it.disabled)
        ?.focus({ preventScroll: true });
  }

  #draw() {
    const [line, solution] = [this.#line, this.#solution];
    if (!line || !solution) return;
    const scene = line.scene();
    const { game, stage } = this.host;
    const own = line.frames.slice(0, line.shown).filter((_, index) => index % 2 === 0);
    game.work.attempt = {
      move: this.#move,
      played: [...own.flatMap((it) => moveOf(it)?.move ?? []), ...this.#resumed],
    };
    const start = [...atStake(solution.targets), ...(this.chance ? [] : drawingAt(game.reading, this.#move))];
    const marks = new Map(line.shown === 0 ? start : []);
    stage.leaveGame(this.#comment());
    const next = this.#isRevealed && moveOf(line.frames.at(line.shown) ?? "-");
    if (next && next.move !== "pass") marks.set(next.move, { kind: "hint", name: "the best move" });
    this.host.stage.show({ ...scene, marks });
    const state = this.#state(line);
    this.#linePanel.show({
      ...state,
      frames: this.#showsAhead() ? line.frames : line.frames.slice(0, line.shown),
      shown: line.shown,
      note: line.refusal,
    });
    this.#heading.querySelector(".badge")?.remove();
    if (state.isSolved)
      this.#heading
        .querySelector("h2")
        ?.append(badge("Solved", "good", state.standing === "likely" ? "likely" : "proved"));
    if (line.shown > 0) this.host.stage.reveal(this.#linePanel.status);
  }

  #state(line: Line): Pick<LineState, "text" | "tone" | "standing"> & { isSolved?: boolean } {
    const [judged, wrong] = [line.latest(), this.#firstWrong()?.[1]];
    const { answer } = line;
    if (line.isThinking && line.shown % 2) return { text: "Thinking…" };
    if (wrong) return wrong;
    const end = judged?.isEnd ? judged : answer && (answer.line.at(0) ?? "pass") === "pass" && answer;
    if (judged?.right && end) return { ...end, text: `Solved. ${end.text}`, tone: "good", isSolved: true };
    if (this.#isRevealed)
      return answer ?? { text: line.isThinking ? "Thinking…" : "The solver has no answer here." };
    const reply = moveOf(line.frames.at(line.shown - 1) ?? "-");
    if (!judged || !reply || line.shown === 0) return { text: "Your move. Any point may be tried." };
    if (!judged.right) return judged;
    const word = judged.standing === "likely" ? "Probably right" : "Right";
    return { text: `${word} so far. ${moveName(reply)}.`, tone: "good", standing: judged.standing };
  }
}
