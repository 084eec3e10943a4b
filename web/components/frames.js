// Points, and the frames that tell what each move changes.

/** @import { Fight, Frame, Move, Point, Replay, Side, Stones } from "./types" */

export const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
/** @type {Side[]} */
export const SIDES = ["black", "white"];
export const SYMBOLS = { black: "X", white: "O" };

/** @param {Side} side @returns {Side} */
export const opponent = (side) => (side === "black" ? "white" : "black");

/** @param {string} symbol */
export const sideOf = (symbol) => SIDES.find((side) => SYMBOLS[side] === symbol);

/** @param {Point} point @returns {[column: number, row: number]} */
export const placeOf = (point) => [COLUMNS.indexOf(point[0]), Number(point.slice(1)) - 1];

/** @param {number} column @param {number} row @returns {Point} */
export const pointAt = (column, row) => `${COLUMNS[column]}${row + 1}`;

/** @param {Point[]} some @param {Point[]} others */
export const overlaps = (some, others) => some.some((point) => others.includes(point));

/** @param {Side} side @param {Move} move */
export const tokenFor = (side, move) => SYMBOLS[side] + move;

/** A frame's move, as in `XB1`. @param {Frame} frame */
export const tokenOf = (frame) => frame.split(" ")[0];

/** @param {Frame} frame @returns {{ side: Side, move: Move } | undefined} */
export function moveOf(frame) {
  const side = sideOf(frame[0]);
  return side && { side, move: tokenOf(frame).slice(1) };
}

/** The side to move after some frames, or `first` if they have no move. @param {Frame[]} frames @param {Side} first */
export function sideAfter(frames, first) {
  const last = moveOf(frames.at(-1) ?? "-");
  return last ? opponent(last.side) : first;
}

/** The points on which some frames play. @param {Frame[]} frames */
export function pointsOf(frames) {
  return frames.flatMap((frame) => moveOf(frame)?.move ?? []).filter((move) => move !== "pass");
}

/** @param {Stones} before @param {Frame} frame */
export function stonesAfter(before, frame) {
  const stones = new Map(before);
  for (const token of frame.split(" ")) {
    const [side, point] = [sideOf(token[0]), token.slice(1)];
    if (side && point !== "pass") stones.set(point, side);
    else stones.delete(point);
  }
  return stones;
}

/** The stones after each frame. @param {Replay} replay */
export function positionsOf({ frames }) {
  /** @type {Stones} */
  let stones = new Map();
  return frames.map((frame) => (stones = stonesAfter(stones, frame)));
}

/** @param {Replay} replay @param {number} move */
export const toPlayAfter = (replay, move) => sideOf(replay.to_play[move]) ?? "black";

/** @param {Fight} fight */
export const chainsOf = ({ chains }) => [...chains.white, ...chains.black];

/** @param {Fight} fight */
export const stonesOf = (fight) => chainsOf(fight).flatMap((chain) => chain.stones);
