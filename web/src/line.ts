// A line that the user plays against the solver.

import { moveOf, opponent, sideAfter, stonesAfter, tokenFor, tokenOf } from "../components/frames.js";
import { lineScene } from "../components/scene.js";
import type { Frame, Mark, Move, Play, Point, Scene, Side, Stones } from "../components/types";
import { engines, inWords, Task } from "./engine";
import { type Oracle, type Place, type Verdict, verdictOf } from "./oracle";
import type { Setup } from "./page";

export interface LineListener {
  /** Who answers in a position, if anyone. `move` is the move that is to be judged there. */
  oracle(signal: AbortSignal, setup: Setup, move?: Move): Promise<Oracle | undefined>;
  /** The answer to a move on the board as it stands, if that takes no search. */
  known?(side: Side, move: Move): Play | undefined;
  /** Whether the solver replies to each move. */
  replies(): boolean;
  /** Whether each point is to show its result. */
  showsPoints(): boolean;
  onChange(): void;
  /** The solver has nothing to add to the position on the board. */
  onSettled(): void;
}

export class Line {
  /** The moves on the board, and after them best play. */
  frames: Frame[] = [];
  shown = 0;
  /** The user's moves with what the solver made of them, each under its number. */
  readonly judged = new Map<number, Verdict>();
  /** Best play from the position on the board, where no judgement tells of it. */
  answer?: Verdict;
  /** Why the last thing that was asked could not be done. */
  refusal = "";
  isThinking = false;
  toPlay: Side;
  #marks = new Map<Point, Mark>();
  #task = new Task((error) => {
    [this.refusal, this.isThinking] = [inWords(error), false];
    this.listener.onChange();
  });
  /** A move is checked apart from the search, so that an illegal one does not cancel it. */
  #placing = new Task((error) => {
    this.refusal = inWords(error);
    this.listener.onChange();
  });

  constructor(
    readonly start: Setup,
    readonly stones: Stones,
    private readonly listener: LineListener,
  ) {
    this.toPlay = start.to_play;
  }

  setup(moves = this.shown): Setup {
    return { ...this.start, moves: this.frames.slice(0, moves).map(tokenOf) };
  }

  stonesAt({ moves }: Setup) {
    return this.frames.slice(0, moves.length).reduce(stonesAfter, this.stones);
  }

  scene(): Scene {
    return {
      ...lineScene(this.stones, this.frames.slice(0, this.shown)),
      marks: this.#marks,
      ghost: this.toPlay,
    };
  }

  /** The judgement of the last move on the board, or of the move that it replies to. */
  latest() {
    return this.judged.get(this.shown) ?? this.judged.get(this.shown - 1);
  }

  cancel() {
    this.#task.cancel();
    this.#placing.cancel();
  }

  /** Plays a move for the side whose turn it is, and has it judged. */
  play(move: Move) {
    const side = this.toPlay;
    const known = this.listener.known?.(side, move);
    this.#placing.start(async (placing) => {
      // A known answer comes with its frames, so the reply is drawn together with the move.
      this.frames = known
        ? [...this.frames.slice(0, this.shown), ...known.frames]
        : await this.#framesAfter(placing, [move]);
      for (const number of this.judged.keys()) if (number > this.shown) this.judged.delete(number);
      this.#moveTo(this.shown + 1);
      if (known) this.#reply(verdictOf(known));
      this.#think(known ? undefined : (signal) => this.#judge(signal, side, move));
    });
  }

  /** Puts moves that were tried earlier on the board. */
  resume(frames: Frame[]) {
    this.frames = frames;
    this.show(frames.length);
  }

  /** Takes back the user's last move, with the solver's reply if it has made one. */
  takeBack() {
    this.show(this.shown - (this.judged.has(this.shown - 1) && !this.judged.has(this.shown) ? 2 : 1), true);
  }

  /** Shows so many moves. With `forgets`, those after them are dropped. */
  show(moves: number, forgets = false) {
    this.#placing.cancel();
    this.#moveTo(Math.max(0, Math.min(moves, this.frames.length)));
    if (forgets) this.frames = this.frames.slice(0, this.shown);
    this.refresh();
  }

  changeSides() {
    this.toPlay = opponent(this.toPlay);
    [this.frames, this.answer, this.#marks] = [this.frames.slice(0, this.shown), undefined, new Map()];
    this.refresh();
  }

  /** Asks for best play from the position on the board. `time` is in seconds. */
  refresh(time?: number) {
    this.#think(async (signal) => {
      const place = this.#place();
      const answer = await (await this.listener.oracle(signal, place.setup))?.best(signal, place, time);
      signal.throwIfAborted();
      if (answer && this.frames.length === this.shown)
        this.frames = await this.#framesOfBestPlay(signal, answer.line);
      this.answer = answer;
    });
  }

  #place(): Place {
    return { setup: this.setup(), side: this.toPlay };
  }

  #think(work: ((signal: AbortSignal) => Promise<void>) | undefined) {
    this.#task.start(async (signal) => {
      if (!this.listener.showsPoints()) this.#marks = new Map();
      if (work) {
        this.isThinking = true;
        this.listener.onChange();
        await work(signal);
      }
      this.isThinking = false;
      this.listener.onChange();
      this.listener.onSettled();
      const place = this.#place();
      const oracle = this.listener.showsPoints() && (await this.listener.oracle(signal, place.setup));
      if (!oracle) return;
      this.#marks = await oracle.marks(signal, place);
      this.listener.onChange();
    });
  }

  async #judge(signal: AbortSignal, side: Side, move: Move) {
    const setup = this.setup(this.shown - 1);
    const oracle = await this.listener.oracle(signal, setup, move);
    const judged = await oracle?.judge(signal, { setup, side }, move);
    signal.throwIfAborted();
    if (!judged) return;
    const line = judged.line.length || judged.standing === "unknown" || judged.isEnd ? judged.line : ["pass"];
    this.frames = await this.#framesOfBestPlay(signal, line);
    this.#reply(judged);
  }

  #reply(judged: Verdict) {
    this.judged.set(this.shown, judged);
    if (this.listener.replies() && this.shown < this.frames.length) this.#moveTo(this.shown + 1);
  }

  #moveTo(moves: number) {
    // Going back, the turn is that of the move taken back, which need not alternate.
    const next = moveOf(this.frames.at(moves) ?? "-");
    this.toPlay = next?.side ?? sideAfter(this.frames.slice(0, moves), this.start.to_play);
    [this.shown, this.answer, this.refusal, this.#marks] = [moves, undefined, "", new Map()];
  }

  /** A guessed line can hold a move that the board refuses, and is then shown up to that move. */
  async #framesOfBestPlay(signal: AbortSignal, line: Move[]): Promise<Frame[]> {
    try {
      return await this.#framesAfter(signal, line);
    } catch (error) {
      if (signal.aborted || !line.length) throw error;
      return this.#framesOfBestPlay(signal, line.slice(0, -1));
    }
  }

  /** The frames on the board, and then those of some moves that alternate. It rejects an illegal one. */
  #framesAfter(signal: AbortSignal, line: Move[]) {
    const setup = this.setup();
    setup.moves.push(
      ...line.map((move, index) => tokenFor(index % 2 ? opponent(this.toPlay) : this.toPlay, move)),
    );
    return engines.records.run(signal, (api) => api.frames(setup));
  }
}
