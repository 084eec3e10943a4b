// What only the web app asks for. It is no part of the package's interface.

import { runOn } from "./native.js";
import type { Limits } from "./options.js";
import * as wasm from "./wasm/goseki.js";

/** web/src/page.ts has each request, with the type of its answer. */
export async function ask<T>(
  request: object,
  file: Uint8Array = new Uint8Array(),
  limits: Limits = {},
): Promise<T> {
  const answer = await runOn(file, limits, (bytes, json) =>
    wasm.answer_app(JSON.stringify(request), bytes, json),
  );
  return JSON.parse(answer) as T;
}
