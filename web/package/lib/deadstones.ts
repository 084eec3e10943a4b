// The functions of @sabaki/deadstones, so that an app can switch by changing its import.

import { init, score } from "./index.js";
import { callJson } from "./native.js";

/** Rows from the top: 1 is black, -1 white and 0 empty. */
export type SignMap = readonly ArrayLike<number>[];
/** The column, and the row from the top. */
export type Vertex = [number, number];

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

const rowsOf = (board: SignMap): string[] =>
  board.map((row) => Array.from(row, (sign) => (sign > 0 ? "X" : sign < 0 ? "O" : ".")).join(""));

const vertexOf = (point: string, board: SignMap): Vertex => [
  COLUMNS.indexOf(point.charAt(0)),
  board.length - Number(point.slice(1)),
];

let spareAddress: string | undefined;

/**
 * Names an address to load the module from if it is not beside the package's files. As in the original it is
 * only a fallback, so a call that still names the original's module does no harm.
 */
export function useFetch(url: string): typeof api {
  spareAddress = url;
  return api;
}

const ready = (): Promise<void> =>
  init().catch((error: unknown) => {
    if (spareAddress === undefined) throw error;
    return init(spareAddress);
  });

const signAt = (board: SignMap, [x, y]: Vertex): number => Math.sign(board[y]?.[x] ?? NaN);

/** These points, and those that can be reached from them over points with one of these signs. */
function reach(board: SignMap, from: Vertex[], signs: number[]): Vertex[] {
  const reached = new Map(from.map((vertex) => [String(vertex), vertex]));
  for (const [x, y] of reached.values()) {
    for (const next of [
      [x - 1, y],
      [x + 1, y],
      [x, y - 1],
      [x, y + 1],
    ] satisfies Vertex[]) {
      if (signs.includes(signAt(board, next))) reached.set(String(next), next);
    }
  }
  return [...reached.values()];
}

/** The dead stones, and those that float: see `getFloatingStones`. */
async function judge(board: SignMap): Promise<{ dead: Vertex[]; floating: Vertex[] }> {
  if (!board[0]?.length) return { dead: [], floating: [] };
  await ready();
  const { groups } = await score(rowsOf(board));
  const withStatus = (...wanted: string[]): Vertex[] =>
    groups
      .filter((it) => wanted.includes(it.status))
      .flatMap((it) => it.stones.map((point) => vertexOf(point, board)));
  const floating = [1, -1].flatMap((sign) => {
    const own = (stones: Vertex[]): Vertex[] => stones.filter((it) => signAt(board, it) === sign);
    const living = new Set(reach(board, own(withStatus("alive", "seki")), [0, sign]).map(String));
    const enemies = withStatus("alive").filter((it) => signAt(board, it) === -sign);
    const enemyArea = new Set(reach(board, enemies, [0, -sign]).map(String));
    const floats = (stone: Vertex): boolean => {
      const empty = reach(board, [stone], [0, sign]).filter((it) => signAt(board, it) === 0);
      const enclosed = empty.filter((it) => !enemyArea.has(String(it)));
      return enclosed.length <= 1 && enclosed.length < empty.length;
    };
    return own(withStatus("dead", "unsettled")).filter((it) => !living.has(String(it)) && floats(it));
  });
  return { dead: withStatus("dead"), floating };
}

/** The dead stones. In a finished game those that float are dead too, even if they might still be made to live. */
export async function guess(
  board: SignMap,
  options?: { finished?: boolean; iterations?: number },
): Promise<Vertex[]> {
  const { dead, floating } = await judge(board);
  const all = options?.finished ? [...dead, ...floating] : dead;
  return [...new Map(all.map((vertex) => [String(vertex), vertex])).values()];
}

/** The stones inside the enemy's territory that do not live, and enclose one point at most. */
export const getFloatingStones = async (board: SignMap): Promise<Vertex[]> => (await judge(board)).floating;

/** Who owns each point in playouts, from 1 for Black to -1 for White. */
export const getProbabilityMap: (board: SignMap, iterations?: number) => Promise<number[][]> = async (
  board,
) => {
  await ready();
  return callJson("ownership", rowsOf(board));
};

/** The board with each point given to its likelier owner. */
export const playTillEnd: (board: SignMap, sign?: number) => Promise<number[][]> = async (board) =>
  (await getProbabilityMap(board)).map((row) => row.map(Math.sign));

const api = { useFetch, guess, getFloatingStones, getProbabilityMap, playTillEnd };
export default api;
