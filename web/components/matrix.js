// A fight's liberty matrix. Each cell knows the points that it stands for.

import { element, stoneIcon } from "./dom.js";
import { chainsOf } from "./frames.js";

/** @import { Chain, Fight, Point, Side } from "./types" */
/** @typedef {{ node: HTMLElement, chains: Chain[], points?: Point[] }} Cell A heading has no points. */

/** @type {("eyes" | "outside")[]} */
const MARGINS = ["eyes", "outside"];

export class Matrix {
  /** @type {Cell[]} */
  #cells = [];

  /**
   * @param {Fight} fight
   * @param {(points: Point[]) => void} onLight Gets the points that the lit cells stand for.
   */
  constructor(fight, onLight) {
    this.fight = fight;
    this.onLight = onLight;
    const { black, white } = fight.chains;
    const margins = MARGINS.filter((kind) => chainsOf(fight).some((chain) => chain[kind].length));
    /** @param {string} kind @param {string} scope */
    const title = (kind, scope) => element("th", { class: "margin", scope }, kind);
    const top = element(
      "tr",
      {},
      element("td"),
      black.map((chain) => this.#heading("black", chain)),
      margins.map((kind) => title(kind, "col")),
    );
    const rows = white.map((chain, row) =>
      element(
        "tr",
        {},
        this.#heading("white", chain),
        fight.liberties[row].map((points, column) => this.#entry([chain, black[column]], points, "shared")),
        margins.map((kind) => this.#entry([chain], chain[kind], kind)),
      ),
    );
    const bottom = (black.length ? margins : []).map((kind) =>
      element(
        "tr",
        {},
        title(kind, "row"),
        black.map((chain) => this.#entry([chain], chain[kind], kind)),
      ),
    );
    this.node = element(
      "table",
      { class: "matrix" },
      element("caption", {}, "Shared liberties"),
      top,
      rows,
      bottom,
    );
  }

  /** Lights what a point of the board belongs to. @param {Point | undefined} point */
  lightPoint(point) {
    const chain = chainsOf(this.fight).find(({ stones }) => point && stones.includes(point));
    if (chain) this.#lightChain(chain);
    else this.#light(this.#cells.filter((cell) => point && cell.points?.includes(point)));
  }

  /** @param {Side} side @param {Chain} chain */
  #heading(side, chain) {
    const attributes = {
      scope: side === "black" ? "col" : "row",
      "aria-label": `${side} chain ${chain.label}`,
    };
    const node = element("th", attributes, stoneIcon(side, chain.label));
    return this.#add({ node, chains: [chain] }, () => this.#lightChain(chain));
  }

  /** @param {Chain[]} chains @param {Point[]} points @param {string} kind */
  #entry(chains, points, kind) {
    const node = element(
      "td",
      { class: kind, "data-count": points.length, title: points.join(" ") },
      points.length,
    );
    const cell = { node, chains, points };
    return this.#add(cell, () => this.#light([cell]));
  }

  /** @param {Cell} cell @param {() => void} enter */
  #add(cell, enter) {
    this.#cells.push(cell);
    cell.node.addEventListener("pointerenter", enter);
    // A finger leaves as soon as it lifts, before the board could be looked at.
    cell.node.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#light([]));
    return cell.node;
  }

  /** @param {Chain} chain */
  #lightChain(chain) {
    this.#light(
      this.#cells.filter((cell) => cell.points?.length && cell.chains.includes(chain)),
      [chain],
    );
  }

  /** @param {Cell[]} cells @param {Chain[]} chains */
  #light(cells, chains = cells.flatMap((cell) => cell.chains)) {
    for (const cell of this.#cells) {
      cell.node.classList.toggle("lit", cell.points ? cells.includes(cell) : chains.includes(cell.chains[0]));
    }
    const points = [
      ...cells.flatMap((cell) => cell.points ?? []),
      ...chains.flatMap((chain) => chain.stones),
    ];
    this.onLight([...new Set(points)]);
  }
}
