// Tests the built package. SEKI names the command to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import original from "@sabaki/deadstones";
import * as goseki from "goseki";
import deadstones from "goseki/deadstones";

const ROOT = resolve(import.meta.dirname, "../../..");
const read = (path) => readFileSync(resolve(ROOT, path));
const program = process.env.SEKI ?? resolve(ROOT, "target/release/seki");
const seki = (...words) => execFileSync(program, words, { cwd: ROOT }).toString();

const GAME = "examples/game.sgf";
const CORNER = ["......", "XXXXX.", "OOOOX.", "...OX.", "...OX."];
const OPEN = "(;SZ[19]AW[cc:hc][cd]AB[bf:if][jb:je]PL[B])";

test("results are the command's JSON, words and drawings", async () => {
  for (const of of ["analyze", "status", "review", "score", "check"]) {
    const file = of === "check" ? "examples/problems/faulty-tree.sgf" : GAME;
    assert.deepEqual(await goseki[of](read(file), { file }), JSON.parse(seki(of, file, "--json")));
    assert.equal(await goseki.explain(read(file), { of, file }), seki(of, file));
  }
  assert.equal(await goseki.draw(read(GAME), { file: GAME }), seki("analyze", GAME, "--svg", "-"));
  assert.deepEqual(
    await goseki.solveMatrix([
      [2, 1],
      [1, 1],
    ]),
    JSON.parse(seki("matrix", "solve", "21/11", "--json")),
  );
  assert.equal(await goseki.matrixBoard("2"), seki("matrix", "board", "2"));
});

test("text, bytes and rows are one game", async () => {
  const { board, fights } = await goseki.analyze(read(GAME));
  assert.equal(fights.length, 1);
  for (const input of [read(GAME).toString(), board])
    assert.deepEqual((await goseki.analyze(input)).fights, fights);
});

test("a record is annotated and stripped back", async () => {
  const annotated = await goseki.annotate(read(GAME));
  assert.equal(Buffer.from(annotated).toString(), seki("annotate", GAME));
  assert.deepEqual(Buffer.from(await goseki.strip(annotated)), read(GAME));
});

test("an explorer plays against the solver", async () => {
  const explorer = await goseki.Explorer.open(CORNER);
  assert.deepEqual(
    explorer
      .moves()
      .filter((it) => it.right)
      .map((it) => it.move),
    ["B2"],
  );
  explorer.play("A1");
  assert.equal(explorer.answer().outcome, "life");
  assert.throws(() => explorer.play("A1"), { kind: "illegal-move" });
  assert.deepEqual([explorer.undo(), explorer.undo()], [true, false]);
  explorer.free();
});

test("bad input throws, and the module stays usable", async () => {
  await assert.rejects(goseki.analyze("(;SZ[9]\n;B[pd])"), { name: "GosekiError", kind: "record", line: 2 });
  await assert.rejects(goseki.analyze(CORNER, { at: "Z99" }), { kind: "option" });
  await assert.rejects(goseki.analyze(7), TypeError);
  await assert.rejects(goseki.check(OPEN, { onProgress: () => assert.fail("ours") }), /ours/);
  assert.equal((await goseki.check(CORNER)).move, "B2");
});

test("a search ends by the clock, and when its listener says so", async () => {
  assert.ok((await goseki.check(OPEN, { time: 0.01 })).exhausted);
  const seen = [];
  assert.ok((await goseki.check(OPEN, { onProgress: (nodes) => seen.push(nodes) < 3 })).exhausted);
  assert.equal(seen.length, 3);
});

test("the adapter speaks in signs and vertices", async () => {
  const signs = (row) => [...row].map((it) => "O.X".indexOf(it) - 1);
  const board = ["..XO.", "XXXOO", "O.XO.", "XXXOO", "..XO."].map(signs);
  assert.deepEqual(await deadstones.guess(board, { finished: true }), [[0, 2]]);
  assert.deepEqual(await deadstones.getFloatingStones(board), [[0, 2]]);
  assert.deepEqual((await deadstones.getProbabilityMap(board, 30))[2], [1, 1, 1, -1, -1]);
  assert.deepEqual((await deadstones.playTillEnd(board, 1))[0], [1, 1, 1, -1, -1]);
});

test("Sabaki's calls give what the original gives", async () => {
  const signs = (row) => Int8Array.from(row, (it) => "O.X".indexOf(it) - 1);
  const open = "....XO...";
  const board = [open, open, ".O..XO...", open, open, open, "....XO.X.", open, open].map(signs);
  const plain = board.map((row) => [...row]);
  const sorted = async (vertices) => (await vertices).map(String).sort();
  assert.equal(deadstones.useFetch("./node_modules/@sabaki/deadstones/wasm/deadstones_bg.wasm"), deadstones);
  assert.deepEqual(await sorted(original.getFloatingStones(plain)), ["1,2", "7,6"]);
  for (const rows of [plain, board]) {
    assert.deepEqual(await sorted(deadstones.getFloatingStones(rows)), ["1,2", "7,6"]);
    assert.deepEqual(await sorted(deadstones.guess(rows, { finished: true, iterations: 100 })), [
      "1,2",
      "7,6",
    ]);
    const owners = await deadstones.getProbabilityMap(rows, 30);
    assert.deepEqual(owners[4].map(Math.sign), [1, 1, 1, 1, 1, -1, -1, -1, -1]);
  }
});

test("the original's address does no harm before the module is loaded", () => {
  const input = `import deadstones from "goseki/deadstones";
    deadstones.useFetch("./node_modules/@sabaki/deadstones/wasm/deadstones_bg.wasm");
    console.log(JSON.stringify(await deadstones.guess([[0, 1, 0]])));`;
  const output = execFileSync(process.execPath, ["--input-type=module"], { input, cwd: import.meta.dirname });
  assert.equal(output.toString(), "[]\n");
});

test("the module is at most 1.5 MB compressed", () => {
  assert.ok(gzipSync(read("bindings/js/dist/wasm/goseki_bg.wasm")).length <= 1_500_000);
});

test("the examples of the manual print what it says", () => {
  const examples = [
    ...read("docs/javascript.md")
      .toString()
      .matchAll(/```js\n([^`]*)```\s+```text\n([^`]*)```/g),
  ];
  assert.equal(examples.length, 2);
  for (const [, input, printed] of examples) {
    const output = execFileSync(process.execPath, ["--input-type=module"], {
      input,
      cwd: import.meta.dirname,
    });
    assert.equal(output.toString(), printed);
  }
});
