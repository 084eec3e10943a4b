// The functions of @sabaki/deadstones, so that an app can switch by changing its import.

import { init, score } from "./index.js";
import { callJson } from "./native.js";

/** Rows from the top: 1 is black, -1 white and 0 empty. */
export type SignMap = readonly (readonly number[])[];
/** The column, and the row from the top. */
export type Vertex = [number, number];

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

const rowsOf = (board: SignMap): string[] =>
  board.map((row) => row.map((sign) => (sign > 0 ? "X" : sign < 0 ? "O" : ".")).join(""));

const vertexOf = (point: string, board: SignMap): Vertex => [
  COLUMNS.indexOf(point.charAt(0)),
  board.length - Number(point.slice(1)),
];

/** Loads the module from this address. A failure shows in the calls that wait for it. */
export function useFetch(url: string): void {
  init(url).catch(() => undefined);
}

/** The dead stones. They are proved where they can be, so the original's options are not needed. */
export const guess: (
  board: SignMap,
  options?: { finished?: boolean; iterations?: number },
) => Promise<Vertex[]> = async (board) =>
  (await score(rowsOf(board))).dead.map((point) => vertexOf(point, board));

/** The stones that are proved dead. */
export async function getFloatingStones(board: SignMap): Promise<Vertex[]> {
  const { groups } = await score(rowsOf(board));
  const dead = groups.filter((it) => it.status === "dead" && it.basis !== "playouts");
  return dead.flatMap((group) => group.stones.map((point) => vertexOf(point, board)));
}

/** Who owns each point in playouts, from 1 for Black to -1 for White. */
export const getProbabilityMap: (board: SignMap, iterations?: number) => Promise<number[][]> = async (
  board,
) => callJson("ownership", rowsOf(board));

/** The board with each point given to its likelier owner. */
export const playTillEnd: (board: SignMap, sign?: number) => Promise<number[][]> = async (board) =>
  (await getProbabilityMap(board)).map((row) => row.map(Math.sign));

export default { useFetch, guess, getFloatingStones, getProbabilityMap, playTillEnd };
