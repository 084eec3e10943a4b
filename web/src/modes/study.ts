// Steps through a game, shows its fights, and plays on from any position.

import { button, element, fill, stoneIcon } from "../../components/dom.js";
import { moveOf, pointsOf, stonesOf, tokenFor } from "../../components/frames.js";
import { LinePanel, type LineState } from "../../components/line.js";
import { atStake, betterMove, positionScene } from "../../components/scene.js";
import { turnAt, TurnPanel } from "../../components/turns.js";
import type { Fight, Play, Point, Side, Turn } from "../../components/types";
import { moveName } from "../../components/words.js";
import { checkbox } from "../controls";
import { engines } from "../engine";
import { Fights, LONG_TIME } from "../fights";
import { Line } from "../line";
import { ExplorerOracle, FightOracle, type Oracle } from "../oracle";
import type { Setup } from "../page";
import { MARKS_LEGEND, statusMarks } from "../results";
import type { Host, Mode } from "./mode";

/** Seconds for finding a fight round a move that is in none of those shown. */
const FINDING_TIME = 1;
/** Seconds for posing a problem, and for each answer in it. */
const THINKING_TIME = 2;

export class Study implements Mode {
  #line!: Line;
  #turn?: Turn;
  /** The stone that the user is asking about. */
  #touched?: Point;
  /** What the line is about, and how many moves were played before it became so. */
  #subject?: { oracle: Oracle; area?: Point[]; from: number };
  /** The words for a line that the review supplied. */
  #told?: Play;
  /** Whether the user has asked for the solver's view, with no move played. */
  #isAsking = false;
  /** The moves for which the fights were last asked. */
  #readFor = "";
  #fights: Fights;
  #turnPanel: TurnPanel;
  #linePanel = new LinePanel({
    onShow: (moves) => this.#line.show(moves),
    onTakeBack: () => this.#takeBack(),
    onClose: () => this.onEscape(),
  });
  #replies = checkbox("replies", "Solver replies", true, () => undefined);
  #points = checkbox("points", "Show every point", false, () => this.#ask());
  #map = checkbox("map", "Show life and death", false, () => this.#readFights());
  #longer = button("Think longer", () => this.#line.refresh(LONG_TIME));
  #forks = element("div", { class: "tools forks", role: "group", "aria-label": "Variations" });
  #options = element(
    "div",
    { class: "tools options" },
    this.#replies.node,
    this.#points.node,
    button("Best play", () => this.#playBest()),
  );
  readonly node: HTMLElement;

  constructor(private readonly host: Host) {
    this.#fights = new Fights(host.stage, () => this.#onFights());
    this.#turnPanel = new TurnPanel(
      (turn, play, move) => this.#showLine(turn, play, move),
      (turn) => turn.better && button("Try it yourself", () => host.solveChance(turn)),
    );
    this.#linePanel.takeBack.after(
      button("Pass", () => this.#line.play("pass")),
      this.#longer,
    );
    this.node = element(
      "div",
      { class: "study" },
      this.#forks,
      this.#linePanel.node,
      this.#turnPanel.node,
      this.#options,
      this.#fights.node,
      element("div", { class: "tools options" }, this.#map.node),
    );
  }

  enter() {
    const { game, review } = this.host;
    this.#begin(turnAt(review.turns, game.move));
    if (game.work.tried.length) this.#line.resume(game.work.tried);
    else if (this.#points.input.checked) this.#ask();
  }

  leave() {
    this.#line.cancel();
    this.#fights.clear();
  }

  setup = () => this.#line.setup();
  touched = () => this.#touched;
  onHover = (point?: Point) =>
    this.#fights.cards.lightPoint(this.#readFor === this.setup().moves.join() ? point : undefined);

  onGo(move: number, turn = turnAt(this.host.review.turns, move)) {
    this.host.game.goTo(move);
    this.#points.input.checked = false;
    this.#begin(turn);
  }

  /** Starts a line at the game's place. */
  #begin(turn?: Turn) {
    const { game, stage } = this.host;
    this.#line?.cancel();
    [this.#turn, this.#isAsking] = [turn, false];
    this.#touched = this.#told = this.#subject = undefined;
    this.#line = new Line(game.setup(), game.stones, {
      oracle: (signal, setup, played) => this.#oracle(signal, setup, played),
      known: (side, played) => this.#known(side, played),
      replies: () => this.#replies.input.checked,
      showsPoints: () => this.#points.input.checked,
      onChange: () => this.#onLine(),
      onSettled: () => this.#readFights(),
    });
    stage.setMove(game.reading, game.move);
    this.host.review.stories.mark(turn);
    this.#turnPanel.show(turn);
    this.#drawForks();
    this.#readFights();
    this.#draw();
  }

  onTurn(turn: Turn) {
    this.onGo(turn.move, turn);
    this.host.stage.lookAt(turn.stones);
    this.#draw();
    this.host.stage.reveal(this.#turnPanel.node);
  }

  onPoint(point: Point) {
    const { stage } = this.host;
    const turn = this.#isPlaying() || this.#touched ? undefined : this.#turn;
    if (turn?.better && betterMove(turn) === point) this.#showLine(turn, turn.better, turn.move - 1);
    else if (this.#line.scene().stones.has(point)) {
      this.#touched = this.#touched === point ? undefined : point;
      this.#subject = undefined;
      if (this.#line.shown === 0) this.#isAsking = false;
      stage.lookAt(this.#touched ? [point] : []);
      this.#readFights();
      stage.reveal(this.#fights.node);
    } else this.#line.play(point);
  }

  onStep(direction: number) {
    if (!this.#isPlaying()) return false;
    if (direction < 0 && this.#line.shown <= 1) this.onEscape();
    else this.#line.show(this.#line.shown + direction);
    return true;
  }

  onSide = () => this.#line.changeSides();

  onEscape() {
    if (this.#turn) this.onTurn(this.#turn);
    else this.onGo(this.host.game.move);
  }

  #isPlaying() {
    return this.#line.shown > 0 || this.#isAsking || this.#line.refusal !== "";
  }

  #takeBack() {
    this.#isAsking = true;
    this.#told = undefined;
    this.#line.takeBack();
  }

  /** Asks for best play in the position on the board. */
  #ask() {
    this.#isAsking = true;
    this.#line.refresh();
  }

  #playBest() {
    if (this.#line.shown < this.#line.frames.length) this.#line.show(this.#line.shown + 1);
    else this.#ask();
  }

  /** Turns the line to a fight, or to some stones that are in none. */
  #turnTo(position: Setup, targets: Point[], area?: Point[]) {
    const explorer = new ExplorerOracle({ position, rules: position.rules, targets, area }, THINKING_TIME);
    const oracle = area ? new FightOracle(area, explorer, (setup) => this.#readFights(setup)) : explorer;
    if (area) this.host.stage.lookAt(area);
    this.#subject = { oracle, area, from: explorer.from };
    return oracle;
  }

  #known(side: Side, move: string) {
    const setup = this.setup();
    if (this.#readFor !== setup.moves.join()) return undefined;
    const answer = (fight: Fight) => fight.answers[tokenFor(side, move)];
    const fight = this.#fights.list.find((it) => (answer(it)?.tone ?? "unknown") !== "unknown");
    if (fight && !this.#subject?.area?.includes(move)) this.#turnTo(setup, stonesOf(fight), fight.area);
    return fight && answer(fight);
  }

  /** The line keeps to its subject, unless the move is in another fight. */
  async #oracle(signal: AbortSignal, setup: Setup, move = "pass") {
    if (this.#subject && this.#subject.from > setup.moves.length) this.#subject = undefined;
    const [subject, { list, group }] = [this.#subject, this.#fights];
    if (subject && (move === "pass" || (subject.area?.includes(move) ?? true))) return subject.oracle;
    const isThere = (fight: Fight) =>
      fight.standing !== "unknown" && (move === "pass" || fight.area.includes(move));
    const isRead = this.#readFor === setup.moves.join();
    let fight = isRead && !(group && move === "pass") ? list.find(isThere) : undefined;
    if (!fight && group) return this.#turnTo(setup, group.stones);
    if (!fight && move !== "pass") {
      const found = await engines.play.run(signal, (api) =>
        api.fights(setup, { at: move, lines: false }, FINDING_TIME),
      );
      fight = found.fights.find(isThere);
    }
    const reviewed = fight || subject ? undefined : this.#reviewedAt(move);
    if (reviewed?.length) return this.#turnTo(setup, reviewed);
    // Otherwise it is a move elsewhere, which the solver answers in the fight that was left.
    return fight ? this.#turnTo(setup, stonesOf(fight), fight.area) : subject?.oracle;
  }

  /** The stones of the review's chance at this place in the game, if the move is on one of its lines. */
  #reviewedAt(move: string) {
    const { game, review } = this.host;
    const isThere = ({ move: number, played, better, refutation }: Turn) =>
      [0, 1].includes(number - game.move) &&
      [played, ...pointsOf([...(better?.frames ?? []), ...(refutation?.frames ?? [])])].includes(move);
    return review.turns.find(isThere)?.targets.filter((point) => game.stones.has(point));
  }

  #readFights(setup = this.setup()) {
    const stones = this.#line.stonesAt(setup);
    const at = this.#touched && stones.has(this.#touched) ? this.#touched : undefined;
    this.#readFor = setup.moves.join();
    return this.#fights.read({
      grid: this.host.game.reading,
      stones,
      setup,
      at,
      isMapped: this.#map.input.checked,
      first: this.#subject?.area ?? this.#turn?.stones,
    });
  }

  #onFights() {
    const { list, group } = this.#fights;
    const touched =
      group?.stones ?? list.find(({ area }) => this.#touched && area.includes(this.#touched))?.area;
    if (touched && !this.#isPlaying()) this.host.stage.lookAt(touched);
    // A move may come before the fights are read in full, and then the explorer answers it.
    if (list.length) engines.play.warm();
    this.#draw();
  }

  #onLine() {
    this.host.game.try(this.#line.frames.slice(0, this.#line.shown));
    if (this.#readFor !== this.setup().moves.join()) this.#fights.grey();
    this.#draw();
    if (this.#isPlaying()) this.host.stage.reveal(this.#linePanel.status);
  }

  #showLine(turn: Turn, play: Play, move: number) {
    this.onGo(move, turn);
    [this.#told, this.#line.frames] = [play, play.frames];
    this.#turnTo(this.#line.start, turn.targets);
    this.host.stage.lookAt([...turn.stones, ...pointsOf(play.frames)]);
    this.#line.show(play.frames.length);
  }

  #drawForks() {
    const { game } = this.host;
    const { forks } = game.reading;
    const chosen = forks.map((_, index) => game.source.variation.at(index) ?? 1);
    const choose = (index: number, branch: number) =>
      this.host.open(async (signal) => {
        const other = await game.other(signal, game.source.game, [...chosen.slice(0, index), branch]);
        other.goTo(Math.min(forks[index].move + 1, other.last));
        return other;
      }, "Study");
    // A fork is offered before its branches and at their first move, so that one can be swapped for another.
    const offered = forks.flatMap(({ move, branches }, index) => {
      if (move !== game.move && move + 1 !== game.move) return [];
      const branch = (frame: string, at: number) => {
        const played = moveOf(frame);
        const label = played ? [stoneIcon(played.side), moveName(played)] : `Branch ${at + 1}`;
        return button(label, () => choose(index, at + 1), {
          class: "step",
          "aria-pressed": chosen[index] === at + 1,
        });
      };
      return [element("span", {}, `Move ${move + 1}:`), ...branches.map(branch)];
    });
    const ahead = forks.find(({ move }) => move > game.move) ?? forks.at(0);
    const jump =
      !offered.length && ahead && button(`Variations at move ${ahead.move + 1}`, () => this.onGo(ahead.move));
    fill(this.#forks, offered, jump);
  }

  #draw() {
    const [{ game, stage }, line, { list, group }] = [this.host, this.#line, this.#fights];
    const scene = line.scene();
    const turn = this.#touched ? undefined : this.#turn;
    const plain = line.shown > 0 ? scene : positionScene(game.stones, game.reading, game.move, list, turn);
    const marks = new Map([
      ...(plain.marks ?? []),
      ...statusMarks(this.#fights.map),
      ...atStake(group?.stones ?? []),
      ...(scene.marks ?? []),
    ]);
    stage.show({ ...plain, marks, ghost: line.toPlay });
    stage.setSide(line.toPlay);
    this.#options.hidden = !this.#isPlaying() && !list.length && !group;
    const state = this.#isPlaying() ? this.#lineState() : undefined;
    this.#longer.hidden = line.isThinking || !state?.standing || state.standing === "proved";
    this.#linePanel.show(state);
  }

  #lineState(): LineState {
    const { frames, shown, answer, isThinking, refusal } = this.#line;
    const judged = this.#line.latest();
    const state = { frames, shown, note: refusal || (this.#points.input.checked ? MARKS_LEGEND : "") };
    if (this.#told && this.#line.judged.size === 0)
      return { ...this.#told, ...state, standing: this.#turn?.proved ? "proved" : "likely" };
    if (isThinking) return { ...state, text: "Thinking…" };
    const verdict = answer ?? judged;
    if (verdict) return { ...verdict, ...state };
    const idle =
      "There is no fight here for the solver to answer in. Play on for either side, or touch a group.";
    return refusal ? { frames, shown, text: refusal } : { ...state, text: idle };
  }
}
