// The page holds fights as they were read at a few moves. This tells which of them stand at another.

import { overlaps, stonesOf } from "../frames.js";

/** @import { Fight } from "../types" */

/**
 * The nearest reading of each fight that holds at a move.
 * @param {Fight[]} fights
 * @param {number} move
 */
export function fightsAt(fights, move) {
  /** @type {Fight[]} */
  const chosen = [];
  for (const fight of fights
    .filter(({ holds: [first, last] }) => first <= move && move <= last)
    .sort((a, b) => Math.abs(a.move - move) - Math.abs(b.move - move))) {
    if (!chosen.some((other) => overlaps(stonesOf(other), stonesOf(fight)))) chosen.push(fight);
  }
  return chosen;
}
