// Which games of a report a filter keeps.

import { kindName } from "../words.js";

/** @import { Row } from "../types" */
/**
 * @typedef {object} Filter
 * @property {string} search
 * @property {boolean} withFindings
 * @property {Record<string, string>} bars The chosen bar of each chart: a verdict, a kind or a matrix.
 */

/** @param {string} text */
const searchWords = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);

/**
 * Whether a fight has these words. They are matched from their start, so `complete` does not find
 * `semi-complete`, and a matrix is matched whole, with or without its brackets.
 * @param {Row["fights"][number]} fight
 * @param {string} word
 */
function fightHas({ verdict, title, matrix, kind }, word) {
  if (word === matrix || `[${matrix}]`.startsWith(word)) return true;
  return [verdict, ...searchWords(title), ...kind, ...kind.map(kindName).flatMap(searchWords)].some((it) =>
    it.startsWith(word),
  );
}

/** @param {Row} row @param {Filter} filter */
export function passes(row, { search, withFindings, bars }) {
  const text = [row.title, row.black, row.white, row.date, row.result].join(" ").toLowerCase();
  const words = searchWords(search).filter((word) => !text.includes(word));
  /** @param {Row["fights"][number]} fight */
  const fits = (fight) =>
    words.every((word) => fightHas(fight, word)) &&
    [undefined, fight.verdict].includes(bars.verdict) &&
    [undefined, fight.matrix].includes(bars.matrix) &&
    [undefined, ...fight.kind].includes(bars.kind);
  if (withFindings && !row.fights.length && !row.mistakes && !row.episodes) return false;
  return (!words.length && !Object.keys(bars).length) || row.fights.some(fits);
}
