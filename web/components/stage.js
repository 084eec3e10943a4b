// The board with its controls. It stays in view while the panels beside or below it scroll.

import { Board, clamp, cropRound } from "./board.js";
import { button, element, fill, iconButton, stoneIcon } from "./dom.js";
import { moveOf } from "./frames.js";
import { Timeline } from "./timeline.js";
import { moveName, SIDE_NAMES } from "./words.js";

/** @import { Grid, Point, Replay, Scene, Side, Turn } from "./types" */
/**
 * @typedef {object} StageListeners
 * @property {(point: Point) => void} onPoint
 * @property {(point?: Point) => void} onHover
 * @property {(move: number) => void} onGo
 * @property {(turn: Turn) => void} onTurn
 * @property {(direction: number) => boolean} onStep Says whether a line took the step, and not the game.
 * @property {() => void} onSide
 * @property {() => void} onEscape
 */

/** Points that are fewer pixels apart are too small for a finger. */
const FINGER = 26;
/** The fewest lines that a zoomed board shows. */
const ZOOMED_LINES = 9;

/**
 * Whether a key is for the field that has the focus.
 * @param {EventTarget | null} target
 */
const isTyping = (target) =>
  target instanceof Element &&
  target.matches("textarea, select, dialog *, input:not([type=range], [type=checkbox])");

export class Stage {
  #box = element("div", { class: "board-box" });
  #moment = element("output", { class: "moment" });
  /** The record's comment on the move, for the page to put above its panels. */
  comment = element("p", { class: "panel comment", tabindex: 0, hidden: "" });
  #side = button("", () => this.listeners.onSide(), { class: "to-play" });
  #zoom = iconButton("Zoom", "M1 1h5v2H3v3H1zM10 1h5v5h-2V3h-3zM1 10h2v3h3v2H1zM13 10h2v5h-5v-2h3z", () =>
    this.#toggleZoom(),
  );
  #isZoomed = false;
  /** The points that zooming shows. @type {Point[]} */
  #region = [];
  /** @type {Turn[]} */
  #turns = [];
  #move = 0;
  #last = 0;
  /** Each key, with its name, its icon and its action. @type {[string, string, string, () => void][]} */
  #actions = [
    ["Home", "To the start", "M3 3h2v10H3zM13 3v10L6 8z", () => this.#go(0)],
    ["[", "Previous turning point", "M8 3v10L1 8zM15 3v10L8 8z", () => this.#goToTurn(-1)],
    ["ArrowLeft", "Previous move", "M11 3v10L4 8z", () => this.#step(-1)],
    ["ArrowRight", "Next move", "M5 3v10l7-5z", () => this.#step(1)],
    ["]", "Next turning point", "M1 3v10l7-5zM8 3v10l7-5z", () => this.#goToTurn(1)],
    ["End", "To the end", "M11 3h2v10h-2zM3 3v10l7-5z", () => this.#go(this.#last)],
  ];
  #buttons = element(
    "div",
    { class: "buttons" },
    this.#actions.map(([, name, icon, act]) => iconButton(name, icon, act)),
  );
  #steps = element("div", { class: "steps" }, this.#moment, this.#buttons, this.#side, this.#zoom);
  #pinned = element("div", { class: "pinned" }, this.#box, this.#steps);
  #timeline;
  #board = new Board({ size: [9, 9], stars: [] }, "");

  /** @param {StageListeners} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.#timeline = new Timeline(listeners);
    this.node = element("div", { class: "stage" }, this.#pinned, this.#timeline.node);
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Grid} grid */
  setGrid(grid) {
    const hadFocus = document.activeElement === this.#board.node;
    this.#board = new Board(grid, `The board, ${grid.size.join(" by ")}`, {
      onPoint: (point, byKeyboard) => this.#onPoint(point, byKeyboard),
      onHover: this.listeners.onHover,
    });
    fill(this.#box, this.#board.node, this.#board.voice);
    if (hadFocus) this.#board.node.focus();
    this.lookAt([]);
  }

  /** Goes to a move, with the whole board in view. @param {Replay} replay @param {number} move */
  setMove(replay, move) {
    const played = moveOf(replay.frames[move]);
    const name = played ? `Move ${move}: ${moveName(played)}` : "Start";
    [this.#move, this.#last] = [move, replay.frames.length - 1];
    this.#timeline.setMove(move, this.#last, name);
    this.#setCaption(this.#last > 0 ? name : "", replay.comments[move] ?? "");
    this.light([]);
    this.lookAt([]);
  }

  /** Takes the game's controls away, for a position that has no moves behind it. @param {string} [comment] */
  leaveGame(comment = "") {
    [this.#move, this.#last] = [0, 0];
    this.#setCaption("", comment);
  }

  /** @param {string} name @param {string} comment */
  #setCaption(name, comment) {
    this.#moment.textContent = name;
    this.comment.textContent = comment;
    this.comment.hidden = !comment;
    this.#timeline.node.hidden = this.#buttons.hidden = this.#last === 0;
  }

  /** @param {Turn[]} turns */
  setTurns(turns) {
    this.#turns = turns.toSorted((a, b) => a.move - b.move);
    this.#timeline.setTurns(turns);
  }

  /** The side that a touch plays for, if the user may change it. @param {Side | undefined} side */
  setSide(side) {
    // It keeps its room, so that the buttons beside it stay under the pointer.
    this.#side.style.visibility = side ? "" : "hidden";
    if (!side) return;
    const name = `${SIDE_NAMES[side]} to play`;
    fill(this.#side, stoneIcon(side), element("span", {}, name));
    this.#side.setAttribute("aria-label", name);
    this.#side.title = "Change sides";
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#board.show(scene);
    if (this.#isZoomed && scene.last && scene.last !== "pass" && !this.#board.shows(scene.last)) {
      this.#region = [...this.#region, scene.last];
      this.#setZoom(true);
    }
  }

  /** @param {Point[]} points */
  light(points) {
    this.#board.light(points);
  }

  /**
   * Names the points that matter now. The board zooms to them if it is too small for a finger, if
   * it is zoomed already, or if `always` says so. With no points it shows the whole.
   * @param {Point[]} points
   */
  lookAt(points, always = false) {
    this.#region = points;
    this.#setZoom(points.length > 0 && (always || this.#isZoomed || this.#board.spacing() < FINGER));
  }

  /** Scrolls until the whole board is in view, which on a phone held sideways hides the heading. */
  showBoard() {
    this.#box.scrollIntoView({ block: "nearest" });
  }

  /** Scrolls until a panel is in view, which on a phone is just under the board. @param {Element} panel */
  reveal(panel) {
    const [board, { top, bottom, left }] = [
      this.#pinned.getBoundingClientRect(),
      panel.getBoundingClientRect(),
    ];
    const free = (left < board.right ? board.height : 0) + 8;
    if (top < free || bottom > innerHeight) scrollBy(0, top - free);
  }

  /** @param {boolean} isZoomed */
  #setZoom(isZoomed) {
    this.#isZoomed = isZoomed && this.#region.length > 0;
    this.#board.crop(this.#isZoomed ? cropRound(this.#board.grid, this.#region, ZOOMED_LINES) : undefined);
    this.#zoom.setAttribute("aria-pressed", String(this.#isZoomed));
  }

  /** With nothing else to look at, it zooms to the last move. */
  #toggleZoom() {
    if (!this.#region.length) this.#region = [this.#board.place()];
    this.#setZoom(!this.#isZoomed);
  }

  /** @param {Point} point @param {boolean} byKeyboard */
  #onPoint(point, byKeyboard) {
    const isTooSmall =
      !byKeyboard && matchMedia("(pointer: coarse)").matches && this.#board.spacing() < FINGER;
    // A finger would often put the stone on the next point, so its first touch only zooms.
    if (isTooSmall && !this.#isZoomed && this.#board.isEmpty(point)) this.lookAt([point]);
    else this.listeners.onPoint(point);
  }

  /** @param {number} move */
  #go(move) {
    if (this.#last > 0) this.listeners.onGo(clamp(move, 0, this.#last));
  }

  /** @param {number} direction */
  #step(direction) {
    if (!this.listeners.onStep(direction)) this.#go(this.#move + direction);
  }

  /** @param {number} direction */
  #goToTurn(direction) {
    const beyond = this.#turns.filter(({ move }) => (move - this.#move) * direction > 0);
    const turn = direction > 0 ? beyond.at(0) : beyond.at(-1);
    if (turn && this.#last > 0) this.listeners.onTurn(turn);
    else this.#go(direction > 0 ? this.#last : 0);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // Some keyboards need Alt to type a bracket.
    const isShortcut = (event.altKey || event.ctrlKey || event.metaKey) && event.key.length > 1;
    if (event.defaultPrevented || isShortcut || isTyping(event.target) || !this.#box.offsetParent) return;
    const action =
      event.key === "Escape"
        ? this.listeners.onEscape
        : this.#actions.find(([key]) => key === event.key)?.[3];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
