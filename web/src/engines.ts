// One worker for each kind of work, so that none waits for another or is cancelled with it.

import { element, fill } from "../components/dom.js";
import { Engine } from "./engine";

/** Shows how far a search has come. */
export class Progress {
  #count = element("span");
  node: HTMLElement;

  constructor(label: string) {
    const bar = element("progress", { "aria-label": label });
    this.node = element(
      "div",
      { class: "progress", hidden: "" },
      bar,
      element("span", {}, label),
      this.#count,
    );
  }

  show = (nodes: number | undefined) => {
    this.node.hidden = nodes === undefined;
    fill(this.#count, Boolean(nodes) && `${nodes?.toLocaleString("en")} positions`);
  };
}

export const progress = {
  fights: new Progress("Reading the board"),
  play: new Progress("Thinking"),
  save: new Progress("Preparing the file"),
  review: new Progress("Reviewing"),
};

export const engines = {
  /** Reads and writes records, and plays moves. It never searches. */
  records: new Engine(),
  fights: new Engine(progress.fights.show),
  play: new Engine(progress.play.show),
  save: new Engine(progress.save.show),
  review: new Engine(progress.review.show),
};
