// What the app and its modes know of each other.

import { Stage, type StageListeners } from "../../components/stage.js";
import type { Point, Turn } from "../../components/types";
import type { Game } from "../game";
import type { Setup } from "../page";
import type { Review } from "../review";

export type ModeName = "Study" | "Solve" | "Edit" | "Score" | "Matrix";

/** One use of the board. It gets the stage's events while it is shown. */
export interface Mode extends Partial<StageListeners> {
  /** The panels beside the board. */
  readonly node: HTMLElement;
  enter(): void;
  /** Cancels its searches. */
  leave(): void;
  /** The position on the board, if the game does not hold it yet. */
  draft?(): Setup | undefined;
  /** The problem that is set. */
  problem?(): Setup | undefined;
  /** The stone that the user is asking about. */
  touched?(): Point | undefined;
}

export interface Host {
  readonly stage: Stage;
  readonly game: Game;
  /** Of the game, as far as it has come. */
  readonly review: Review;
  /** Shows the game that `make` gives. If it fails, the error is told and the open game stays. */
  open(make: (signal: AbortSignal) => Promise<Game>, mode?: ModeName): void;
  /** Opens a position that the user made, and keeps the record to go back to. */
  derive(make: (signal: AbortSignal) => Promise<Game>, mode: ModeName): void;
  solveChance(turn: Turn): void;
}
