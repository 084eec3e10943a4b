// Plays a problem by its author's tree. The solver has the moves off the tree, and overrules the author only with a proof.

import type { Check } from "goseki";
import { moveOf } from "../components/frames.js";
import type { Move } from "../components/types";
import { moveName } from "../components/words.js";
import type { Oracle, Place, Verdict } from "./oracle";
import type { TreeStep } from "./page";

/** No line of a tree is this long, unless it goes round through a transposition. */
const LONGEST_LINE = 80;

const movesOf = ({ setup }: Place) => setup.moves.flatMap((token) => moveOf(token)?.move ?? []);

/** A guess never calls a move wrong. Nor does a proof about other stones than the author's. */
function sparing(verdict: Verdict, played: string, isSure: boolean): Verdict {
  if (verdict.right !== false || (verdict.standing === "proved" && isSure)) return verdict;
  const text = `${played} could not be proved right or wrong. Try another move.`;
  return { text, tone: "unknown", standing: "unknown", right: null, line: [] };
}

export class Author implements Oracle {
  /** `audit` is that of `seki check`. With no `steps`, the solver has every move. */
  constructor(
    private readonly steps: TreeStep[],
    private readonly audit: Check["tree"] | undefined,
    private readonly solver: Oracle,
  ) {}

  async judge(signal: AbortSignal, place: Place, move: Move): Promise<Verdict> {
    const [moves, played] = [[...movesOf(place), move], moveName({ side: place.side, move })];
    const step = this.#stepAfter(moves);
    const error = this.audit?.findings.find((it) => it.error && it.moves.join() === moves.join());
    if (step && step.right !== null && !error) return this.#stated(step, played);
    const verdict = sparing(await this.solver.judge(signal, place, move), played, !this.audit?.misread);
    if (!step || step.right === null)
      return this.steps.length > 0 && !step
        ? { ...verdict, text: `${verdict.text} The author's tree does not have it.` }
        : verdict;
    if (verdict.standing !== "proved" || verdict.right === step.right) return this.#stated(step, played);
    const mark = step.right ? "right" : "wrong";
    return {
      ...verdict,
      text: `The author has this move as ${mark}, but the solver proves otherwise. ${verdict.text}`,
    };
  }

  async best(signal: AbortSignal, place: Place, time?: number): Promise<Verdict> {
    const moves = movesOf(place);
    const [step, own] = [this.#stepAfter(moves), this.#stepAfter(moves.slice(0, -1))];
    const isOnRightLine = step && moves.length % 2 === 0 && (moves.length === 0 || own?.right);
    const line = isOnRightLine ? this.#lineAfter(step, true) : [];
    if (!line.length) return this.solver.best(signal, place, time);
    const text = `The author plays ${moveName({ side: place.side, move: line[0].move })}.`;
    return { text, tone: "good", standing: "stated", line: line.map((it) => it.move) };
  }

  marks = (signal: AbortSignal, place: Place) => this.solver.marks(signal, place);

  #stepAfter(moves: Move[]) {
    const next = (step: TreeStep | undefined, move: Move) =>
      step && this.#after(step).find((it) => it.move === move);
    return moves.reduce(next, this.steps.at(0));
  }

  #after = (step: TreeStep) => step.next.map((index) => this.steps[index]);

  /** The author's first line after a step. With `isRight` it keeps to right moves, and to replies that have one. */
  #lineAfter(step: TreeStep, isRight: boolean) {
    const line: TreeStep[] = [];
    const goesOn = (it: TreeStep) => it.right ?? this.#after(it).some(({ right }) => right);
    for (let last: TreeStep | undefined = step; line.length < LONGEST_LINE; line.push(last)) {
      const next: TreeStep[] = this.#after(last);
      last = isRight ? (next.find(goesOn) ?? (last.right ? next.at(0) : undefined)) : next.at(0);
      if (!last) break;
    }
    return line;
  }

  #stated(step: TreeStep, played: string): Verdict {
    const [right, line] = [Boolean(step.right), this.#lineAfter(step, Boolean(step.right))];
    const told = right ? line.slice(0, 1) : line;
    const comments = [step, ...told].map(({ comment }) => comment.trim()).filter(Boolean);
    return {
      text: `${played} is ${right ? "right" : "wrong"}, by the author's tree.`,
      comment: comments.join("\n"),
      tone: right ? "good" : "bad",
      standing: "stated",
      right,
      isEnd: line.length < (right ? 2 : 1),
      line: line.map((it) => it.move),
    };
  }
}
