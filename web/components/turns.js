// Turning points: the list of them by fight, and the account of the one that the board shows.

import { badge, button, element, fill, paragraph, stoneIcon, tools, unseen } from "./dom.js";
import { moveOf } from "./frames.js";
import { count } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Play, Story, Turn, TurnKind } from "./types" */

/** @type {Record<TurnKind, string>} */
const TURN_SIGNS = {
  mistake: "!",
  missed: "?",
  elsewhere: "→",
  seki: "=",
  killed: "×",
  lived: "○",
  change: "•",
};

/** A sign that tells the kinds apart without colour. @param {Turn} turn */
export function turnSign({ kind, proved }) {
  return element(
    "span",
    { class: `turn-sign ${kind}${proved ? "" : " guess"}`, "aria-hidden": true },
    TURN_SIGNS[kind],
  );
}

/** @param {Turn} turn */
export const turnName = (turn) => `Move ${turn.move}: ${turn.title}`;

/** @type {TurnKind[]} */
const GRAVEST_LAST = ["missed", "mistake"];
/** A story of more turning points than this lists only its major ones until the rest are asked for. */
const FEW_TURNS = 3;

/** Mistakes first, then by the stones at stake, and then the latest. @param {Turn} a @param {Turn} b */
export function byWeight(a, b) {
  const gravity = GRAVEST_LAST.indexOf(b.kind) - GRAVEST_LAST.indexOf(a.kind);
  return gravity || b.stakes.length - a.stakes.length || b.move - a.move;
}

/** The gravest turning point at a move. @param {Turn[]} turns @param {number} move */
export function turnAt(turns, move) {
  return turns.toSorted(byWeight).find((turn) => turn.move === move);
}

/**
 * The gravest few turning points of a story, and its last. A fight that both sides leave alone has
 * one at every move, and those would hide the others.
 * @param {Story} story
 */
export function majorTurns({ turns }) {
  if (turns.length <= FEW_TURNS) return turns;
  const gravest = turns
    .filter(({ kind }) => kind !== "elsewhere")
    .sort(byWeight)
    .slice(0, FEW_TURNS + 1);
  return turns.filter((turn) => gravest.includes(turn) || turn === turns.at(-1));
}

export class Stories {
  #list = element("div");
  /** @type {Map<Turn, HTMLElement>} */
  #buttons = new Map();
  /** For what a caller has to say above the list. */
  status = element("div", { role: "status" });

  /** @param {string} title @param {(turn: Turn) => void} onChoose */
  constructor(title, onChoose) {
    this.onChoose = onChoose;
    const attributes = { class: "panel stories", "aria-label": title };
    this.node = element("section", attributes, element("h2", {}, title), this.status, this.#list);
  }

  /** @param {Story[]} stories The largest first. */
  show(stories) {
    this.#buttons.clear();
    /** @param {Story} story */
    const group = (story) => {
      const { title, size, unit, turns } = story;
      const bar = element("span", { class: "size" });
      bar.style.width = `${(100 * size) / Math.max(1, stories[0].size)}%`;
      const listed = majorTurns(story);
      const items = turns.map((turn) =>
        element("li", { class: listed.includes(turn) ? "" : "minor" }, this.#button(turn)),
      );
      const more = button(
        `All ${turns.length}`,
        () => (more.ariaExpanded = String(more.ariaExpanded !== "true")),
        { class: "more", "aria-expanded": false },
      );
      const heading = element("h3", {}, element("span", {}, title), element("small", {}, count(size, unit)));
      return element(
        "div",
        { class: "story" },
        heading,
        bar,
        element("ol", {}, items),
        listed.length < turns.length && more,
      );
    };
    fill(this.#list, stories.map(group));
  }

  /** @param {Turn | undefined} current */
  mark(current) {
    for (const [turn, node] of this.#buttons) node.setAttribute("aria-current", String(turn === current));
  }

  /** @param {Turn} turn */
  #button(turn) {
    const label = [
      turnSign(turn),
      element("b", {}, unseen("Move "), turn.move, unseen(`, ${turn.player}: `)),
      stoneIcon(turn.player),
      element("span", {}, turn.title),
      !turn.proved && element("small", {}, " likely"),
    ];
    const node = button(label, () => this.onChoose(turn), { class: turn.kind });
    this.#buttons.set(turn, node);
    return node;
  }
}

export class TurnPanel {
  node = element("section", {
    class: "panel turn",
    "aria-label": "This turning point",
    "aria-live": "polite",
    hidden: "",
  });
  /** @type {Turn | undefined} */
  #turn;

  /**
   * @param {(turn: Turn, play: Play, move: number) => void} onLine Shows a line from the position after `move`.
   * @param {(turn: Turn) => Child} [more] More buttons.
   */
  constructor(onLine, more = () => undefined) {
    this.onLine = onLine;
    this.more = more;
  }

  /** @param {Turn | undefined} turn */
  show(turn) {
    if (turn === this.#turn) return;
    this.#turn = turn;
    this.node.hidden = !turn;
    if (!turn) return;
    const { kind, move, better, refutation } = turn;
    fill(
      this.node,
      element(
        "h2",
        {},
        turnSign(turn),
        turnName(turn),
        kind === "mistake"
          ? badge("Mistake", "bad", "proved")
          : !turn.proved && badge("Likely", "sharp", "likely"),
      ),
      paragraph(turn.text),
      tools(
        better && button(`Show ${moveOf(better.frames[0])?.move}`, () => this.onLine(turn, better, move - 1)),
        refutation && button("Show the refutation", () => this.onLine(turn, refutation, move)),
        this.more(turn),
      ),
    );
  }
}
