// Opens pages that `seki report` wrote, and uses them as a reader would.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  checkLayout,
  example,
  isInView,
  launch,
  locate,
  points,
  press,
  SCREENS,
  sees,
  touch,
  visit,
} from "./browser.js";
import { LARGE_GAME, MARKUP, MISSED_LIFE, SEKI_GAME } from "./games.js";

const scratch = mkdtempSync(join(tmpdir(), "seki-report-"));
const report = join(scratch, "report.html");
let browser;

before(async () => (browser = await launch()));

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

function scratchFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function onReport(args, use, screen = SCREENS.desktop) {
  rmSync(report, { force: true });
  spawnSync(process.env.SEKI, ["report", ...args, "-o", report]);
  return visit(browser, pathToFileURL(report).href, { offline: true, ...screen }, use);
}

const game = scratchFile("game.sgf", `(${SEKI_GAME})`);
const large = scratchFile("large.sgf", LARGE_GAME);
const titles = async (page) =>
  (await page.locator("#games a").allTextContents()).map((it) => it.match(/([\w-]+)\.sgf$/)[1]);

test("the slider, the buttons and the keys move through the game", () =>
  onReport([game], async (page) => {
    assert.equal(await page.textContent(".moment"), "Move 46: White passes");
    await page.fill(".slider", "2");
    assert.equal(await points(page, ".placed"), "D4 F6");
    assert.equal(await page.locator(".fight").count(), 0);
    await page.keyboard.press("ArrowRight");
    await press(page, "Next move");
    assert.equal(await page.textContent(".moment"), "Move 4: White E3");
    await page.keyboard.press("End");
    assert.equal(await page.textContent(".fight .badge"), "Complete seki");
  }));

test("an entry of the matrix lights its liberties and chains, and the reverse", () =>
  onReport([game], async (page) => {
    await page.hover(".matrix .shared");
    assert.equal(await points(page, ".lit"), "A1 A2 B1 B2 C1 C2 D1 D2 E1 E2 F1 F2");
    await page.hover("#game h1");
    assert.equal(await page.locator(".lit").count(), 0);
    const { x, y } = await locate(page, "E1");
    await page.mouse.move(x, y);
    assert.deepEqual(await page.locator(".matrix .lit").allTextContents(), ["b", "a", "2"]);
  }));

test("a touch in a fight plays the move and its refutation, for either side", () =>
  onReport([game], async (page) => {
    await touch(page, "A1");
    assert.match(await page.textContent(".answer"), /^Black A1 loses: White E1/);
    assert.equal(await points(page, ".taken.black"), "A1 A2 B2 C2 D2 E2 F1 F2");
    await press(page, "Take back");
    assert.equal(await page.textContent('.board-box .placed.black[data-point="A1"]'), "1");
    await press(page, "Take back");
    await press(page, "Black to play");
    await touch(page, "A1");
    assert.match(await page.textContent(".answer"), /^White A1 loses: Black E1/);
  }));

test("a move that lets the opponent live is shown as a loss, and played out", () =>
  onReport([game], async (page) => {
    await press(page, "Black to play");
    await touch(page, "E1");
    await sees(page, ".answer.bad", "White E1 loses: Black A1");
    assert.equal(await points(page, ".taken.white"), "B1 C1 D1 E1");
  }));

test("the rings of a stone under the pointer go when the game moves on", () =>
  onReport([game], async (page) => {
    const { x, y } = await locate(page, "E1");
    await page.mouse.move(x, y);
    assert.notEqual(await points(page, ".lit"), "");
    await page.keyboard.press("Home");
    assert.equal(await points(page, ".lit"), "");
  }));

test("a line goes on from a second touch, and the page says where its answers end", () =>
  onReport([example("game.sgf")], async (page) => {
    await page.keyboard.press("End");
    await press(page, "White to play");
    await touch(page, "A1");
    const moves = () => page.locator(".step:not(.ahead)").count();
    assert.equal(await moves(), 2);
    await touch(page, "J9");
    await sees(page, ".note", "holds no answer to Black J9");
    assert.equal(await moves(), 2);
    for (let ringed; (ringed = await points(page, ".sign-hint"));) await touch(page, ringed.split(" ")[0]);
    assert.ok((await moves()) >= 4);
    assert.match(await page.textContent(".step"), /A1/);
    await sees(page, ".note", "end here");
  }));

test("every refutation is played out until the group is taken", () =>
  onReport([example("semi-complete.sgf")], async (page) => {
    for (const point of ["A2", "D2", "B3", "D3"]) {
      await touch(page, point);
      await sees(page, ".answer", `Black ${point} loses: White`);
      await page.locator(".step").last().click();
      assert.match(await points(page, ".taken.black"), /A1 .*E4/);
      await page.keyboard.press("Escape");
    }
  }));

test("the board is one Tab stop, in which the keys move and play", () =>
  onReport([game], async (page) => {
    await page.keyboard.press("Tab");
    assert.equal(await page.textContent(".board-box [aria-live]"), "A1, empty, shared liberty");
    await page.keyboard.press("ArrowUp");
    assert.equal(await page.textContent(".board-box [aria-live]"), "A2, black stone b");
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    assert.match(await page.textContent(".answer"), /^Black A1 loses/);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".taken").count(), 0);
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "To the start");
  }));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`${name}: each mark under the slider leads to its own move, which is told beside the board`, () =>
    onReport(
      [example("game.sgf")],
      async (page) => {
        const marks = await page.locator(".marks button").all();
        assert.ok(marks.length >= 3);
        for (const mark of marks) {
          await page.evaluate(() => scrollTo(0, 0));
          await mark.click({ position: { x: 1, y: 13 } });
          assert.ok((await page.textContent(".turn h2")).includes(await mark.getAttribute("title")));
          assert.ok((await isInView(page, ".turn")) && (await isInView(page, ".board-box")));
        }
        await page.locator(".story .mistake").last().click();
        await sees(page, ".turn .badge", "Mistake");
        assert.equal(await points(page, ".sign-stake"), "A2 A3 B3 C3 D3 E1 E2 E3");
        assert.match(await page.textContent(".story h3"), /^The fight at \w\d\d+ stones$/);
        await checkLayout(page);
        await press(page, /^Show [A-J]\d/);
        await sees(page, ".answer", "In place of the move: White");
        assert.ok((await isInView(page, ".answer")) && (await isInView(page, ".board-box")));
        await checkLayout(page);
      },
      screen,
    ));

  test(`${name}: the table is laid out well`, () =>
    onReport([example("matrix-21-12.sgf"), example("matrix-20-02.sgf"), game], checkLayout, screen));
}

test("with --review, an episode is listed with its size, and its chance is told", () =>
  onReport([scratchFile("missed.sgf", MISSED_LIFE), "--review", "--no-history"], async (page) => {
    await sees(page, ".story h3", /White's 5 stones at \w\d could have lived\d+ points/);
    await page.locator(".story .mistake").last().click();
    await sees(page, ".turn", "White A1 is a mistake");
    assert.equal(await points(page, ".sign-good"), "B1");
  }));

test("with --review, a loss is told once, by the review, and the table counts it", () =>
  onReport([example("game.sgf"), example("nakade.sgf"), "--review"], async (page) => {
    const mistakes = await page.locator("tbody tr:first-child td:nth-child(3)").textContent();
    await page.click("tbody tr:first-child a");
    await sees(page, ".lists", /could have been killed[^]*A fight takes shape/);
    assert.deepEqual([mistakes, await page.locator(".story button.mistake").count()], ["1", 1]);
  }));

test("on a phone a large board zooms to the fight", () =>
  onReport(
    [large],
    async (page) => {
      const spacing = async () => (await locate(page, "B1")).x - (await locate(page, "A1")).x;
      assert.ok((await spacing()) < 20);
      await page.click(".story .mistake");
      assert.ok((await spacing()) > 30);
      await press(page, "Previous move");
      await touch(page, "E1");
      assert.ok(await page.isHidden(".trial"));
      await touch(page, "E1");
      await sees(page, ".answer", "Black E1 loses");
    },
    SCREENS.phone,
  ));

test("the table is sorted and filtered, and Back and reload keep it so", () =>
  onReport([example("nakade.sgf"), game, example("matrix-20-02.sgf")], async (page) => {
    assert.deepEqual(await titles(page), ["nakade", "game", "matrix-20-02"]);
    await press(page, "Fights");
    assert.deepEqual(await titles(page), ["matrix-20-02", "nakade", "game"]);
    await sees(page, '.bar[data-key="big-eye"]', "Big eye");
    await page.click('.bar[data-key="complete-seki"]');
    assert.deepEqual(await titles(page), ["matrix-20-02", "game"]);
    await page.fill("#search", "MATRIX-20");
    await page.setViewportSize({ width: 1280, height: 300 });
    await page.locator("#games a").scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    assert.ok(top > 0);
    for (const goBack of [() => page.goBack(), () => page.click(".back")]) {
      await page.click("#games a");
      await page.waitForURL(/#3\/0$/);
      await page.reload();
      assert.equal(await page.locator(".fight").count(), 2);
      await goBack();
      await page.waitForSelector("#overview");
      await page.waitForFunction(() => history.state?.top === scrollY);
      await page.reload();
      assert.deepEqual(await titles(page), ["matrix-20-02"]);
      assert.equal(await page.evaluate(() => scrollY), top);
    }
  }));

test("Back right after a step in a game leads to the table, and leaves its address", () =>
  onReport([example("nakade.sgf"), game], async (page) => {
    await page.fill("#search", "game");
    await page.click("#games a");
    await page.waitForURL(/#2\//);
    await page.evaluate(() => {
      document.querySelector("[aria-label='Previous move']").click();
      history.back();
    });
    await page.waitForSelector("#overview");
    // The game's address is written after a delay, and would have been by now.
    await page.waitForTimeout(600);
    await page.reload();
    assert.deepEqual(await titles(page), ["game"]);
  }));

test("a game whose only finding is the review's has findings", () => {
  const records = [scratchFile("missed.sgf", MISSED_LIFE), scratchFile("quiet.sgf", "(;SZ[9];B[ee];W[cc])")];
  return onReport([...records, "--review", "--no-history"], async (page) => {
    await page.getByLabel("With findings only").check();
    assert.deepEqual(await titles(page), ["missed"]);
  });
});

test("search finds what the table prints, and nothing else", () =>
  onReport(["nakade.sgf", "game.sgf", "matrix-21-12.sgf", "matrix-2.sgf"].map(example), async (page) => {
    const found = async (text) => (await page.fill("#search", text), titles(page));
    assert.deepEqual(await found("[2]"), ["nakade", "matrix-2"]);
    assert.deepEqual(await found("complete seki"), ["matrix-21-12", "matrix-2"]);
    assert.deepEqual(await found("semi-complete"), ["game"]);
    assert.deepEqual(await found("big eye"), ["game"]);
    assert.deepEqual(await found("examples"), []);
    assert.ok(!readFileSync(report, "utf8").includes(example("")));
  }));

test("a file that could not be read is named, without its path", () =>
  onReport([game, scratchFile("broken.sgf", "(;SZ[9];B[pd])")], async (page) => {
    assert.match(await page.textContent("#unreadable li"), /broken\.sgf: line 1/);
    assert.ok(!readFileSync(report, "utf8").includes(scratch));
  }));

test("a fight that a filter hid is not called no fight", () =>
  onReport([example("game.sgf"), "--move", "10", "--only", "semi-complete-seki"], async (page) => {
    await sees(page, ".cards", "No fight here passes the filter");
    await sees(page, ".warnings", "filter hides some fights");
  }));

test("names and comments stay text, in the page and in the SVG", async () => {
  const text = `(${SEKI_GAME})`.replace("PB[Black]", `PB[${MARKUP}]C[${MARKUP}]`);
  const hostile = scratchFile("hostile.sgf", text.replace("PW[White]", "PW[\x1b\x01\uffff]"));
  await onReport([hostile, example("nakade.sgf")], async (page) => {
    assert.ok((await page.locator("#games td").allTextContents()).includes(MARKUP));
    await page.click("#games a");
    await press(page, "To the start");
    assert.equal(await page.textContent("h1 bdi"), MARKUP);
    assert.equal(await page.textContent(".comment"), MARKUP);
    assert.equal(await page.locator("img").count(), 0);
  });
  const svg = scratchFile("hostile.svg", execFileSync(process.env.SEKI, ["analyze", hostile, "--svg", "-"]));
  await visit(browser, pathToFileURL(svg).href, {}, async (page) => {
    assert.ok((await page.title()).startsWith(MARKUP));
    assert.equal(await page.evaluate(() => document.querySelectorAll("parsererror, img, script").length), 0);
  });
});

/** The seki is complete only once move 4 has filled its outside liberty. */
test("at each move, a verdict on the page is the library's", () => {
  const record = scratchFile(
    "late.sgf",
    "(;SZ[9]AB[ah:fh][fi]AW[ag:gg][gh][bi:di];B[ec];W[cc];B[gc];W[gi];B[eb];W[cb])",
  );
  return onReport([record], async (page) => {
    let shown = 0;
    for (let move = 0; move <= 6; move++) {
      await page.fill(".slider", String(move));
      const said = await page.locator(".fight .badge").allTextContents();
      const answer = execFileSync(process.env.SEKI, ["analyze", record, "--json", "--move", String(move)]);
      const verdicts = JSON.parse(answer).fights.map((it) => it.verdict.replaceAll("-", " "));
      for (const badge of said)
        assert.ok(verdicts.includes(badge.toLowerCase().replaceAll("-", " ")), `${move}: ${badge}`);
      shown += said.length;
    }
    assert.ok(shown >= 3);
  });
});

test("touching the tick shows the better move for the player who had it", () =>
  onReport([scratchFile("missed.sgf", MISSED_LIFE), "--review"], async (page) => {
    await page.locator(".story .mistake").last().click();
    await touch(page, await points(page, ".sign-good"));
    await sees(page, ".answer", "In place of the move: White B1");
  }));
