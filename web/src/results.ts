// How the solver's results look.

import type { Judgement } from "goseki";
import { marking } from "../components/scene.js";
import type { Mark, Point, Side, Standing, Tone } from "../components/types";
import type { Group } from "./page";

type Result = Pick<Judgement, "outcome" | "winner" | "proved"> & Partial<Pick<Judgement, "right">>;

export function standingOf({ outcome, proved }: Result): Exclude<Standing, "stated"> {
  return outcome === "unknown" ? "unknown" : proved ? "proved" : "likely";
}

/** What a result is for a side. */
function toneFor(side: Side, { outcome, winner, right }: Result): Tone {
  if (outcome === "unknown") return "unknown";
  if (outcome === "ko") return "ko";
  if (right === false) return "bad";
  return winner ? (winner === side ? "good" : "bad") : "even";
}

/** A result, with how it looks to a side. */
export function seenBy<T extends Result>(side: Side, result: T) {
  return { ...result, tone: toneFor(side, result), standing: standingOf(result) };
}

export const MARKS_LEGEND =
  "✓ wins, = seki or both live, K ko, × loses, ? unknown. A dashed sign is likely, not proved.";

export const STATUS_NAMES = { alive: "Alive", dead: "Dead", seki: "Seki", unsettled: "Unsettled" };
export const STATUS_TONES = { alive: "good", dead: "bad", seki: "even", unsettled: "sharp" };
const STATUS_SIGNS: Record<Group["status"], Tone | undefined> = {
  alive: undefined,
  dead: "bad",
  seki: "even",
  unsettled: "unknown",
};

/** A sign on each stone that is not alive. */
export function statusMarks(groups: Group[]): [Point, Mark][] {
  return groups.flatMap(({ stones, status, proved }) => {
    const kind = STATUS_SIGNS[status];
    return kind ? marking(stones, { kind, name: status, isGuess: !proved }) : [];
  });
}

export const MAP_LEGEND =
  "× dead, = seki, ? unsettled; the other stones live. A dashed sign is likely, not proved.";
