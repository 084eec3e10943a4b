// Where a line gets its answers: from an explorer, or from the reading of a fight.

import { moveOf, overlaps, tokenFor } from "../components/frames.js";
import type { Fight, Mark, Move, Play, Point, Side, Standing, Tone } from "../components/types";
import { engines } from "./engine";
import type { Setup } from "./page";
import { seenBy } from "./results";
import type { Moment, Question } from "./worker";

export interface Verdict {
  text: string;
  tone?: Tone;
  standing: Standing;
  /** Best play from there. */
  line: Move[];
  /** Of a move in a problem, if that is known. */
  right?: boolean | null;
  /** Whether the author's line ends with it, or with the reply to it. */
  isEnd?: boolean;
  /** What the author says of the move and its reply. */
  comment?: string;
}

/** A position of a line, and the side to move in it. */
export interface Place {
  setup: Setup;
  side: Side;
}

export interface Oracle {
  /** What comes of a move, with the line after it. */
  judge(signal: AbortSignal, place: Place, move: Move): Promise<Verdict>;
  /** `time` is in seconds, in place of the usual limit. */
  best(signal: AbortSignal, place: Place, time?: number): Promise<Verdict>;
  /** The result of each move. */
  marks(signal: AbortSignal, place: Place): Promise<Map<Point, Mark>>;
}

/** A card's answer, which is proved unless its tone is unknown. */
export function verdictOf({ text, tone, frames }: Play): Verdict {
  return {
    text,
    tone,
    standing: "proved",
    line: frames.slice(1).flatMap((frame) => moveOf(frame)?.move ?? []),
  };
}

let questions = 0;

export class ExplorerOracle implements Oracle {
  #key = String(++questions);
  /** How many moves of the line were played before the question was put. */
  readonly from: number;

  /** `time` is in seconds. Without it, each search gets its usual count of nodes. */
  constructor(
    private readonly question: Question,
    private readonly time?: number,
  ) {
    this.from = "moves" in question.position ? question.position.moves.length : 0;
  }

  /** Without a place, it is the answer at the question's own position. */
  answer(signal: AbortSignal, place?: Place, time?: number) {
    return engines.play.run(signal, (api) => api.answer(this.#moment(place, time)));
  }

  async judge(signal: AbortSignal, place: Place, move: Move): Promise<Verdict> {
    return seenBy(place.side, await engines.play.run(signal, (api) => api.judge(this.#moment(place), move)));
  }

  async best(signal: AbortSignal, place: Place, time?: number): Promise<Verdict> {
    return seenBy(place.side, await this.answer(signal, place, time));
  }

  async marks(signal: AbortSignal, place: Place) {
    const marks = new Map<Point, Mark>();
    for (const judged of await engines.play.run(signal, (api) => api.moves(this.#moment(place)))) {
      const { move, tone, text, standing } = seenBy(place.side, judged);
      marks.set(move, { kind: tone, name: text, isGuess: standing === "likely" });
    }
    return marks;
  }

  #moment(place?: Place, time = this.time): Moment {
    return {
      key: this.#key,
      question: this.question,
      moves: place?.setup.moves.slice(this.from) ?? [],
      toPlay: place?.side,
      time,
    };
  }
}

/**
 * Answers from the fight's card, which is read after each move anyway and knows the paper's game.
 * The explorer answers what the card cannot, and what it proves sooner.
 */
export class FightOracle implements Oracle {
  constructor(
    private readonly area: Point[],
    private readonly explorer: ExplorerOracle,
    private readonly read: (setup: Setup) => Promise<Fight[]> | Fight[],
  ) {}

  async judge(signal: AbortSignal, place: Place, move: Move) {
    const fromCard = (fights: Fight[]) => {
      const play = this.#answers(fights, place.side).get(move);
      return play && verdictOf(play);
    };
    const reading = this.read(place.setup);
    if (Array.isArray(reading)) return fromCard(reading) ?? this.explorer.judge(signal, place, move);
    const settled = new AbortController();
    const [explored, read] = [
      this.explorer.judge(AbortSignal.any([signal, settled.signal]), place, move),
      reading.then(fromCard),
    ];
    try {
      return await Promise.any([
        read.then((verdict) => verdict ?? explored),
        explored.then(async (verdict) =>
          verdict.standing === "proved" ? verdict : ((await read) ?? verdict),
        ),
      ]);
    } catch {
      return await explored;
    } finally {
      settled.abort();
    }
  }

  async best(signal: AbortSignal, place: Place, time?: number): Promise<Verdict> {
    const fight = this.#fight(await this.read(place.setup));
    signal.throwIfAborted();
    if (!fight || !Object.keys(fight.answers).length) return this.explorer.best(signal, place, time);
    return { text: fight.first[place.side], standing: "proved", line: fight.best[place.side] };
  }

  async marks(signal: AbortSignal, place: Place) {
    const answers = this.#answers(await this.read(place.setup), place.side);
    signal.throwIfAborted();
    if (!answers.size) return this.explorer.marks(signal, place);
    return new Map<Point, Mark>(
      [...answers].map(([point, { tone, text }]) => [point, { kind: tone, name: text }]),
    );
  }

  #fight(fights: Fight[]) {
    return fights.find((fight) => fight.standing === "proved" && overlaps(fight.area, this.area));
  }

  #answers(fights: Fight[], side: Side) {
    const fight = this.#fight(fights);
    const answer = (point: Point): [Point, Play][] => {
      const play = fight?.answers[tokenFor(side, point)];
      return play && play.tone !== "unknown" ? [[point, play]] : [];
    };
    return new Map(fight?.area.flatMap(answer));
  }
}
