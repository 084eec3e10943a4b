// How the solver's results look.

import type { Judgement } from "goseki";
import type { Side, Standing, Tone } from "../components/types";

type Result = Pick<Judgement, "outcome" | "winner" | "proved">;

export function standingOf({ outcome, proved }: Result): Standing {
  return outcome === "unknown" ? "unknown" : proved ? "proved" : "likely";
}

/** What a result is for a side. */
function toneFor(side: Side, { outcome, winner }: Result): Tone {
  if (outcome === "unknown") return "unknown";
  if (outcome === "ko") return "ko";
  return winner ? (winner === side ? "good" : "bad") : "even";
}

/** A result, with how it looks to a side. */
export function seenBy<T extends Result>(side: Side, result: T) {
  return { ...result, tone: toneFor(side, result), standing: standingOf(result) };
}

export const MARKS_LEGEND =
  "✓ wins, = seki or both live, K ko, × loses, ? unknown. A dashed sign is likely, not proved.";
