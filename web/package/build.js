// Builds the npm package into bindings/js/dist: the module, wasm-bindgen's glue, the types of the results,
// and the interface. With `--if-missing`, a package that is built already is left as it is.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE = "../../bindings/js";
const TARGET = "wasm32-unknown-unknown";
// The network needs vector instructions, and the search as much stack as a native thread has.
const FLAGS = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";

process.chdir(import.meta.dirname);
if (process.argv.includes("--if-missing") && existsSync(`${PACKAGE}/dist/wasm/goseki_bg.wasm`))
  process.exit();

// The package has no tools of its own. `npm ci` would delete those that a script of web's may be running on.
if (!existsSync("../node_modules/json-schema-to-typescript"))
  execSync("npm install --no-save --include=dev", { cwd: "..", stdio: "inherit" });
const { compile } = await import("json-schema-to-typescript");

const env = { ...process.env, CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: FLAGS };
/** @param {string[]} words */
const cargo = (...words) =>
  execFileSync("cargo", words, { env, stdio: ["ignore", "pipe", "inherit"] }).toString();

cargo("build", "--locked", "--package", "goseki-js", "--profile", "wasm", "--target", TARGET);
const folder = JSON.parse(cargo("metadata", "--no-deps", "--format-version", "1")).target_directory;
const module = join(folder, TARGET, "wasm", "goseki_js.wasm");
cargo("run", "--locked", "--package", "goseki-js-generate", "--", module, "lib/wasm");

// The generator makes a copy of a type for each reference that has a description beside it.
const apart = (_, it) =>
  it?.$ref && it.description ? { description: it.description, allOf: [{ $ref: it.$ref }] } : it;
const schema = JSON.parse(readFileSync("../../bindings/schema.json", "utf8"), apart);
writeFileSync("lib/results.ts", await compile(schema, "Results", { additionalProperties: false }));

rmSync(`${PACKAGE}/dist`, { recursive: true, force: true });
execFileSync(process.execPath, ["../node_modules/typescript/bin/tsc"], { stdio: "inherit" });
cpSync("lib/wasm", `${PACKAGE}/dist/wasm`, { recursive: true });
cpSync("../../LICENSE", `${PACKAGE}/LICENSE`);
