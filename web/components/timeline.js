// The slider over a game's moves, with a mark for each turning point that there is room for.

import { clamp } from "./board.js";
import { button, element, fill, shape } from "./dom.js";
import { byWeight, turnName, turnSign } from "./turns.js";

/** @import { Turn } from "./types" */

const MARK_WIDTH = 26;
/** Half the slider's thumb, whose centre stops this far from each end. */
const THUMB_INSET = 8;
/** The marks take at most this part of the width, so that each stays near its move. */
const MARKS_SHARE = 0.6;

/**
 * Moves some centres apart until no two marks overlap, and keeps all of them within the width.
 * @param {number[]} centres In ascending order.
 * @param {number} width
 */
function spread(centres, width) {
  /** Marks that would overlap form a run, centred on their moves. @type {{ size: number, sum: number }[]} */
  const runs = [];
  /** @param {{ size: number, sum: number }} run */
  const left = ({ size, sum }) => clamp(sum / size - (size * MARK_WIDTH) / 2, 0, width - size * MARK_WIDTH);
  for (const centre of centres) {
    let run = { size: 1, sum: centre };
    for (let last; (last = runs.at(-1)) && left(last) + last.size * MARK_WIDTH > left(run); runs.pop()) {
      run = { size: run.size + last.size, sum: run.sum + last.sum };
    }
    runs.push(run);
  }
  return runs.flatMap((run) =>
    Array.from({ length: run.size }, (_, at) => left(run) + (at + 0.5) * MARK_WIDTH),
  );
}

export class Timeline {
  #slider = element("input", { type: "range", min: 0, class: "slider", "aria-label": "Move" });
  #marks = element("div", { class: "marks" });
  /** @type {Turn[]} */
  #turns = [];
  node = element("div", { class: "timeline" }, this.#slider, this.#marks);

  /** @param {{ onGo(move: number): void, onTurn(turn: Turn): void }} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.#slider.addEventListener("input", () => listeners.onGo(this.#slider.valueAsNumber));
    new ResizeObserver(() => this.#drawMarks()).observe(this.#slider);
  }

  /** @param {number} move @param {number} last @param {string} name */
  setMove(move, last, name) {
    this.#slider.max = String(last);
    this.#slider.valueAsNumber = move;
    this.#slider.setAttribute("aria-valuetext", name);
  }

  /** @param {Turn[]} turns */
  setTurns(turns) {
    this.#turns = turns;
    this.#drawMarks();
  }

  #drawMarks() {
    const width = this.#slider.clientWidth;
    const room = Math.floor((MARKS_SHARE * width) / MARK_WIDTH);
    const turns = this.#turns
      .toSorted(byWeight)
      .slice(0, room)
      .sort((a, b) => a.move - b.move);
    const exact = turns.map(
      ({ move }) => THUMB_INSET + ((width - 2 * THUMB_INSET) * move) / Number(this.#slider.max),
    );
    const centres = spread(exact, width);
    const marks = turns.map((turn, index) => {
      // The list of turning points and the keys [ and ] serve the keyboard.
      const attributes = { title: turnName(turn), "aria-label": turnName(turn), tabindex: -1 };
      const mark = button(turnSign(turn), () => this.listeners.onTurn(turn), attributes);
      mark.style.left = `${centres[index] - MARK_WIDTH / 2}px`;
      return mark;
    });
    const d = exact.map((x, index) => `M${x} 0V3L${centres[index]} 12`).join("");
    fill(this.#marks, turns.length > 0 && shape("svg", { "aria-hidden": true }, shape("path", { d })), marks);
  }
}
