// A position in the fragment of an address, which a browser does not send to the host.

import type { Setup } from "./page";

const LONGEST_ROW = 25;

/** A run of empty points is written as its length. */
export function linkTo({ board, to_play, rules, komi, targets, moves }: Setup, isProblem: boolean) {
  const fields = {
    board: board.join("-").replace(/\.+/g, (run) => String(run.length)),
    play: to_play,
    rules,
    komi: komi ? String(komi) : "",
    targets: targets.join("-"),
    moves: moves.join("-"),
    solve: isProblem ? "1" : "",
  };
  const fragment = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return new URL(`#${fragment}`, location.href).href;
}

export function fromLink(hash: string): { setup: Setup; isProblem: boolean } | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("board")) return undefined;
  const list = (name: string) => fields.get(name)?.split("-") ?? [];
  // A run that is too long stays too long, and is refused with the board.
  const expand = (row: string) =>
    row.replace(/\d+/g, (run) => ".".repeat(Math.min(Number(run), LONGEST_ROW + 1)));
  const komi = Number(fields.get("komi"));
  const setup: Setup = {
    board: list("board").map(expand),
    to_play: fields.get("play") === "white" ? "white" : "black",
    rules: fields.get("rules") ?? "japanese",
    komi: Number.isFinite(komi) ? komi : 0,
    targets: list("targets"),
    moves: list("moves"),
  };
  return { setup, isProblem: fields.has("solve") };
}
