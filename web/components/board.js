// A board, or a rectangle of one. It is a single Tab stop, in which the arrow keys move a cursor.

import { element, fill, shape } from "./dom.js";
import { COLUMNS, placeOf, pointAt } from "./frames.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Grid, Mark, Point, Scene } from "./types" */
/** @typedef {{ left: number, right: number, bottom: number, top: number }} Crop */
/** @typedef {{ onPoint(point: Point, byKeyboard: boolean): void, onHover(point?: Point): void }} BoardListeners */

const STEP = 32;
/** From the top and left of the wood to the first lines: room for the coordinates. */
const NEAR_MARGIN = 40;
const FAR_MARGIN = 22;
/** A cut this near an edge is moved to it, since the edge matters to any fight that close. */
const EDGE_REACH = 2;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [TRIANGLE, SQUARE] = ["M0-8 7.5 5.5H-7.5z", "M-6-6H6V6H-6z"];
/** @type {Record<Mark["kind"], string>} */
const SIGNS = {
  good: "M-5.5 0-1.5 4.5 5.5-4.5",
  bad: "M-4.5-4.5 4.5 4.5M4.5-4.5-4.5 4.5",
  even: "M-5-3H5M-5 3H5",
  ko: "M-3.5-6V6M4.5-6-3.5 1M-1-1 4.5 6",
  unknown: "M-3.5-3a3.5 3.5 0 1 1 3.5 3.5V2M0 6v.1",
  doubt: "M-3.5-3a3.5 3.5 0 1 1 3.5 3.5V2M0 6v.1",
  stake: TRIANGLE,
  seki: SQUARE,
  triangle: TRIANGLE,
  square: SQUARE,
  circle: "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  cross: "M-6-6 6 6M6-6-6 6",
  label: "",
  hint: "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  black: "M-5-5H5V5H-5z",
  white: "M-5-5H5V5H-5z",
};
const RESULT_KINDS = ["good", "bad", "even", "ko", "unknown"];

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * The lines to show round some points.
 * @param {Grid} grid
 * @param {Point[]} points
 * @param {number} [least] With this, the crop is made square where it can be, of at least so many lines.
 * @returns {Crop}
 */
export function cropRound({ size }, points, least) {
  const spans = size.map((lines, axis) => {
    const places = points.map((point) => placeOf(point)[axis]);
    const [low, high] = [Math.min(...places) - 1, Math.max(...places) + 1];
    return [low <= EDGE_REACH ? 0 : low, high >= lines - 1 - EDGE_REACH ? lines - 1 : high];
  });
  const longest = Math.max(least ?? 0, ...spans.map(([low, high]) => high - low + 1));
  const [[left, right], [bottom, top]] = spans.map(([low, high], axis) => {
    if (!least) return [low, high];
    const lines = Math.min(longest, size[axis]);
    const start = clamp(Math.round((low + high + 1 - lines) / 2), 0, size[axis] - lines);
    return [start, start + lines - 1];
  });
  return { left, right, bottom, top };
}

export class Board {
  /** @type {Scene} */
  #scene = { stones: new Map() };
  /** @type {Point | undefined} */
  #cursor;
  /** @type {Crop} */
  #crop;
  #lines = shape("g", { class: "grid" });
  #stones = shape("g");
  /** The stones, each under all that its look depends on. @type {Map<string, SVGElement>} */
  #drawn = new Map();
  #signs = shape("g");
  #glow = shape("g");
  #pointer = shape("g");
  /** Tells a screen reader what is under the cursor. */
  voice = element("div", { class: "unseen", "aria-live": "polite" });

  /**
   * @param {Grid} grid
   * @param {string} name
   * @param {BoardListeners} [listeners] Without them the board is a picture.
   */
  constructor(grid, name, listeners) {
    this.grid = grid;
    this.#crop = this.#whole();
    const wood = shape("rect", { width: "100%", height: "100%", class: "wood" });
    const layers = shape(
      "g",
      { "aria-hidden": true },
      wood,
      this.#lines,
      this.#stones,
      this.#signs,
      this.#glow,
      this.#pointer,
    );
    this.node = shape("svg", { class: "board", role: "img", "aria-label": name }, layers);
    if (listeners) this.#listen(listeners);
    this.crop(undefined);
  }

  #whole() {
    return { left: 0, right: this.grid.size[0] - 1, bottom: 0, top: this.grid.size[1] - 1 };
  }

  /** Shows a rectangle, or the whole board. @param {Crop | undefined} crop */
  crop(crop) {
    const wanted = crop ?? this.#whole();
    if (this.#lines.firstChild && JSON.stringify(wanted) === JSON.stringify(this.#crop)) return;
    this.#crop = wanted;
    this.#drawn.clear();
    fill(this.#stones);
    const [width, height] = [this.#x(this.#crop.right) + FAR_MARGIN, this.#y(this.#crop.bottom) + FAR_MARGIN];
    this.node.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.node.style.setProperty("--width", String(width));
    this.node.style.setProperty("--height", String(height));
    this.#drawLines();
    this.light([]);
    this.show(this.#scene);
  }

  /** The pixels between two lines. */
  spacing() {
    return STEP * (this.node.getScreenCTM()?.a ?? 1);
  }

  /** @param {Point} point */
  shows(point) {
    const [[column, row], { left, right, bottom, top }] = [placeOf(point), this.#crop];
    return left <= column && column <= right && bottom <= row && row <= top;
  }

  /** @param {Point} point */
  isEmpty(point) {
    return !this.#scene.stones.has(point) && !this.#scene.taken?.has(point);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const { stones, keys = [], marks = new Map() } = scene;
    /** @param {Point} point @param {Mark} mark */
    const sign = (point, { kind, name, isGuess }) =>
      this.#at(
        point,
        { class: `sign sign-${kind} on-${stones.get(point) ?? "wood"}${isGuess ? " guess" : ""}` },
        RESULT_KINDS.includes(kind) && shape("circle", { r: 11.5 }),
        kind === "label" ? shape("text", {}, name) : shape("path", { d: SIGNS[kind] }),
      );
    const dots = keys.filter((point) => this.isEmpty(point) && !marks.has(point));
    fill(
      this.#signs,
      dots.map((point) => this.#at(point, { class: "key" }, shape("circle", { r: 5.5 }))),
      [...marks].map(([point, mark]) => sign(point, mark)),
    );
    this.#drawStones();
    this.#drawPointer();
  }

  /** @param {Point[]} points */
  light(points) {
    fill(
      this.#glow,
      points.map((point) => this.#at(point, { class: "lit" }, shape("circle", { r: 14.5 }))),
    );
  }

  /** @param {number} column */
  #x(column) {
    return NEAR_MARGIN + STEP * (column - this.#crop.left);
  }

  /** @param {number} row */
  #y(row) {
    return NEAR_MARGIN + STEP * (this.#crop.top - row);
  }

  /**
   * A group centred on a point, or nothing if the point is not shown.
   * @param {Point} point
   * @param {Attributes} attributes
   * @param {Child[]} children
   */
  #at(point, attributes, ...children) {
    if (!this.shows(point)) return undefined;
    const [column, row] = placeOf(point);
    const transform = `translate(${this.#x(column)} ${this.#y(row)})`;
    return shape("g", { transform, "data-point": point, ...attributes }, ...children);
  }

  /** The lines and their coordinates. Lines run on a little where the board is cut. */
  #drawLines() {
    const [[width, height], crop] = [this.grid.size, this.#crop];
    /** @param {boolean} isCut */
    const stub = (isCut) => (isCut ? STEP / 2 : 0);
    const left = this.#x(crop.left) - stub(crop.left > 0);
    const right = this.#x(crop.right) + stub(crop.right < width - 1);
    const top = this.#y(crop.top) - stub(crop.top < height - 1);
    const bottom = this.#y(crop.bottom) + stub(crop.bottom > 0);
    /** @param {string} d @param {number} index @param {number} lines */
    const line = (d, index, lines) => shape("path", { d, "stroke-width": index % (lines - 1) ? 1 : 2 });
    const parts = [];
    for (let column = crop.left; column <= crop.right; column++) {
      const x = this.#x(column);
      parts.push(line(`M${x} ${top}V${bottom}`, column, width), shape("text", { x, y: 13 }, COLUMNS[column]));
    }
    for (let row = crop.bottom; row <= crop.top; row++) {
      const y = this.#y(row);
      parts.push(line(`M${left} ${y}H${right}`, row, height), shape("text", { x: 12, y }, row + 1));
    }
    const stars = this.grid.stars.map((point) =>
      this.#at(point, { class: "star" }, shape("circle", { r: 3 })),
    );
    fill(this.#lines, parts, stars);
  }

  /** Only stones that look different are drawn anew: painting a full board is slow on a phone. */
  #drawStones() {
    const { stones, taken = [], labels, marks, last } = this.#scene;
    const stale = this.#drawn;
    this.#drawn = new Map();
    for (const [point, side] of [...taken, ...stones]) {
      const isPlaced = stones.has(point);
      const label = isPlaced && !marks?.has(point) ? labels?.get(point) : undefined;
      const [kind, isLast] = [`${isPlaced ? "placed" : "taken"} ${side}`, isPlaced && point === last];
      const key = [point, kind, label, isLast].join();
      const node =
        stale.get(key) ??
        this.#at(
          point,
          { class: kind },
          shape("use", { href: `#${side}` }),
          label && shape("text", {}, label),
          isLast && shape("circle", { class: "last", r: label ? 12.5 : 7.5 }),
        );
      if (!node) continue;
      if (!stale.delete(key)) this.#stones.append(node);
      this.#drawn.set(key, node);
    }
    for (const node of stale.values()) node.remove();
  }

  #drawPointer() {
    const [point, { stones, ghost }] = [this.#cursor, this.#scene];
    fill(
      this.#pointer,
      point &&
        ghost &&
        !stones.has(point) &&
        this.#at(point, { class: "ghost" }, shape("use", { href: `#${ghost}` })),
      point &&
        this.#at(point, { class: "cursor" }, shape("rect", { x: -16, y: -16, width: 32, height: 32, rx: 5 })),
    );
  }

  /** @param {BoardListeners} listeners */
  #listen({ onPoint, onHover }) {
    const { node } = this;
    node.setAttribute("role", "application");
    node.setAttribute("aria-description", "The arrow keys move over the points, and Enter picks one.");
    node.setAttribute("tabindex", "0");
    /** @param {Point | undefined} point */
    const moveTo = (point) => {
      if (point === this.#cursor) return;
      this.#cursor = point;
      this.#drawPointer();
      onHover(point);
    };
    /** @param {Point} point */
    const say = (point) => {
      moveTo(point);
      this.voice.textContent = this.#describe(point);
    };
    // A click must not take the focus, or the arrow keys would stop stepping through the game.
    node.addEventListener("mousedown", (event) => event.preventDefault());
    node.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && moveTo(this.#under(event)),
    );
    node.addEventListener("pointerleave", () => moveTo(undefined));
    node.addEventListener("click", (event) => {
      const point = this.#under(event);
      if (point) onPoint(point, false);
    });
    node.addEventListener("focus", () => say(this.place()));
    node.addEventListener("blur", () => moveTo(undefined));
    node.addEventListener("keydown", (event) => {
      const [arrow, point] = [ARROWS[event.key], this.place()];
      if (arrow) {
        const [[column, row], { left, right, bottom, top }] = [placeOf(point), this.#crop];
        say(pointAt(clamp(column + arrow[0], left, right), clamp(row + arrow[1], bottom, top)));
      } else if (event.key === "Enter" || event.key === " ") onPoint(point, true);
      else return;
      event.preventDefault();
    });
  }

  /** Where the cursor is, or else where it is most likely wanted. */
  place() {
    const { left, right, bottom, top } = this.#crop;
    const known = [this.#cursor, ...(this.#scene.keys ?? []), this.#scene.last];
    return (
      known.find((point) => point && this.shows(point)) ?? pointAt((left + right) >> 1, (bottom + top) >> 1)
    );
  }

  /** @param {MouseEvent} event */
  #under({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.node.getScreenCTM()?.inverse());
    const column = this.#crop.left + Math.round((x - NEAR_MARGIN) / STEP);
    const point = pointAt(column, this.#crop.top - Math.round((y - NEAR_MARGIN) / STEP));
    return this.shows(point) ? point : undefined;
  }

  /** @param {Point} point */
  #describe(point) {
    const { stones, taken, labels, keys, marks, last } = this.#scene;
    const [side, faint] = [stones.get(point), taken?.get(point)];
    const parts = [
      point,
      side ? `${side} stone ${labels?.get(point) ?? ""}`.trim() : faint ? `dead ${faint} stone` : "empty",
      keys?.includes(point) && "shared liberty",
      marks?.get(point)?.name,
      point === last && "last move",
    ];
    return parts.filter(Boolean).join(", ");
  }
}
