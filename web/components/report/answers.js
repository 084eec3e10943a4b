// A line that a reader tries, as far as the answers in the page go.

import { moveOf, opponent, tokenFor, tokenOf } from "../frames.js";
import { moveName } from "../words.js";

/** @import { LineState } from "../line.js" */
/** @import { Fight, Frame, Play, Point, Side } from "../types" */

export class Trial {
  /** @type {Frame[]} */
  frames = [];
  shown = 0;
  /** Each answer that was given, under the number of moves before it. @type {Map<number, Play & { isGuess?: boolean }>} */
  #given = new Map();
  /** Why the last move was not played. */
  #refusal = "";

  /** @param {Fight | undefined} fight @param {Side} first */
  constructor(fight, first) {
    this.fight = fight;
    this.first = first;
  }

  toPlay() {
    return this.shown % 2 ? opponent(this.first) : this.first;
  }

  /** Puts a line in place of the moves that are not shown. @param {Play & { isGuess?: boolean }} play @param {number} moves How many to show. */
  follow(play, moves) {
    for (const start of this.#given.keys()) if (start >= this.shown) this.#given.delete(start);
    this.#given.set(this.shown, play);
    this.frames = [...this.frames.slice(0, this.shown), ...play.frames];
    this.show(this.shown + moves);
  }

  /** Plays a move and its reply, or else keeps the line and says why. @param {Point} point */
  play(point) {
    const answer = this.#answerTo(point);
    if (answer) this.follow(answer, 2);
    else if (this.#next() === point) this.show(this.shown + 2);
    else
      this.#refusal = `This page holds no answer to ${moveName({ side: this.toPlay(), move: point })} here.`;
  }

  /** @param {number} moves */
  show(moves) {
    this.shown = Math.max(0, Math.min(moves, this.frames.length));
    this.#refusal = "";
  }

  /** The points at which the line can go on. */
  choices() {
    const points = (this.fight?.area ?? []).filter((point) => this.#answerTo(point));
    const next = this.#next();
    return next && next !== "pass" && !points.includes(next) ? [...points, next] : points;
  }

  /** @returns {LineState} */
  state() {
    const latest = [...this.#given].findLast(([start]) => start < Math.max(1, this.shown))?.[1];
    const goesOn = this.shown < this.frames.length;
    const note = this.choices().length
      ? "Play on at a ringed point."
      : goesOn
        ? "The line goes on with a pass."
        : "The answers in this page end here. Take a move back, or open the game in the goseki app.";
    if (!latest)
      return { frames: [], shown: 0, tone: "unknown", standing: "unknown", text: this.#refusal, note };
    const standing = latest.tone === "unknown" ? "unknown" : latest.isGuess ? "likely" : "proved";
    const { frames, shown } = this;
    return {
      frames,
      shown,
      tone: latest.tone,
      text: latest.text,
      standing,
      note: `${this.#refusal} ${note}`.trim(),
    };
  }

  /** @param {Point} point */
  #answerTo(point) {
    const moves = [...this.frames.slice(0, this.shown).map(tokenOf), tokenFor(this.toPlay(), point)];
    return this.fight?.answers[moves.join(" ")];
  }

  #next() {
    return moveOf(this.frames[this.shown] ?? "-")?.move;
  }
}
