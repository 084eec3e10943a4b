// The open record, and all that the user has done with it. Every tab reads and changes this.

import type { Goal } from "goseki";
import { moveOf, positionsOf, stonesAfter, tokenOf, toPlayAfter } from "../components/frames.js";
import type { Frame, Move, Point, Stones } from "../components/types";
import type { Archive } from "./archive";
import { engines } from "./engine";
import type { Reading, Setup, Source } from "./page";
import { rowsOf } from "./rows";

/** It is plain data, so that it can be stored. */
export interface Work {
  /** The move of the record at which the user stands. */
  move: number;
  /** The moves that were tried from there. */
  tried: Frame[];
  /** The stones marked as at stake. */
  targets: Point[];
  goal?: Goal;
  /** The learner's own moves in the problem that is set after this move. */
  attempt?: { move: number; played: Move[] };
  /** These three are the user's, in place of the record's and the solver's. */
  rules?: string;
  komi?: number;
  dead?: Point[];
}

/** Whether a frame is a move that puts no other stone on the board. */
const isPlainMove = (frame: Frame) =>
  Boolean(moveOf(frame)) &&
  frame
    .split(" ")
    .slice(1)
    .every((token) => token.startsWith("."));

export class Game {
  readonly positions: Stones[];
  work: Work;
  /** The records that came with its file, and its place among them. */
  archive?: Archive & { at: number };

  private constructor(
    readonly name: string,
    readonly source: Source,
    /** Of every game in the file; null for one that cannot be read. */
    private readonly titles: (string | null)[],
    readonly reading: Reading,
  ) {
    this.positions = positionsOf(reading);
    this.work = { move: reading.is_problem ? 0 : this.last, tried: [], targets: [] };
  }

  /** One line of a file, or else its first game that can be read. */
  static async open(
    signal: AbortSignal,
    name: string,
    content: Uint8Array | string,
    line?: Omit<Source, "bytes">,
  ) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const titles = await engines.records.run(signal, (api) => api.titles(bytes));
    const first = titles.findIndex((title) => title !== null);
    return Game.#read(signal, name, { game: Math.max(0, first) + 1, variation: [], ...line, bytes }, titles);
  }

  static async ofMember(signal: AbortSignal, archive: Archive, at: number, line?: Omit<Source, "bytes">) {
    const { name, content } = archive.members[at];
    const game = await Game.open(signal, name.replace(/.*\//, ""), content(), line);
    return Object.assign(game, { archive: { ...archive, at } });
  }

  static async #read(signal: AbortSignal, name: string, source: Source, titles: Game["titles"]) {
    return new Game(name, source, titles, await engines.records.run(signal, (api) => api.read(source)));
  }

  /** The last so many of its moves are taken as `tried`, and the others as the record's. */
  static async ofSetup(signal: AbortSignal, name: string, setup: Setup, tried = 0) {
    const move = Math.max(0, setup.moves.length - tried);
    const [record, frames] = await engines.records.run(signal, (api) =>
      Promise.all([api.write({ ...setup, moves: setup.moves.slice(0, move) }), api.frames(setup)]),
    );
    const game = await Game.open(signal, name, record);
    game.work = { move, tried: frames.slice(move), targets: setup.targets, goal: setup.goal };
    return game;
  }

  /** Another game or line of the same file. Another line keeps the rules and the komi. */
  async other(signal: AbortSignal, number: number, variation: number[] = []) {
    const game = await Game.#read(
      signal,
      this.name,
      { ...this.source, game: number, variation },
      this.titles,
    );
    game.archive = this.archive;
    if (number === this.source.game) [game.work.rules, game.work.komi] = [this.work.rules, this.work.komi];
    return game;
  }

  /** The games of the file, as a menu lists them. */
  get menu() {
    return this.titles.map((title, index) => `${index + 1}. ${title ?? "(cannot be read)"}`);
  }

  get last() {
    return this.reading.frames.length - 1;
  }

  get move() {
    return this.work.move;
  }

  /** Goes to a move of the record, and leaves behind what was done at another. */
  goTo(move: number) {
    if (move !== this.move) this.work = { ...this.work, move, targets: [], goal: undefined, dead: undefined };
    this.try([]);
  }

  /** Takes these for the moves that were tried. The dead stones were chosen for the board as it was. */
  try(tried: Frame[]) {
    const isSame = tried.join() === this.work.tried.join();
    this.work = { ...this.work, tried, dead: isSame ? this.work.dead : undefined };
  }

  /** The stones of the record, without the moves that were tried. */
  get stones() {
    return this.positions[this.move];
  }

  get stonesInView() {
    return this.work.tried.reduce(stonesAfter, this.stones);
  }

  /** A position of the record, with no move tried. */
  setup(move = this.move): Setup {
    const { reading, work } = this;
    const stones = this.positions[move];
    return {
      board: rowsOf(reading, stones),
      to_play: toPlayAfter(reading, move),
      rules: work.rules ?? reading.rules,
      komi: work.komi ?? reading.komi,
      targets: work.targets.filter((point) => stones.has(point)),
      moves: [],
    };
  }

  /** The board in view with the moves that led to it, which tell the prisoners. */
  history(): Setup {
    const frames = this.reading.frames.slice(0, this.move + 1);
    const start = Math.max(
      0,
      frames.findLastIndex((frame) => !isPlainMove(frame)),
    );
    const moves = [...frames.slice(start + 1), ...this.work.tried].map(tokenOf);
    return { ...this.setup(start), handicap: this.reading.handicap, targets: this.work.targets, moves };
  }
}
