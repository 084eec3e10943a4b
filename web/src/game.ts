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
    readonly titles: (string | null)[],
    readonly reading: Reading,
  ) {
    this.positions = positionsOf(reading);
    this.move = reading.is_problem ? 0 : this.last;
  }

  /** The first game of a file that can be read. */
  static async open(signal: AbortSignal, name: string, content: Uint8Array | string) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const titles = await engines.records.run(signal, (api) => api.titles(bytes));
    const game =
      1 +
      Math.max(
        0,
        titles.findIndex((title) => title !== null),
      );
    const source = { bytes, game, variation: [] };
    return new Game(name, source, titles, await engines.records.run(signal, (api) => api.read(source)));
  }

  static async ofSetup(signal: AbortSignal, name: string, setup: Setup) {
    const game = await Game.open(signal, name, await engines.records.run(signal, (api) => api.write(setup)));
    game.move = game.last;
    return game;
  }

  /** Another game or line of the same file. */
  async other(signal: AbortSignal, game: number, variation: number[] = []) {
    const source = { bytes: this.source.bytes, game, variation };
    return new Game(
      this.name,
      source,
      this.titles,
      await engines.records.run(signal, (api) => api.read(source)),
    );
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
