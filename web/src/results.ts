// How the solver's results look.

import type { Judgement } from "goseki";
import type { Mark, Point, Side, Standing, Tone } from "../components/types";

export type Result = Pick<Judgement, "outcome" | "winner" | "proved">;

export function standingOf({ outcome, proved }: Result): Standing {
  return outcome === "unknown" ? "unknown" : proved ? "proved" : "likely";
}

/** What a result is for a side. */
export function toneFor(side: Side, { outcome, winner }: Result): Tone {
  if (outcome === "unknown") return "unknown";
  if (outcome === "ko") return "ko";
  return winner ? (winner === side ? "good" : "bad") : "even";
}

/** A sign on each point, for what comes of a side's move there. */
export function resultMarks(side: Side, judgements: Judgement[]) {
  const mark = (judged: Judgement): [Point, Mark] => {
    return [
      judged.move,
      { kind: toneFor(side, judged), name: judged.text, isGuess: standingOf(judged) === "likely" },
    ];
  };
  return new Map(judgements.map(mark));
}

export const MARKS_LEGEND =
  "✓ wins, = seki or both live, K ko, × loses, ? unknown. A dashed sign is likely, not proved.";
