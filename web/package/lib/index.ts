// Proves seki and life and death in Go. Results have the fields of the command's JSON.
//
// A function waits only for the module to load. Its search then runs to the end on the calling
// thread, so a page should call from a worker.

import { call, callJson, run, runOn } from "./native.js";
import type * as Given from "./options.js";
import type { Input, Limits } from "./options.js";
import type {
  Analysis,
  Answer,
  Check,
  Colour,
  Judgement,
  Review,
  Score,
  SolvedMatrix,
  StatusMap,
} from "./results.js";
import * as wasm from "./wasm/goseki.js";

export type { OnProgress } from "./host.js";
export { type ErrorKind, GosekiError, init, type ModuleSource } from "./native.js";
export type * from "./options.js";
export type * from "./results.js";

/** The fights of a position, with their verdicts. */
export const analyze = async (input: Input, options: Given.AnalyzeOptions = {}): Promise<Analysis> =>
  callJson("analyze", input, options);

/** Each group of a position: alive, dead, in seki or unsettled. */
export const status = async (input: Input, options: Given.StatusOptions = {}): Promise<StatusMap> =>
  callJson("status", input, options);

/** Every group of a game that could have lived or been killed, and when. */
export const review = async (input: Input, options: Given.ReviewOptions = {}): Promise<Review> =>
  callJson("review", input, options);

/** Dead stones, seki, territory and the result. */
export const score = async (input: Input, options: Given.ScoreOptions = {}): Promise<Score> =>
  callJson("score", input, options);

/** Solves a problem, and audits its solution tree if it has one. */
export const check = async (input: Input, options: Given.CheckOptions = {}): Promise<Check> =>
  callJson("check", input, options);

/** A result in the command's words. */
export const explain = (
  input: Input,
  { of = "analyze", ...options }: Given.ExplainOptions = {},
): Promise<string> => call(of, input, { full: true, ...options } as Limits, "text");

/** A result as the text of an SVG file. */
export const draw = (input: Input, { of = "analyze", ...options }: Given.DrawOptions = {}): Promise<string> =>
  call(of, input, { full: true, ...options } as Limits, "svg");

/** The record with verdicts, marks and proofs in it. */
export const annotate = (input: Input, options: Given.AnnotateOptions = {}): Promise<Uint8Array> =>
  runOn(input, options, (bytes, json) => wasm.rewrite(bytes, false, json));

/** The record without what `annotate` added. */
export const strip = (input: Input): Promise<Uint8Array> =>
  runOn(input, {}, (bytes, json) => wasm.rewrite(bytes, true, json));

type Matrix = string | readonly (readonly number[])[];

const spelled = (matrix: Matrix): string => (typeof matrix === "string" ? matrix : JSON.stringify(matrix));

/** Solves Gurvich's game on a matrix, such as `033/303/330`. */
export const solveMatrix = async (
  matrix: Matrix,
  { game, ...limits }: Given.MatrixOptions = {},
): Promise<SolvedMatrix> =>
  callJson("solve_matrix", spelled(matrix), { ...limits, matrix_game: game } as Limits);

/** A Go position that has this matrix, as SGF. */
export const matrixBoard = async (matrix: Matrix): Promise<string> =>
  callJson("matrix_board", spelled(matrix));

/** A problem to be played out against the solver, which keeps what it has proved from move to move. */
export class Explorer {
  readonly #native: wasm.Explorer;

  private constructor(native: wasm.Explorer) {
    this.#native = native;
  }

  /** Poses the problem in a position, as `check` does. */
  static open(input: Input, options: Given.ProblemOptions = {}): Promise<Explorer> {
    return runOn(input, options, (bytes, json) => new Explorer(new wasm.Explorer(bytes, json)));
  }

  #ask(method: string, move: string, options: Limits & { player?: Colour }): unknown {
    return JSON.parse(run(options, (json) => this.#native.ask(method, move, json)));
  }

  /** Plays a point or `pass`, for the side whose turn it is unless `player` is given. */
  play(move: string, player?: Colour): void {
    this.#ask("play", move, { player });
  }

  /** Takes the last move back, and says whether there was one. */
  undo(): boolean {
    return this.#ask("undo", "", {}) as boolean;
  }

  /** Best play from here. */
  answer(limits: Limits = {}): Answer {
    return this.#ask("answer", "", limits) as Answer;
  }

  /** What a move comes to. It is not played. */
  judge(move: string, limits: Limits = {}): Judgement {
    return this.#ask("judge", move, limits) as Judgement;
  }

  /** The same for every legal move in the fight. */
  moves(limits: Limits = {}): Judgement[] {
    return this.#ask("moves", "", limits) as Judgement[];
  }

  /** Gives back its memory now, and not when it is collected. */
  free(): void {
    this.#native.free();
  }
}
