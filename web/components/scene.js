// What a board shows of a position, its fights and a line of play.

import { chainsOf, moveOf, stonesAfter } from "./frames.js";

/** @import { Fight, Frame, Mark, Point, Replay, Scene, Stones, Turn } from "./types" */

/** @param {Point[]} points @param {Mark} mark @returns {[Point, Mark][]} */
export const marking = (points, mark) => points.map((point) => [point, mark]);

/** @param {Point[]} stones */
export const atStake = (stones) => marking(stones, { kind: "stake", name: "at stake" });

/**
 * The chains of each fight carry their labels, and their shared liberties a dot.
 * @param {Stones} stones
 * @param {Fight[]} fights
 * @returns {Scene}
 */
export function fightScene(stones, fights) {
  const labels = new Map();
  for (const chain of fights.flatMap(chainsOf)) {
    for (const point of chain.stones) labels.set(point, chain.label);
  }
  return { stones, labels, keys: fights.flatMap((fight) => fight.liberties.flat(2)) };
}

/** The point that a turning point's tick is on. @param {Turn} turn */
export const betterMove = ({ better }) => moveOf(better?.frames[0] ?? "-")?.move;

/** The record's own labels and marks. @param {Replay} replay @param {number} move */
export const drawingAt = (replay, move) => Object.entries(replay.drawings[move] ?? {});

/**
 * A position of the game. At a turning point, the stones at stake and the better move are marked.
 * @param {Stones} stones
 * @param {Replay} replay
 * @param {number} move
 * @param {Fight[]} fights
 * @param {Turn} [turn]
 * @returns {Scene}
 */
export function positionScene(stones, replay, move, fights, turn) {
  const [last, drawing] = [moveOf(replay.frames[move])?.move, drawingAt(replay, move)];
  if (!turn) return { ...fightScene(stones, fights), marks: new Map(drawing), last };
  const stakes = (turn.stakes.length ? turn.stakes : turn.stones).filter((it) => it !== last);
  const [marks, better] = [new Map([...drawing, ...atStake(stakes)]), betterMove(turn)];
  if (better) marks.set(better, { kind: "good", name: "the better move", isGuess: !turn.proved });
  return { stones, marks, last };
}

/**
 * A line's stones carry their numbers, and those that it captures stay, faintly.
 * @param {Stones} stones
 * @param {Frame[]} frames
 * @returns {Scene}
 */
export function lineScene(stones, frames) {
  const [taken, labels] = [new Map(), new Map()];
  let last;
  for (const [index, frame] of frames.entries()) {
    for (const [point, side] of stones) taken.set(point, side);
    stones = stonesAfter(stones, frame);
    last = moveOf(frame)?.move;
    labels.set(last, String(index + 1));
  }
  for (const point of stones.keys()) taken.delete(point);
  return { stones, taken, labels, last };
}
