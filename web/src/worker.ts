// Runs the solver away from the page. A search cannot be interrupted, so it is ended with its worker.

import { expose } from "comlink";
import * as goseki from "goseki";
import { moveOf, opponent } from "../components/frames.js";
import type { Point, Side } from "../components/types";
import * as page from "./page";
import type { Setup, Source } from "./page";
import { stonesOfRows } from "./rows";

/** A problem to play out. With no targets, they are inferred. */
export interface Question {
  position: Setup | (Source & { move?: number });
  rules: string;
  goal?: goseki.Goal;
  targets?: Point[];
  area?: Point[];
}

/** A moment in playing it out. */
export interface Moment {
  /** Tells questions apart, which spares comparing whole files. */
  key: string;
  question: Question;
  /** The moves since the question's position. */
  moves: string[];
  /** If it is not the side whose turn it is, that side passes. */
  toPlay?: Side;
  /** Seconds, in place of the usual count of nodes. */
  time?: number;
}

const PROGRESS_PERIOD = 100;

let report: (nodes: number) => void;
let reported = 0;
/** It is kept between requests, since what one has proved the next gets at once. */
let open: { key: string; explorer: goseki.Explorer; start: goseki.Answer } | undefined;

function limits(time?: number): goseki.Limits {
  const onProgress = (nodes: number) => {
    if (performance.now() - reported < PROGRESS_PERIOD) return;
    reported = performance.now();
    report(nodes);
  };
  return { time, onProgress };
}

async function explorerAt({ key, question, moves, toPlay, time }: Moment) {
  if (open?.key !== key) {
    open?.explorer.free();
    open = undefined;
    const { position, rules, goal, targets, area } = question;
    const [input, pick] = await inputOf(position);
    const explorer = await goseki.Explorer.open(input, {
      ...pick,
      rules,
      goal,
      targets,
      area,
      ...limits(time),
    });
    open = { key, explorer, start: explorer.answer({ nodes: 1 }) };
  }
  const { explorer, start } = open;
  while (explorer.undo());
  let turn = start.to_play;
  for (const played of moves.flatMap((token) => moveOf(token) ?? [])) {
    explorer.play(played.move, played.side);
    turn = opponent(played.side);
  }
  if (toPlay && toPlay !== turn) explorer.play("pass");
  return { explorer, start };
}

/** A proof stops once stones are known to be dead. Where the move is punished, its line goes on to the capture. */
async function judge(at: Moment, move: string) {
  const { explorer, start } = await explorerAt(at);
  const judged = explorer.judge(move, limits(at.time));
  if (judged.outcome !== "kill" || judged.right !== false || !judged.proved) return judged;
  const line = judged.line.slice(0, judged.line.findLastIndex((it) => it !== "pass") + 1);
  for (const played of [move, ...line]) explorer.play(played);
  const { board, to_play } = explorer.answer({ nodes: 1 });
  const stones = stonesOfRows(start.board);
  const dead = start.targets.filter((point) => stones.get(point) !== judged.winner);
  const rest = await page.capture(
    { board, to_play, rules: at.question.rules, komi: 0, targets: [], moves: [] },
    dead,
    start.area,
  );
  return { ...judged, line: [...line, ...rest] };
}

async function inputOf(position: Question["position"]) {
  if ("board" in position) return [await page.write(position), { move: position.moves.length }] as const;
  const { bytes, game, variation, move } = position;
  return [bytes, { game, move, variation: variation.length ? variation : undefined }] as const;
}

const api = {
  async start(module: WebAssembly.Module, onProgress: (nodes: number) => void) {
    report = onProgress;
    await goseki.init(module);
  },
  ...page,
  // These search, so they report their progress.
  review: (source: Source, isGlimpse: boolean) => page.review(source, isGlimpse, limits()),
  fights: (setup: Setup, what: { at?: Point; lines: boolean }, time?: number) =>
    page.fights(setup, what, limits(time)),
  status: (setup: Setup, at?: Point, time?: number) => page.status(setup, at, limits(time)),
  async score(position: Question["position"], options: { rules?: string; komi?: number; dead?: Point[] }) {
    const [input, pick] = await inputOf(position);
    return goseki.score(input, { ...pick, ...options, ...limits() });
  },
  check: ({ bytes, game }: Source, rules: string, time: number) =>
    goseki.check(bytes, { game, rules, ...limits(time) }),
  answer: async (at: Moment) => (await explorerAt(at)).explorer.answer(limits(at.time)),
  judge,
  moves: async (at: Moment) => (await explorerAt(at)).explorer.moves(limits(at.time)),
  annotate: (record: Uint8Array | string) => goseki.annotate(record, { review: true, ...limits() }),
  draw: async (setup: Setup, at?: Point) =>
    goseki.draw(await page.write(setup), { at, ...limits(at ? 5 : undefined) }),
  solveMatrix: (matrix: string, time: number) => goseki.solveMatrix(matrix, limits(time)),
  matrixBoard: goseki.matrixBoard,
};

export type Api = typeof api;
expose(api);
