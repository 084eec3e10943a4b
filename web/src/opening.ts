// The ways to open a record: a drop, a paste, the file picker, an example and an empty board.

import { button, element, paragraph, tools } from "../components/dom.js";
import { type Archive, archiveOf } from "./archive";
import { dialog } from "./controls";
import { inWords } from "./engine";
import { type Example, GAMES, KINDS } from "./examples";
import { Game } from "./game";
import type { Host, ModeName } from "./modes/mode";

const SIZES = [9, 13, 19];

function openNamed(host: Host, name: string, make: (signal: AbortSignal) => Promise<Game>, mode?: ModeName) {
  host.open(async (signal) => {
    try {
      return await make(signal);
    } catch (error) {
      throw signal.aborted ? error : new Error(`“${name}” could not be opened. ${inWords(error)}`);
    }
  }, mode);
}

function openWritten(host: Host, name: string, text: string, mode?: ModeName) {
  openNamed(host, name, (signal) => Game.open(signal, name, text), mode);
}

export function openMember(host: Host, archive: Archive, at: number) {
  openNamed(host, archive.members[at].name, (signal) => Game.ofMember(signal, archive, at));
}

export const openExample = (host: Host, { name, text, mode }: Example) => openWritten(host, name, text, mode);

/** Of an archive, it opens the first record that can be read. */
function openFile(host: Host, file: File) {
  openNamed(host, file.name, async (signal) => {
    const archive = await archiveOf(file);
    for (let at = 0; ; at++) {
      try {
        return await Game.ofMember(signal, archive, at);
      } catch (error) {
        if (signal.aborted || at + 1 === archive.members.length) throw error;
      }
    }
  });
}

function openText(host: Host, text: string) {
  // The text is decoded already, whatever encoding it names, and a byte order mark says so.
  openWritten(host, "Pasted record", `\uFEFF${text}`);
}

function openTransfer(host: Host, data: DataTransfer | null) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  if (file) openFile(host, file);
  else if (text?.trim()) openText(host, text);
}

/** Listens for drops and pastes, and gives the dialog for the rest. */
export function openDialog(host: Host) {
  const picker = element("input", { type: "file", hidden: "" });
  const text = element("textarea", {
    rows: 3,
    "aria-label": "A record or a diagram",
    placeholder: "Or paste a record or a diagram here",
  });
  const choice = (name: string, open: () => void) => button(name, open, { "data-closes": true });
  const examples = (list: Example[]) =>
    tools(list.map((example) => choice(example.name, () => openExample(host, example))));
  const empty = (size: number) =>
    choice(`${size}×${size}`, () => openWritten(host, "New position", `(;SZ[${size}])`, "Edit"));
  const node = dialog(
    "Open",
    tools(
      button("Choose a file…", () => picker.click(), { class: "primary" }),
      picker,
    ),
    paragraph(
      "SGF, GIB, NGF, UGF, a text diagram, or a zip or tar file of records. You can also drop or paste one anywhere on the page. It stays on this device.",
      "aside",
    ),
    text,
    tools(choice("Open this text", () => openText(host, text.value))),
    element("h3", {}, "An empty board"),
    tools(SIZES.map(empty)),
    element("h3", {}, "Examples"),
    examples(GAMES),
    element("h3", {}, "Kinds of seki and of repetition"),
    examples(KINDS),
  );
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) openFile(host, file);
    // Otherwise choosing the same file again would be no change.
    picker.value = "";
    node.close();
  });
  const showDrop = (isOver: boolean) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showDrop(true);
  });
  addEventListener("dragleave", () => showDrop(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showDrop(false);
    node.close();
    openTransfer(host, event.dataTransfer);
  });
  addEventListener("paste", (event) => {
    if (
      event.target instanceof Element &&
      event.target.matches("input:not([type=range], [type=checkbox]), textarea")
    )
      return;
    node.close();
    openTransfer(host, event.clipboardData);
  });
  return node;
}
