// Builds dist/: the module, wasm-bindgen's glue, the types of the results, and the interface.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "json-schema-to-typescript";

const TARGET = "wasm32-unknown-unknown";
// The network needs vector instructions, and the search as much stack as a native thread has.
const FLAGS = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";

process.chdir(import.meta.dirname);
const env = { ...process.env, CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: FLAGS };
/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", words, { env, stdio: ["ignore", "pipe", "inherit"] }).toString();

cargo("build", "--locked", "--package", "goseki-js", "--profile", "wasm", "--target", TARGET);
const folder = JSON.parse(cargo("metadata", "--no-deps", "--format-version", "1")).target_directory;
cargo("run", "--locked", "--package", "goseki-js-generate", "--", join(folder, TARGET, "wasm", "goseki_js.wasm"), "lib/wasm");

// The generator makes a copy of a type for each reference that has a description beside it.
const apart = (_, it) => (it?.$ref && it.description ? { description: it.description, allOf: [{ $ref: it.$ref }] } : it);
const schema = JSON.parse(readFileSync("../schema.json", "utf8"), apart);
writeFileSync("lib/results.ts", await compile(schema, "Results", { additionalProperties: false }));

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
cpSync("lib/wasm", "dist/wasm", { recursive: true });
cpSync("../../LICENSE", "LICENSE");
