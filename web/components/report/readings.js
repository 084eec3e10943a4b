// The page holds fights as they were read at a few moves. This tells which of them stand at another.

import { overlaps, stonesOf } from "../frames.js";

/** @import { Fight, ReportedGame, Stones } from "../types" */

/**
 * The nearest reading of each fight that stands at a move. A reading holds at another move if no
 * stone of the fight, and no verdict on it, changed in between. Only the history tells the latter.
 * @param {ReportedGame} game
 * @param {Stones[]} positions
 * @param {number} move
 */
export function fightsAt({ fights, history }, positions, move) {
  const turns = history?.flatMap((story) => story.turns) ?? [];
  /** @param {Fight} fight */
  const holds = (fight) => {
    if (!history) return fight.move === move;
    const [from, to] = [Math.min(fight.move, move), Math.max(fight.move, move)];
    return (
      fight.area.every((point) => positions[fight.move].get(point) === positions[move].get(point)) &&
      !turns.some((turn) => from < turn.move && turn.move <= to && overlaps(turn.stones, fight.area))
    );
  };
  /** @type {Fight[]} */
  const chosen = [];
  for (const fight of fights
    .filter(holds)
    .sort((a, b) => Math.abs(a.move - move) - Math.abs(b.move - move))) {
    if (!chosen.some((other) => overlaps(stonesOf(other), stonesOf(fight)))) chosen.push(fight);
  }
  return chosen;
}
