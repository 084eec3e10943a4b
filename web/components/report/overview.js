// The table of games. Its filters and order are kept in the address, so Back and reload keep them.

import { badge, button, element, fill, find } from "../dom.js";
import { capitalised, hedged, kindName, verdictTone } from "../words.js";
import { passes } from "./search.js";

/** @import { Child } from "../dom.js" */
/** @import { Row } from "../types" */
/** @typedef {{ name: string, key(row: Row): string | number | null, cell?(row: Row): Child, largestFirst?: boolean }} Column */

const PAGE_ROWS = 200;
const CHARTS = ["verdict", "kind", "matrix"];

/** @param {Row["fights"][number]} fight */
function fightBadge({ title, matrix, verdict, standing }) {
  const label = [`${hedged(title, standing)} `, element("code", {}, `[${matrix}]`)];
  return badge(label, verdictTone(verdict), standing);
}

export class Overview {
  #search = find("#search", HTMLInputElement);
  #withFindings = find("#with-findings", HTMLInputElement);
  #table = find("#games", HTMLTableElement);
  #more = find("#more", HTMLButtonElement);
  /** @type {NodeListOf<HTMLElement>} */
  #bars = document.querySelectorAll(".bar");
  #state = new URLSearchParams();

  /** @param {Row[]} rows @param {(query: string) => void} onChange */
  constructor(rows, onChange) {
    this.rows = rows;
    this.onChange = onChange;
    /** @type {Column[]} */
    const columns = [
      {
        name: "Game",
        key: (row) => row.title,
        cell: (row) => element("a", { href: `#${row.number}` }, row.title),
      },
      {
        name: "Fights",
        key: (row) => row.fights.length,
        cell: (row) => row.fights.map(fightBadge),
        largestFirst: true,
      },
      { name: "Mistakes", key: (row) => row.mistakes, largestFirst: true },
      { name: "Black", key: (row) => row.black },
      { name: "White", key: (row) => row.white },
      { name: "Date", key: (row) => row.date },
      { name: "Result", key: (row) => row.result },
    ];
    this.columns = columns.filter((column) => rows.some((row) => (column.key(row) ?? "") !== ""));
    this.heads = this.columns.map((column) =>
      element(
        "th",
        {},
        button(column.name, () => this.#sort(column)),
      ),
    );
    fill(find("#games thead tr", HTMLElement), this.heads);
    for (const bar of this.#bars) {
      const { kind = "", key = "" } = bar.dataset;
      if (kind === "kind") bar.querySelector(".name")?.replaceChildren(capitalised(kindName(key)));
      bar.addEventListener("click", () => this.#change({ [kind]: this.#state.get(kind) === key ? "" : key }));
    }
    this.#search.addEventListener("input", () => this.#change({ q: this.#search.value }));
    this.#withFindings.addEventListener("change", () =>
      this.#change({ findings: this.#withFindings.checked ? "1" : "" }),
    );
    this.#more.addEventListener("click", () => this.#change({ rows: String(this.#limit() + PAGE_ROWS) }));
  }

  /** @param {string} query */
  open(query) {
    this.#state = new URLSearchParams(query);
    this.#search.value = this.#state.get("q") ?? "";
    this.#withFindings.checked = this.#state.has("findings");
    this.#draw();
  }

  /** @param {Record<string, string>} changes An empty value removes its name. */
  #change(changes) {
    for (const [name, value] of Object.entries({ rows: "", ...changes })) {
      if (value) this.#state.set(name, value);
      else this.#state.delete(name);
    }
    this.#draw();
    this.onChange(this.#state.toString());
  }

  /** @param {Column} column */
  #sort({ name, largestFirst }) {
    const descends = this.#state.get("sort") === name ? !this.#state.has("down") : largestFirst;
    this.#change({ sort: name, down: descends ? "1" : "" });
  }

  #limit() {
    return Number(this.#state.get("rows")) || PAGE_ROWS;
  }

  #draw() {
    const state = this.#state;
    const bars = Object.fromEntries([...state].filter(([name]) => CHARTS.includes(name)));
    const filter = { search: this.#search.value, withFindings: this.#withFindings.checked, bars };
    const rows = this.rows.filter((row) => passes(row, filter));
    const sorted = this.columns.find(({ name }) => name === state.get("sort"));
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    if (sorted)
      rows.sort((a, b) => compare(`${sorted.key(a)}`, `${sorted.key(b)}`) * (state.has("down") ? -1 : 1));
    for (const [index, head] of this.heads.entries()) {
      head.ariaSort = this.columns[index] !== sorted ? null : state.has("down") ? "descending" : "ascending";
    }
    for (const bar of this.#bars) bar.ariaPressed = String(bars[bar.dataset.kind ?? ""] === bar.dataset.key);
    /** @param {Row} row */
    const line = (row) =>
      element(
        "tr",
        {},
        this.columns.map((it) => element("td", {}, it.cell ? it.cell(row) : it.key(row))),
      );
    fill(this.#table.tBodies[0], rows.slice(0, this.#limit()).map(line));
    find("#matches", HTMLElement).textContent = `${rows.length} of ${this.rows.length} games`;
    this.#more.hidden = rows.length <= this.#limit();
  }
}
