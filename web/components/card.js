// The fights of a position, each with its verdict, its diagram and its matrix.

import { Board, cropRound } from "./board.js";
import { badge, button, element, fill, paragraph, stoneIcon } from "./dom.js";
import { SIDES } from "./frames.js";
import { Matrix } from "./matrix.js";
import { fightScene } from "./scene.js";
import { capitalised, hedged, kindName, verdictTone } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Fight, Grid, Point, Stones } from "./types" */

export class Cards {
  node = element("div", { class: "cards" });
  /** @type {Matrix[]} */
  #matrices = [];

  /** @param {{ onLight(points: Point[]): void, onChoose(fight: Fight): void }} listeners */
  constructor(listeners) {
    this.listeners = listeners;
  }

  /**
   * @param {Grid} grid
   * @param {Stones} stones
   * @param {Fight[]} fights
   * @param {(fight: Fight) => string} [remark] More words for a heading.
   */
  show(grid, stones, fights, remark = () => "") {
    this.#matrices = [];
    fill(
      this.node,
      fights.map((fight) => this.#card(grid, stones, fight, remark(fight))),
    );
  }

  /** Shows something else in place of any fight. @param {Child} content */
  say(content) {
    this.#matrices = [];
    fill(this.node, content && element("div", { class: "panel notice" }, content));
  }

  /** @param {Point | undefined} point */
  lightPoint(point) {
    /** @param {Matrix} matrix */
    const holds = (matrix) => Number(Boolean(point && matrix.fight.area.includes(point)));
    // Each matrix tells the board what to light, so the one that holds the point must come last.
    for (const matrix of this.#matrices.toSorted((a, b) => holds(a) - holds(b))) matrix.lightPoint(point);
  }

  /** @param {Grid} grid @param {Stones} stones @param {Fight} fight @param {string} remark */
  #card(grid, stones, fight, remark) {
    const picture = new Board(grid, `The fight at ${fight.place}`);
    picture.crop(cropRound(grid, fight.area));
    picture.show(fightScene(stones, [fight]));
    const matrix = new Matrix(fight, (points) => {
      picture.light(points);
      this.listeners.onLight(points);
    });
    this.#matrices.push(matrix);
    const [title, ...standing] = fight.headline.split(", ");
    const isRace = SIDES.every((side) => fight.chains[side].length);
    return element(
      "article",
      { class: "panel fight" },
      element(
        "header",
        {},
        element(
          "h2",
          {},
          badge(hedged(title, fight.standing), verdictTone(fight.verdict), fight.standing),
          element("small", {}, ` at ${fight.place}, ${standing.join(", ")}${remark}`),
        ),
        button("Zoom", () => this.listeners.onChoose(fight), {
          "aria-label": `Zoom to the fight at ${fight.place}`,
        }),
      ),
      paragraph(capitalised(fight.names.map(kindName).join(" · ")), "names"),
      paragraph(fight.meaning),
      element("div", { class: "pair" }, picture.node, isRace && matrix.node),
      SIDES.map((side) => element("p", { class: "first" }, stoneIcon(side), fight.first[side])),
      paragraph([...fight.details, fight.assumption ?? ""].join(" ").trim(), "aside"),
    );
  }
}
