// Loads the module, and turns arguments and errors into what it takes and what a caller expects.

import { watched } from "./host.js";
import type { Input, Limits } from "./options.js";
import load, * as wasm from "./wasm/goseki.js";

export type ErrorKind =
  "record" | "position" | "option" | "problem" | "illegal-move" | "annotation" | "matrix";

/** Bad input. The module stays usable. */
export class GosekiError extends Error {
  override readonly name = "GosekiError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    /** The place in the record, from 1, where there is one. */
    readonly line?: number,
    readonly column?: number,
  ) {
    super(message);
  }
}

export type ModuleSource = WebAssembly.Module | BufferSource | Response | URL | string;

interface NodeProcess {
  getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): BufferSource };
}

function ownModule(): ModuleSource {
  const url = new URL("./wasm/goseki_bg.wasm", import.meta.url);
  // Node cannot fetch a file. An import of node:fs would trouble bundlers.
  const node = (globalThis as { process?: NodeProcess }).process;
  return url.protocol === "file:" && node ? node.getBuiltinModule("node:fs").readFileSync(url) : url;
}

let loading: Promise<unknown> | undefined;

/** Loads the module, from `source` if it is not beside the package's files. Every function calls this itself. */
export async function init(source?: ModuleSource): Promise<void> {
  loading ??= load({ module_or_path: source ?? ownModule() });
  try {
    await loading;
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** Runs `search` with the options as JSON. */
export function run<T>({ onProgress, ...options }: Limits, search: (options: string) => T): T {
  const json = JSON.stringify(options, (_, value: unknown) => value ?? undefined);
  return watched(onProgress, () => {
    try {
      return search(json);
    } catch (error) {
      if (typeof error !== "string") throw error;
      const [kind, message, line, column] = JSON.parse(error) as [
        ErrorKind,
        string,
        number | null,
        number | null,
      ];
      throw new GosekiError(kind, message, line ?? undefined, column ?? undefined);
    }
  });
}

/** The same with the input as bytes, once the module is there. */
export async function runOn<T>(
  input: Input,
  options: Limits,
  search: (bytes: Uint8Array, options: string) => T,
): Promise<T> {
  await init();
  const [bytes, implied] = bytesOf(input);
  return run({ ...options, ...implied }, (json) => search(bytes, json));
}

/** The result of a function of the module, as `json`, `text` or `svg`. */
export async function call(name: string, input: Input, options: Limits, form: string): Promise<string> {
  const result = await runOn(input, options, (bytes, json) => wasm.call(name, bytes, json, form));
  if (result === undefined) throw new GosekiError("option", `${name} has no ${form}`);
  return result;
}

export const callJson = async <T>(name: string, input: Input, options: Limits = {}): Promise<T> =>
  JSON.parse(await call(name, input, options, "json")) as T;

function bytesOf(input: Input): [Uint8Array, object] {
  const encoder = new TextEncoder();
  // Text is decoded already, whatever its CA says.
  if (typeof input === "string") return [encoder.encode(input), { encoding: "utf-8" }];
  if (Array.isArray(input)) return [encoder.encode(input.join("/")), { rows: true }];
  if (ArrayBuffer.isView(input)) return [input, {}];
  if (input instanceof ArrayBuffer) return [new Uint8Array(input), {}];
  throw new TypeError("give a record as a string or as bytes, or a board as an array of rows");
}
