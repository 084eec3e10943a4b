// What the functions take. The names are those of the command's flags.

import type { OnProgress } from "./host.js";
import type { Colour, Goal } from "./results.js";

/** A record in any format that is read, as text or bytes; or a board as rows of `X`, `O` and `.` from the top. */
export type Input = string | Uint8Array | ArrayBuffer | readonly string[];

/** Without `time` or `nodes`, a search gets what the command gives it. */
export interface Limits {
  /** In seconds. */
  time?: number;
  nodes?: number;
  onProgress?: OnProgress;
}

export interface Options extends Limits {
  /** The name that results give as `file`. */
  file?: string;
  /** The game of a collection, from 1. */
  game?: number;
  /** The position after this many moves. */
  move?: number;
  /** The branch to take at each fork, from 1. */
  variation?: readonly number[];
  rules?: string;
  /** Of bytes, in place of what they say or of a guess. */
  encoding?: string;
  /** The side to move in a problem, or on a board given as rows. */
  to_play?: Colour;
  /** Has a separate checker replay each proof. */
  verify?: boolean;
}

export interface AnalyzeOptions extends Options {
  /** Asks about the group at this point only. */
  at?: string;
  history?: boolean;
  /** Explains every first move. */
  full?: boolean;
}

export interface StatusOptions extends Options {
  /** Reads the stones at this point deeply. */
  at?: string;
}

export interface ReviewOptions extends Options {
  min_points?: number;
  /** A colour, or a name. */
  player?: string;
}

export interface ScoreOptions extends Options {
  /** The players' dead stones, in place of ours. One stone stands for its chain. */
  dead?: readonly string[];
  seki?: readonly string[];
  komi?: number;
}

export interface ProblemOptions extends Options {
  goal?: Goal;
  /** A stone of each chain at stake. Those of both colours make a race. */
  targets?: readonly string[];
  region?: readonly string[];
  area?: readonly string[];
}

export interface CheckOptions extends ProblemOptions {
  convention?: string;
  both_sides?: boolean;
  all_moves?: boolean;
}

export interface AnnotateOptions extends Limits, Pick<Options, "game" | "rules" | "encoding"> {
  /** Marks the episodes of a review. */
  review?: boolean;
  /** For that review. */
  min_points?: number;
  player?: string;
}

export interface MatrixOptions extends Limits {
  game?: "seki" | "seki-i";
}

/** The function whose result is to be shown, which is `analyze` unless `of` names another. */
export type DrawOptions =
  | (AnalyzeOptions & { of?: "analyze" })
  | (StatusOptions & { of: "status" })
  | (ReviewOptions & { of: "review" })
  | (CheckOptions & { of: "check" });

export type ExplainOptions = DrawOptions | (ScoreOptions & { of: "score" });
