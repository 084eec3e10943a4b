// A line of play that is being tried: what came of it, and a button for each of its moves.

import { button, element, fill, stoneIcon, tools, unseen } from "./dom.js";
import { moveOf } from "./frames.js";

/** @import { Frame, Standing, Tone } from "./types" */
/**
 * @typedef {object} LineState
 * @property {Frame[]} frames
 * @property {number} shown The frames that are on the board. The rest are best play from there.
 * @property {string} text
 * @property {Tone} [tone]
 * @property {Standing} [standing]
 * @property {string} [note]
 */

export class LinePanel {
  #answer = element("p", { class: "answer" });
  #note = element("p", { class: "aside note" });
  #steps = element("div", { class: "line", role: "group", "aria-label": "The moves of the line" });
  /** What the steps were made for. They are kept while it stands, and so is the focus. */
  #drawn = "";
  /** Holds the buttons, to which a caller may add. */
  tools = tools();
  status = element("div", { role: "status" }, this.#answer, this.#note);

  /** @param {{ onShow(moves: number): void, onTakeBack(): void, onClose?: () => void }} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.takeBack = button("Take back", listeners.onTakeBack);
    fill(this.tools, this.takeBack, listeners.onClose && button("Back to the game", listeners.onClose));
    const attributes = { class: "panel trial", "aria-label": "The line", hidden: "" };
    this.node = element("section", attributes, this.status, this.#steps, this.tools);
  }

  /** @param {LineState | undefined} state */
  show(state) {
    this.node.hidden = !state;
    if (!state) return;
    const { frames, shown, text, tone = "", standing = "proved", note = "" } = state;
    this.#answer.className = `answer ${tone} is-${standing}`;
    this.#answer.textContent = text;
    this.#note.textContent = note;
    this.takeBack.setAttribute("aria-disabled", String(shown === 0));
    if (this.#drawn !== frames.join())
      fill(
        this.#steps,
        frames.map((frame, index) => this.#step(frame, index + 1)),
      );
    this.#drawn = frames.join();
    for (const [index, step] of [...this.#steps.children].entries()) {
      step.setAttribute("aria-pressed", String(index + 1 === shown));
      step.classList.toggle("ahead", index >= shown);
    }
  }

  /** @param {Frame} frame @param {number} number */
  #step(frame, number) {
    const played = moveOf(frame);
    if (!played) return undefined;
    const captured = frame.split(" ").length - 1;
    const label = [
      stoneIcon(played.side, number),
      unseen(` ${played.side} `),
      played.move,
      captured > 0 && element("small", {}, ` takes ${captured}`),
    ];
    return button(label, () => this.listeners.onShow(number), { class: "step" });
  }
}
