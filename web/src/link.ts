// A position in the fragment of an address, which a browser does not send to the host.

import type { Point } from "../components/types";
import type { Setup } from "./page";

const LONGEST_ROW = 25;
/** No stone is dead, as opposed to no choice. */
const NONE = "none";

export interface Link {
  setup: Setup;
  /** How many of its last moves were tried, and are not the record's. */
  tried: number;
  /** The user's choice of dead stones. */
  dead?: Point[];
  isProblem: boolean;
}

/** A run of empty points is written as its length. */
export function linkTo({ setup, tried, dead, isProblem }: Link) {
  const { board, to_play, rules, komi, handicap, goal, targets, moves } = setup;
  const fields = {
    board: board.join("-").replace(/\.+/g, (run) => String(run.length)),
    play: to_play,
    rules,
    komi: komi ? String(komi) : "",
    targets: targets.join("-"),
    moves: moves.join("-"),
    tried: tried ? String(tried) : "",
    handicap: handicap ? String(handicap) : "",
    goal: goal ?? "",
    dead: dead ? dead.join("-") || NONE : "",
    solve: isProblem ? "1" : "",
  };
  const fragment = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return new URL(`#${fragment}`, location.href).href;
}

export function fromLink(hash: string): Link | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("board")) return undefined;
  const list = (name: string) => fields.get(name)?.split("-") ?? [];
  // A run that is too long stays too long, and is refused with the board.
  const expand = (row: string) =>
    row.replace(/\d+/g, (run) => ".".repeat(Math.min(Number(run), LONGEST_ROW + 1)));
  const komi = Number(fields.get("komi"));
  const count = (name: string) => Math.max(0, Number.parseInt(fields.get(name) ?? "") || 0);
  const setup: Setup = {
    board: list("board").map(expand),
    to_play: fields.get("play") === "white" ? "white" : "black",
    rules: fields.get("rules") ?? "japanese",
    komi: Number.isFinite(komi) ? komi : 0,
    handicap: count("handicap"),
    // A word that is no goal is refused with the position.
    goal: (fields.get("goal") ?? undefined) as Setup["goal"],
    targets: list("targets"),
    moves: list("moves"),
  };
  const dead = fields.has("dead") ? list("dead").filter((it) => it !== NONE) : undefined;
  return { setup, tried: count("tried"), dead, isProblem: fields.has("solve") };
}
