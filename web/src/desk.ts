// Keeps what is open on this device, so that a reload brings it back.

import { delMany, get, keys, set } from "idb-keyval";
import { archiveOf } from "./archive";
import { Game, type Work } from "./game";
import type { ModeName } from "./modes/mode";
import type { Setup } from "./page";

export interface Desk {
  /** The open game first, and then those to go back to. */
  games: Game[];
  tab: ModeName;
  /** The board under Edit, if it has been changed. */
  draft?: Setup;
  /** The check boxes and text fields, by their names. */
  controls: Record<string, boolean | string>;
}

/** The files are large, so they are stored apart, and once. The rest is written as the page goes. */
type Stored = Omit<Desk, "games"> & {
  games: { name: string; file: number; member?: number; game: number; variation: number[]; work: Work }[];
};

const KEY = "goseki-desk-1";
/** Another tab may still need a file, so the latest few are kept. */
const KEPT_FILES = 20;
/** Each file's key, which is the time at which it was stored. */
const files = new WeakMap<Kept, number>();
let latest = 0;

type Kept = Uint8Array | File;
const keptOf = ({ archive, source }: Game): Kept => archive?.file ?? source.bytes;

/** Stores the file of a game, and drops old ones that are not `inUse`. */
export async function keepFile(game: Game, inUse: Game[]) {
  const kept = keptOf(game);
  if (files.has(kept)) return;
  latest = Math.max(latest + 1, Date.now());
  files.set(kept, latest);
  await set(latest, kept);
  const used = inUse.map((it) => files.get(keptOf(it)));
  await delMany((await keys<number>()).slice(0, -KEPT_FILES).filter((key) => !used.includes(key)));
}

/** A tab gets its own desk back, and a new tab the one that was left last. */
export function store({ games, ...rest }: Desk) {
  const stored: Stored = {
    ...rest,
    games: games.map((it) => {
      const {
        name,
        source: { game, variation },
        archive,
        work,
      } = it;
      return { name, file: files.get(keptOf(it)) ?? 0, member: archive?.at, game, variation, work };
    }),
  };
  for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(stored));
}

export async function restore(signal: AbortSignal): Promise<Desk | undefined> {
  const text = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  if (!text) return undefined;
  const stored = JSON.parse(text) as Stored;
  const open = async ({ name, file, member = 0, work, game, variation }: Stored["games"][number]) => {
    const [kept, line] = [await get<Kept>(file), { game, variation }];
    if (!kept) throw new Error(`“${name}” is no longer kept on this device`);
    const opened =
      kept instanceof File
        ? await Game.ofMember(signal, await archiveOf(kept), member, line)
        : await Game.open(signal, name, kept, line);
    files.set(keptOf(opened), file);
    return Object.assign(opened, { work });
  };
  return { ...stored, games: await Promise.all(stored.games.map(open)) };
}
