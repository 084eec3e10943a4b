// Solves a matrix of Gurvich's game Seki, and lays it out as a Go position to play in.

import type { SolvedMatrix } from "goseki";
import { badge, button, element, fill, paragraph, tools } from "../../components/dom.js";
import { capitalised, verdictTone } from "../../components/words.js";
import { field } from "../controls";
import { engines, inWords, Task } from "../engine";
import { Game } from "../game";
import type { Host } from "./mode";

const SAMPLES = ["2", "11/11", "21/12", "22/22", "301/022/121"];
const SOLVING_TIME = 10;
/** The rows are White's chains, so it is Black who wins by emptying one. */
const CLASS_NAMES: Record<SolvedMatrix["class"], string> = {
  "complete-seki": "Complete seki",
  "semi-complete-seki": "Semi-complete seki",
  seki: "Seki",
  "row-wins": "Row (Black) wins",
  "column-wins": "Column (White) wins",
  "first-wins": "The first player wins",
  "row-wins-or-draw": "Row (Black) wins or draws",
  "column-wins-or-draw": "Column (White) wins or draws",
  unknown: "Unknown",
};

/** It stands above the panels of Study, which plays the position. */
export class MatrixForm {
  #input = element("input", { name: "matrix", value: "21/12", autocomplete: "off", spellcheck: false });
  #result = element("div", { role: "status" });
  #task = new Task((error) => this.#result.append(element("p", { class: "answer bad" }, inWords(error))));
  readonly node = element(
    "form",
    {
      class: "panel matrix-form",
      "aria-label": "A matrix",
      submit: (event) => (event.preventDefault(), this.submit()),
    },
    tools(field("Matrix", this.#input), element("button", {}, "Show")),
    paragraph(
      "Rows are white chains and columns black ones; an entry counts the liberties that they share.",
      "aside",
    ),
    tools(SAMPLES.map((sample) => button(sample, () => this.submit(sample), { class: "sample" }))),
    this.#result,
  );

  constructor(private readonly host: Host) {}

  cancel = () => this.#task.cancel();

  submit(text = this.#input.value) {
    this.#input.value = text;
    // The table of a report prints a matrix in brackets.
    const matrix = text.trim().replace(/^\[([^[\]]*)\]$/, "$1");
    fill(this.#result);
    this.#task.start(async (signal) => {
      const solution = await engines.matrix.run(signal, (api) => api.solveMatrix(matrix, SOLVING_TIME));
      const standing = solution.class === "unknown" ? "unknown" : "proved";
      fill(
        this.#result,
        element(
          "p",
          {},
          "In the paper's game: ",
          badge(CLASS_NAMES[solution.class], verdictTone(solution.class), standing),
        ),
        solution.reasons.map(({ source, text }) => paragraph(`${source}: ${capitalised(text)}.`, "aside")),
      );
      const record = await engines.matrix.run(signal, (api) => api.matrixBoard(matrix));
      this.host.derive((opening) => Game.open(opening, `Matrix ${solution.matrix}`, record), "Matrix");
    });
  }
}
