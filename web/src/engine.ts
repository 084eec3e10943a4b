// The workers, and work that is dropped when the user moves on.

import { proxy, type Remote, wrap } from "comlink";
import wasmUrl from "goseki/goseki.wasm?url";
import type { Api } from "./worker";

/** Compiled once, so that a worker that was ended is soon replaced. Some hosts give it the wrong type. */
const module = fetch(wasmUrl).then(async (response) => {
  if (!response.ok) throw new Error(`the solver could not be fetched (${response.status})`);
  const isTyped = response.headers.get("Content-Type") === "application/wasm";
  return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
});

/** Told the positions searched so far, and `undefined` when the work ends. */
export type OnProgress = (nodes: number | undefined) => void;

interface Running {
  worker: Worker;
  api: Promise<Remote<Api>>;
  /** Rejects the calls that the worker has not answered. */
  end: AbortController;
}

function rejection(signal: AbortSignal, until: AbortSignal) {
  return new Promise<never>((_, reject) =>
    signal.addEventListener("abort", () => reject(signal.reason), { signal: until }),
  );
}

export class Engine {
  #running?: Running;
  #calls = 0;

  /** Without `onProgress` its work is taken to be brief, and is left to finish when it is not wanted. */
  constructor(private readonly onProgress?: OnProgress) {}

  get isBusy() {
    return this.#calls > 0;
  }

  /** Starts the worker ahead of need. */
  warm(): Running {
    if (this.#running) return this.#running;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const [remote, end] = [wrap<Api>(worker), new AbortController()];
    worker.addEventListener("error", () => this.stop(new Error("the solver could not be started")));
    const report = proxy((nodes: number) => this.#calls > 0 && this.onProgress?.(nodes));
    const api = module.then((compiled) => remote.start(compiled, report)).then(() => remote);
    // Whoever asks for work is told of a failure.
    api.catch(() => undefined);
    return (this.#running = { worker, api, end });
  }

  /** Ends the worker, which gives its memory back. */
  stop(reason?: Error) {
    this.#running?.worker.terminate();
    this.#running?.end.abort(reason);
    this.#running = undefined;
  }

  /** Rejects as soon as `signal` aborts. */
  async run<T>(signal: AbortSignal, work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const [{ api, end }, done] = [this.warm(), new AbortController()];
    if (this.onProgress) signal.addEventListener("abort", () => this.stop(), { signal: done.signal });
    this.#calls++;
    this.onProgress?.(0);
    try {
      return await Promise.race([
        api.then(work),
        rejection(signal, done.signal),
        rejection(end.signal, done.signal),
      ]);
    } catch (error) {
      // After a trap the module's memory cannot be trusted.
      if (error instanceof Error && error.name === "RuntimeError") this.stop();
      throw error;
    } finally {
      done.abort();
      if (--this.#calls === 0) this.onProgress?.(undefined);
    }
  }
}

/** An error as a sentence, without advice on options that the app does not have. */
export function inWords(error: unknown) {
  const text = (error instanceof Error ? error.message : String(error)).replace(/; [^;]*(--|`).*|\.$/, "");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** Work of which only the latest matters: starting it again cancels what was under way. */
export class Task {
  #controller = new AbortController();

  constructor(private readonly onError: (error: unknown) => void) {}

  start(work: (signal: AbortSignal) => Promise<unknown>) {
    this.cancel();
    work(this.#controller.signal).catch((error: unknown) => {
      if (!(error instanceof DOMException && error.name === "AbortError")) this.onError(error);
    });
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}

/** Waits, so that a search does not start for each move that the slider passes. */
export async function pause(signal: AbortSignal, milliseconds: number) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
