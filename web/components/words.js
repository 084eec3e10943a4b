// The few phrases that Rust does not supply.

/** @import { Move, Side, Standing } from "./types" */

export const SIDE_NAMES = { black: "Black", white: "White" };

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {{ side: Side, move: Move }} played */
export const moveName = ({ side, move }) => `${SIDE_NAMES[side]} ${move === "pass" ? "passes" : move}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} verdict @param {Standing} standing */
export const hedged = (verdict, standing) => (standing === "likely" ? `Likely: ${verdict}` : verdict);

/** A kind of seki as the commands name it, in words. @param {string} kind */
export const kindName = (kind) => kind.replace(/-(?!sided)/g, " ");

/** The colour of a verdict's badge. @param {string} verdict */
export const verdictTone = (verdict) => (/^(.*complete-)?seki$/.test(verdict) ? "even" : "sharp");
