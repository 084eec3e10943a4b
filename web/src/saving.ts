// Saves the annotated record, a diagram or the position, and gives a link to the position.

import { button, element, paragraph, tools } from "../components/dom.js";
import { tokenOf } from "../components/frames.js";
import { dialog, field } from "./controls";
import { engines } from "./engine";
import type { Game } from "./game";
import { linkTo } from "./link";
import type { Mode } from "./modes/mode";

const SGF = "application/x-go-sgf";
/** Milliseconds for the browser to start a download before its address is let go. */
const DOWNLOAD_TIME = 60_000;

function download(name: string, type: string, content: string | Uint8Array) {
  const href = URL.createObjectURL(
    new Blob([typeof content === "string" ? content : content.slice()], { type }),
  );
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

export class Saving {
  #link: HTMLInputElement = element("input", { readonly: "", focus: () => this.#link.select() });
  #copied = element("span", { role: "status" });
  #choices = element("div");
  readonly node = dialog(
    "Save or share",
    this.#choices,
    element("h3", {}, "Share this position"),
    tools(
      field("Link", this.#link),
      button("Copy", () => this.#copy()),
      this.#copied,
    ),
    paragraph("The position is in the link itself, and is not uploaded.", "aside"),
  );

  constructor(private readonly onError: (error: unknown) => void) {}

  show(game: Game, mode: Mode) {
    const [draft, problem, at] = [mode.draft?.(), mode.problem?.(), mode.touched?.()];
    const { tried, dead } = game.work;
    const setup = draft ?? problem ?? { ...game.setup(), moves: tried.map(tokenOf) };
    const stem = game.name.replace(/\.\w+$/, "").replaceAll("/", "-");
    const choice = (
      label: string,
      note: string,
      name: string,
      type: string,
      make: (signal: AbortSignal) => Promise<string | Uint8Array>,
    ) => {
      // Nothing that the user does next calls it off.
      const save = () =>
        make(new AbortController().signal).then((it) => download(name, type, it), this.onError);
      return element(
        "div",
        { class: "choice" },
        button(label, save, { "data-closes": true }),
        paragraph(note, "aside"),
      );
    };
    this.#choices.replaceChildren(
      choice(
        "Annotated SGF",
        "The whole file, with verdicts, proofs and the review.",
        `${stem}-annotated.sgf`,
        SGF,
        (signal) =>
          engines.save.run(signal, async (api) =>
            api.annotate(draft ? await api.write(draft) : game.source.bytes),
          ),
      ),
      choice(
        "Diagram",
        "Each fight with its matrix and verdict, as SVG.",
        `${stem}.svg`,
        "image/svg+xml",
        (signal) => engines.save.run(signal, (api) => api.draw(setup, at)),
      ),
      choice(
        "Position as SGF",
        "The board as it stands, with the moves that you tried.",
        `${stem}-position.sgf`,
        SGF,
        (signal) => engines.records.run(signal, (api) => api.write(setup)),
      ),
    );
    const link =
      draft || problem
        ? { setup, tried: 0, isProblem: Boolean(problem) }
        : { setup: game.history(), tried: tried.length, dead, isProblem: false };
    [this.#link.value, this.#copied.textContent] = [linkTo(link), ""];
    this.node.showModal();
  }

  async #copy() {
    this.#link.select();
    try {
      await navigator.clipboard.writeText(this.#link.value);
      this.#copied.textContent = "Copied.";
    } catch {
      this.#copied.textContent = "The link is selected: copy it from there.";
    }
  }
}
