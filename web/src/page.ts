// The requests that src/study/app answers, with their types.

import type { Goal, Limits, Status } from "goseki";
import { ask } from "goseki/page";
import type { BySide, Episodes, Fight, Frame, Move, Point, Replay, Side } from "../components/types";

/** A position, with the moves that were tried in it. */
export interface Setup {
  /** The rows from the top, of `X`, `O` and `.`. */
  board: string[];
  /** The side to move before the moves. */
  to_play: Side;
  rules: string;
  komi: number;
  handicap?: number;
  /** If it is a problem, the task of the side to move. */
  goal?: Goal;
  targets: Point[];
  /** Each as a frame begins: `XB1`. */
  moves: string[];
}

/** One line of play of a file. */
export interface Source {
  bytes: Uint8Array;
  game: number;
  variation: number[];
}

export interface TreeStep {
  move: Move;
  /** The indices of the steps that follow. */
  next: number[];
  /** Null for the opponent's moves, and where the author does not say. */
  right: boolean | null;
  comment: string;
}

export interface Reading extends Replay {
  players: BySide<string | null>;
  facts: string[];
  rules: string;
  komi: number;
  handicap: number;
  is_problem: boolean;
  /** Whether the record says what a problem asks. */
  has_goal: boolean;
  /** The solution tree of a problem. The first step is its root. */
  tree: TreeStep[] | null;
  forks: { move: number; branches: Frame[] }[];
  warnings: string[];
}

export interface Scan {
  fights: Fight[];
  /** A repetition that neither side can leave, in words. */
  cycle: string | null;
  exhausted: boolean;
}

export interface Group {
  stones: Point[];
  status: Status;
  proved: boolean;
  /** The status, each side's move, and what a proof assumes. */
  text: string;
}

export const paints = () => ask<string>({ ask: "paints" });
export const titles = (bytes: Uint8Array) => ask<(string | null)[]>({ ask: "titles" }, bytes);
export const read = ({ bytes, ...line }: Source) => ask<Reading>({ ask: "read", ...line }, bytes);
export const write = (setup: Setup) => ask<string>({ ask: "write", setup });
export const frames = (setup: Setup) => ask<Frame[]>({ ask: "frames", setup });

export const capture = (setup: Setup, dead: Point[], area: Point[]) =>
  ask<Move[]>({ ask: "capture", setup, dead, area });

export function review({ bytes, ...line }: Source, is_glimpse: boolean, limits: Limits) {
  return ask<Episodes>({ ask: "review", ...line, is_glimpse }, bytes, limits);
}

/** With `lines`, each first move is read too, which takes longer and gives fuller sentences. */
export function fights(setup: Setup, what: { at?: Point; lines: boolean }, limits: Limits) {
  return ask<Scan>({ ask: "fights", setup, ...what }, undefined, limits);
}

export function status(setup: Setup, at: Point | undefined, limits: Limits) {
  return ask<Group[]>({ ask: "status", setup, at }, undefined, limits);
}
