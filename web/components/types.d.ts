// The data that src/view/report writes, and what the components make of it.

/** As in GTP: `D4`. */
export type Point = string;
/** A point, or `pass`. */
export type Move = string;
export type Side = "black" | "white";
export type BySide<T> = Record<Side, T>;
/** A move, and then each other point that it changes: `XB1 .A1`. With no move it starts with `-`. */
export type Frame = string;
export type Stones = Map<Point, Side>;
/** What an author's tree says is `stated`. */
export type Standing = "proved" | "stated" | "likely" | "unknown";
/** What a move is for the side that plays it. */
export type Tone = "good" | "even" | "ko" | "bad" | "unknown";

export interface Grid {
  size: [width: number, height: number];
  stars: Point[];
}

export interface Replay extends Grid {
  frames: Frame[];
  /** The side to move after each frame, as `X` or `O`. */
  to_play: string;
  comments: Record<number, string | undefined>;
  /** The record's own labels and marks after each move. */
  drawings: Record<number, Record<Point, Mark> | undefined>;
}

export interface Chain {
  label: string;
  stones: Point[];
  eyes: Point[];
  outside: Point[];
}

export interface Play {
  tone: Tone;
  text: string;
  frames: Frame[];
}

export interface Fight {
  /** The move after which it was read. */
  move: number;
  /** The first and the last move after which it holds. */
  holds: [number, number];
  verdict: string;
  standing: Standing;
  headline: string;
  place: Point;
  names: string[];
  area: Point[];
  chains: BySide<Chain[]>;
  /** By white chain, and then by black chain. */
  liberties: Point[][][];
  meaning: string;
  first: BySide<string>;
  /** Best play with each side moving first. */
  best: BySide<Move[]>;
  details: string[];
  assumption: string | null;
  /** Each under the moves up to the one that it answers: `XB1 OD1 XA1`. */
  answers: Record<string, Play | undefined>;
}

export type TurnKind = "mistake" | "missed" | "elsewhere" | "seki" | "killed" | "lived" | "change";

export interface Turn {
  move: number;
  player: Side;
  played: Move;
  kind: TurnKind;
  title: string;
  text: string;
  proved: boolean;
  stones: Point[];
  stakes: Point[];
  /** The stones to set a problem about, in the position before the move. */
  targets: Point[];
  better: Play | null;
  refutation: Play | null;
}

export interface Story {
  title: string;
  size: number;
  unit: string;
  turns: Turn[];
}

export interface Episodes {
  stories: Story[];
  /** What is to be said beside them, if anything. */
  summary: string;
}

/** A sign on a point. A side stands for its territory. */
export interface Mark {
  kind:
    Tone | Side | "stake" | "hint" | "seki" | "doubt" | "triangle" | "square" | "circle" | "cross" | "label";
  /** What a screen reader says, and the text of a label. */
  name: string;
  isGuess?: boolean;
}

/** All that a board shows. */
export interface Scene {
  stones: Stones;
  /** Stones that are captured or dead, and are drawn faintly. */
  taken?: Stones;
  labels?: Map<Point, string>;
  /** Shared liberties. */
  keys?: Point[];
  marks?: Map<Point, Mark>;
  last?: Move;
  /** The stone that follows the pointer. */
  ghost?: Side;
}

/** A game's line in the report's table. */
export interface Row {
  number: number;
  title: string;
  black: string;
  white: string;
  date: string;
  result: string;
  fights: { verdict: string; title: string; standing: Standing; matrix: string; kind: string[] }[];
  mistakes: number | null;
  episodes: number | null;
}

export interface ReportedGame extends Replay {
  opens: number;
  fights: Fight[];
  history: Story[] | null;
  episodes: Episodes | null;
  /** Whether a filter has dropped some fights or turning points. */
  filtered?: boolean;
  warnings: string[];
}
