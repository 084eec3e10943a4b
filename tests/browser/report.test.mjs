// Opens pages that `seki report` wrote, and uses them as a reader would. `./run` starts it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const example = (name) => fileURLToPath(new URL(`../../examples/${name}.sgf`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "seki-report-"));
let browser;

before(async () => {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

function scratchFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Runs `use` on a page, which must raise no error or dialog and fetch nothing but itself. */
async function visit(file, use, options = {}) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, ...options });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(trouble, []);
}

function onReport(games, use, options) {
  const file = join(scratch, "report.html");
  execFileSync(process.env.SEKI, ["report", ...games, "-o", file], { stdio: "pipe" });
  return visit(file, use, options);
}

const points = (page, selector) =>
  page.$$eval(selector, (nodes) => nodes.map((node) => node.dataset.point).sort().join(" "));

// It ends in a complete seki: White's B1 C1 D1 inside Black's chain, with liberties A1 and E1.
const GAME = `;SZ[9]PB[Black]PW[White]
;B[fd];W[df];B[eh];W[eg];B[dh];W[fg];B[fh];W[gg];B[ch];W[cg];B[bh];W[bg]
;B[ec];W[gh];B[fi];W[gi];B[ge];W[dg];B[hf];W[hg];B[dd];W[ce];B[cd];W[bd]
;B[bc];W[be];B[ee];W[ef];B[ff];W[ac];B[ab];W[ad];B[bb];W[if];B[ie];W[ig]
;B[he];W[ag];B[ah];W[ci];B[gf];W[bi];B[de];W[di];B[];W[]`;
const game = scratchFile("game.sgf", `(${GAME})`);
const blunder = scratchFile("blunder.sgf", `(${GAME};B[ai];W[ei])`);

test("the slider, the buttons and the keys move through the game", () =>
  onReport([game], async (page) => {
    assert.equal(await page.textContent("#moment"), "Move 46: White passes");
    await page.fill("#slider", "2");
    assert.equal(await points(page, "#board .placed"), "D4 F6");
    assert.equal(await page.locator(".fight").count(), 0);
    await page.keyboard.press("ArrowRight");
    await page.click("#next");
    assert.equal(await page.textContent("#moment"), "Move 4: White E3");
    await page.keyboard.press("End");
    assert.equal(await page.textContent(".fight .badge"), "Complete seki");
  }));

test("an entry of the matrix lights its liberties and chains, and the reverse", () =>
  onReport([game], async (page) => {
    await page.hover(".matrix .shared");
    assert.equal(await points(page, "#board .lit"), "A1 A2 B1 B2 C1 C2 D1 D2 E1 E2 F1 F2");
    await page.hover("h1#players");
    assert.equal(await page.locator(".lit").count(), 0);
    await page.hover('#board .playable[data-point="E1"]');
    assert.deepEqual(await page.locator(".matrix .lit").allTextContents(), ["b", "a", "2"]);
  }));

test("a click in a fight plays the move and shows its refutation", () =>
  onReport([game], async (page) => {
    await page.click('#board .playable[data-point="A1"]');
    assert.match(await page.textContent(".answer"), /^Black A1 loses: White E1/);
    assert.equal(await points(page, "#board .taken.black"), "A1 A2 B2 C2 D2 E2 F1 F2");
    await page.click(".step >> nth=0");
    assert.equal(await page.textContent('#board .placed.black[data-point="A1"]'), "1");
    await page.click('.try [data-side="white"]');
    assert.match(await page.textContent(".answer"), /^White A1 loses: Black E1/);
  }));

test("a move can be tried and taken back with the keyboard alone", () =>
  onReport([game], async (page) => {
    await page.focus("#end");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.match(await page.textContent(".answer"), /^Black A1 loses/);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".taken").count(), 0);
  }));

test("a mistake is marked on the slider, with the fight before and after it", () =>
  onReport([blunder], async (page) => {
    await page.click("#marks .mistake >> nth=-1");
    assert.equal(await page.textContent("#moment"), "Move 47: Black A1");
    assert.match(await page.textContent("#history .current"), /Seki broken/);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.textContent(".fight .badge"), "Complete seki");
  }));

test("the table of many games is sorted and filtered, and opens a game", () =>
  onReport([example("nakade"), game, example("matrix-20-02")], async (page) => {
    const names = async () =>
      (await page.locator("#games a").allTextContents()).map((name) => name.match(/([\w-]+)\.sgf$/)[1]);
    assert.deepEqual(await names(), ["nakade", "game", "matrix-20-02"]);
    await page.click("#games th >> text=Fights");
    assert.deepEqual(await names(), ["matrix-20-02", "nakade", "game"]);
    await page.click('.bar[data-key="complete-seki"]');
    assert.deepEqual(await names(), ["matrix-20-02", "game"]);
    await page.fill("#search", "MATRIX-20");
    await page.click("#games a");
    await page.waitForSelector(".fight");
    assert.equal(await page.locator(".fight").count(), 2);
    await page.goBack();
    await page.waitForSelector("#overview");
    assert.deepEqual(await names(), ["matrix-20-02"]);
  }));

test("names and comments stay text, in the page and in the SVG", async () => {
  const name = `</script><img src=x onerror=alert(1)>"'&amp;<!--<script>`;
  const text = `(${GAME})`.replace("PB[Black]", `PB[${name}]C[${name}]`);
  const hostile = scratchFile("hostile.sgf", text.replace("PW[White]", "PW[\x1b\x01\uffff]"));
  await onReport([hostile, example("nakade")], async (page) => {
    assert.ok((await page.locator("#games td").allTextContents()).includes(name));
    await page.click("#games a");
    await page.click("#start");
    assert.equal(await page.textContent("#players bdi"), name);
    assert.equal(await page.textContent("#comment"), name);
    assert.equal(await page.locator("img").count(), 0);
  });
  const svg = execFileSync(process.env.SEKI, ["analyze", hostile, "--svg", "-"]);
  await visit(scratchFile("hostile.svg", svg), async (page) => {
    assert.ok((await page.title()).startsWith(name));
    assert.equal(await page.evaluate(() => document.querySelectorAll("parsererror, img, script").length), 0);
  });
});

test("on a phone nothing spills sideways, and a tap plays a move", () =>
  onReport(
    [example("matrix-21-12"), game],
    async (page) => {
      const width = () => page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(await width(), 360);
      await page.tap("#games a");
      await page.tap('.fight .playable[data-point="E1"]');
      assert.match(await page.textContent(".answer"), /E1 loses/);
      assert.equal(await width(), 360);
    },
    { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, colorScheme: "dark" },
  ));
