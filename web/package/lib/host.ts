// What a search asks of JavaScript: the time, and whether to go on.

/** Gets the nodes searched so far. `false` ends the search, as if its budget had run out. */
export type OnProgress = (nodes: number) => unknown;

let listener: OnProgress | undefined;
let failure: { error: unknown } | undefined;

export const now = (): number => performance.now();

/** An exception must not pass through the module, whose stack would be left as it was. */
export function progress(nodes: number): boolean {
  try {
    return listener?.(nodes) !== false;
  } catch (error) {
    failure = { error };
    return false;
  }
}

/** Runs a search with a listener, and throws what that threw. */
export function watched<T>(onProgress: OnProgress | undefined, search: () => T): T {
  const outer = listener;
  listener = onProgress;
  try {
    const result = search();
    if (failure) throw failure.error;
    return result;
  } finally {
    [listener, failure] = [outer, undefined];
  }
}
