// The workers, and work that is dropped when the user moves on.

import { proxy, type Remote, wrap } from "comlink";
import wasmUrl from "goseki/goseki.wasm?url";
import { element, fill } from "../components/dom.js";
import { capitalised } from "../components/words.js";
import type { Api } from "./worker";

/** Compiled once, so that a worker that was ended is soon replaced. Some hosts give it the wrong type. */
const module = fetch(wasmUrl).then(async (response) => {
  if (!response.ok) throw new Error(`the solver could not be fetched (${response.status})`);
  const isTyped = response.headers.get("Content-Type") === "application/wasm";
  return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
});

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

class Engine {
  #running?: Running;
  #calls = 0;
  #count = element("span");
  /** Shows how far a search has come. */
  readonly progress = element("div", { class: "progress", hidden: "" });

  /** `activity` names its searches. Without one its work is brief, and is left to finish when not wanted. */
  constructor(private readonly activity?: string) {
    const bar = element("progress", { "aria-label": activity });
    fill(this.progress, bar, element("span", {}, activity), this.#count);
  }

  get isBusy() {
    return this.#calls > 0;
  }

  /** Starts the worker ahead of need. */
  warm(): Running {
    if (this.#running) return this.#running;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const [remote, end] = [wrap<Api>(worker), new AbortController()];
    worker.addEventListener("error", () => this.stop(new Error("the solver could not be started")));
    const report = proxy((nodes: number) => this.#showProgress(nodes));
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
    if (this.activity) signal.addEventListener("abort", () => this.stop(), { signal: done.signal });
    this.#calls++;
    this.#showProgress(0);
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
      if (--this.#calls === 0) this.#showProgress(0);
    }
  }

  #showProgress(nodes: number) {
    this.progress.hidden = !this.isBusy;
    fill(this.#count, nodes > 0 && `${nodes.toLocaleString("en")} positions`);
  }
}

/** One worker for each kind of work, so that none waits for another or is cancelled with it. */
export const engines = {
  /** Reads and writes records, and plays moves. It never searches. */
  records: new Engine(),
  fights: new Engine("Reading the board"),
  play: new Engine("Thinking"),
  save: new Engine("Preparing the file"),
  matrix: new Engine("Solving the matrix"),
  review: new Engine("Reviewing"),
};

/** An error as a sentence, without advice on options that the app does not have. */
export function inWords(error: unknown) {
  const text = (error instanceof Error ? error.message : String(error))
    .replace(/[;.] [^;.]*(--[a-z]|`seki ).*|\.$/, "")
    .replace(/--(?=[a-z])|`/g, "");
  return `${capitalised(text)}.`;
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
