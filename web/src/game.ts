// The open record, and the move at which the user stands in it.

import { positionsOf, toPlayAfter } from "../components/frames.js";
import type { Stones } from "../components/types";
import { engines } from "./engine";
import type { Reading, Setup, Source } from "./page";
import { rowsOf } from "./rows";

export class Game {
  readonly positions: Stones[];
  move: number;

  private constructor(
    readonly name: string,
    readonly source: Source,
    /** Of every game in the file; null for one that cannot be read. */
    private readonly titles: (string | null)[],
    readonly reading: Reading,
  ) {
    this.positions = positionsOf(reading);
    this.move = reading.is_problem ? 0 : this.last;
  }

  /** The first game of a file that can be read. */
  static async open(signal: AbortSignal, name: string, content: Uint8Array | string) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const titles = await engines.records.run(signal, (api) => api.titles(bytes));
    const first = titles.findIndex((title) => title !== null);
    return Game.#read(signal, name, { bytes, game: Math.max(0, first) + 1, variation: [] }, titles);
  }

  static async #read(signal: AbortSignal, name: string, source: Source, titles: Game["titles"]) {
    return new Game(name, source, titles, await engines.records.run(signal, (api) => api.read(source)));
  }

  static async ofSetup(signal: AbortSignal, name: string, setup: Setup) {
    const game = await Game.open(signal, name, await engines.records.run(signal, (api) => api.write(setup)));
    game.move = game.last;
    return game;
  }

  /** Another game or line of the same file. */
  other(signal: AbortSignal, game: number, variation: number[] = []) {
    return Game.#read(signal, this.name, { ...this.source, game, variation }, this.titles);
  }

  /** The games of the file, as a menu lists them. */
  get menu() {
    return this.titles.map((title, index) => `${index + 1}. ${title ?? "(cannot be read)"}`);
  }

  get last() {
    return this.reading.frames.length - 1;
  }

  get stones() {
    return this.positions[this.move];
  }

  setup(move = this.move): Setup {
    const { reading } = this;
    const board = rowsOf(reading, this.positions[move]);
    return {
      board,
      to_play: toPlayAfter(reading, move),
      rules: reading.rules,
      komi: reading.komi,
      targets: [],
      moves: [],
    };
  }
}
