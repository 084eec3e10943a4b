// Uses the built app as a player would, on a desktop and on a phone.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { createTar } from "nanotar";
import { browser, host, moves, onApp, open, save, text } from "./app.js";
import { checkLayout, isInView, points, press, SCREENS, sees, touch, visit } from "./browser.js";
import { CARPENTERS_SQUARE, LARGE_GAME, MARKUP, MISSED_LIFE, SEKI_GAME } from "./games.js";
import { openRecord, serve } from "./serve.js";

/** Sends the page a drop or a paste. */
function transfer(page, type, { file, content }) {
  return page.evaluate(
    ([type, file, content]) => {
      const data = new DataTransfer();
      if (file) data.items.add(new File([content], file));
      else data.setData("text/plain", content);
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(
        type === "drop" ? new DragEvent(type, init) : new ClipboardEvent(type, init),
      );
    },
    [type, file, content],
  );
}

for (const [name, screen] of Object.entries(SCREENS)) {
  describe(name, () => {
    test("a record opens by picker, drop and paste, and a bad one leaves it open", () =>
      onApp(screen, async (page) => {
        await open(page, "seki.sgf", `(${SEKI_GAME})`.replace("PB[Black]", `PB[${MARKUP}]C[${MARKUP}]`));
        await sees(page, ".fight .badge", /^Complete seki/);
        assert.equal(await page.textContent(".matrix .shared"), "2");
        await press(page, "To the start");
        assert.deepEqual(
          [await page.textContent("h1 bdi"), await page.textContent(".comment")],
          [MARKUP, MARKUP],
        );
        await transfer(page, "drop", {
          file: "a.gib",
          content: "\\HS\n\\HE\n\\GS\nINI 0 1 0 &4\nSTO 0 2 1 15 3\nSTO 0 3 2 3 15\n\\GE\n",
        });
        await sees(page, ".moment", "Move 2: White D4");
        await transfer(page, "paste", { content: text("kinds/one-eye-each.txt") });
        await sees(page, ".names", "One eye each");
        await transfer(page, "drop", { file: "bad.sgf", content: "(;SZ[9];B[pd])" });
        await sees(page, ".alert", /bad\.sgf.*could not be opened\. Line 1/);
        await sees(page, ".names", "One eye each");
        await checkLayout(page);
        await press(page, "Dismiss");
        await press(page, "Open");
        await checkLayout(page);
        await press(page, "Bent four");
        await sees(page, ".names", "Bent four");
      }));

    test("variations can be followed", () =>
      onApp(screen, async (page) => {
        await open(page, "forks.sgf", "(;SZ[9];B[ee](;W[cc];B[gg])(;W[gc]C[The other way](;B[cg])(;B[gg])))");
        await press(page, "Variations at move 2");
        await press(page, "White G7");
        await sees(page, ".comment", "The other way");
        await press(page, "Black G3");
        await sees(page, ".moment", "Move 3: Black G3");
        assert.equal(await points(page, ".placed"), "E5 G3 G7");
      }));

    test("a line goes on for either side, and each move is taken back with its reply", () =>
      onApp(screen, async (page) => {
        await touch(page, "A1");
        await sees(page, ".answer.even.is-proved", "White A1");
        await press(page, "White to play");
        await touch(page, "D1");
        await sees(page, ".answer.bad.is-proved", /Black D1 (loses|is wrong)/);
        assert.equal(await moves(page), 4);
        await sees(page, ".fights[aria-busy=false]", /White kills|No seki/);
        assert.ok((await isInView(page, ".answer")) && (await isInView(page, ".board-box")));
        await checkLayout(page);
        for (const left of [2, 0]) {
          await press(page, "Take back");
          assert.equal(await moves(page), left);
        }
        await sees(page, ".fights[aria-busy=false] .badge", "Semi-complete seki");
        await press(page, "White to play");
        await page.getByLabel("Show every point").check();
        await page.waitForSelector(".board-box .sign-bad");
        assert.equal(await points(page, ".sign-bad"), "A1 B2 D1 D2");
        await press(page, "Black to play");
        await page.waitForSelector(".board-box .sign-even");
        assert.equal(await points(page, ".sign-even"), "A1 B2 D1 D2");
      }));

    test("any group can be asked about, and a guess does not look like a proof", () =>
      onApp(screen, async (page) => {
        await open(page, "opening.sgf", "(;SZ[13];B[dd];W[jj])");
        await touch(page, "D10");
        await sees(page, ".group .badge.is-likely", "Likely: Alive");
        await checkLayout(page);
        await open(page, "six.sgf", text("problems/corner-six.sgf"));
        await press(page, "Study");
        await touch(page, "B3");
        await sees(page, ".group .badge.is-proved", "Unsettled");
        await page.getByLabel("Show life and death").check();

        await touch(page, "B3");
        await page.waitForSelector(".board-box .sign-unknown");
        assert.equal(await points(page, ".sign-unknown"), "A3 B3 C3 D1 D2 D3");
        await touch(page, "B3");
        await sees(page, ".group .badge.is-proved", "Unsettled");
        await touch(page, "B2");
        await sees(page, ".answer.good", /Black B2.* kills/);
      }));

    test("the review lists a missed chance, which can be tried as a problem", () =>
      onApp(screen, async (page) => {
        await open(page, "missed.sgf", MISSED_LIFE);
        await page.locator(".story .mistake").last().click();
        await sees(page, ".turn", /Move 14: Defence missed.*White A1 is a mistake/);
        assert.equal(await points(page, ".sign-stake"), "A2 B2 C2 D1 D2");
        assert.ok((await isInView(page, ".turn h2")) && (await isInView(page, ".board-box")));
        await checkLayout(page);
        await touch(page, "B1");
        await sees(page, ".answer", "In place of the move: White B1");
        await press(page, "Try it yourself");
        await sees(page, ".task", /White to play and live.*move 14 was White A1/);
        await touch(page, "C1");
        await sees(page, ".answer.bad", "White C1 is wrong");
        await page.locator(".trial .step").last().click();
        assert.match(await points(page, ".taken.white"), /B2 .*D2/);
        await press(page, "Start again");
        await touch(page, "B1");
        await sees(page, ".task .badge", "Solved");
      }));

    test("a collection is solved against resistance, also off its tree", () =>
      onApp(screen, async (page) => {
        await open(page, "two.sgf", text("problems/corner-six.sgf") + text("problems/race.sgf"));
        await sees(page, ".task", "Black to play and kill");
        await touch(page, "A1");
        await sees(page, ".answer.bad", "Black A1 is wrong");
        await checkLayout(page);
        await press(page, "Start again");
        await touch(page, "B2");
        await sees(page, ".answer.good", /right/i);
        await press(page, "Show the solution");
        while (await page.waitForSelector(".task .badge, .board-box .sign-hint")) {
          if (await page.isVisible(".task .badge")) break;
          const played = await moves(page);
          await touch(page, await points(page, ".sign-hint"));
          await page.locator(".trial .step:not(.ahead)").nth(played).waitFor();
        }
        assert.equal(await page.textContent(".task .badge"), "Solved");
        await press(page, "Next");
        await sees(page, ".task", "Black is to play and win the race");
      }));

    test("a problem is composed on an empty board, and its verdict follows each edit", () =>
      onApp(screen, async (page) => {
        await press(page, "Open");
        await press(page, "9×9");
        await sees(page, ".heading", "New position");
        for (const point of "A3 B3 C3 D3 E3 E2 E1".split(" ")) await touch(page, point);
        await press(page, "White");
        for (const point of "A2 B2 C2 D2 D1".split(" ")) await touch(page, point);
        await sees(page, ".answer.sharp.is-proved", /unsettled.*Black kills with B1/);
        await touch(page, "B1");
        await sees(page, ".answer.good.is-proved", /alive/);
        await checkLayout(page);
        await press(page, "Undo");
        await press(page, "Solve it");
        await sees(page, ".task", /The goal is inferred.*Black is to play and kill/);
        await touch(page, "B1");
        await sees(page, ".task .badge", "Solved");
      }));

    test("a finished game is scored, with dead stones and rules to change", () =>
      onApp(screen, async (page) => {
        await open(
          page,
          "end.sgf",
          "(;SZ[5]KM[0.5]RU[Japanese]AB[ca:ce][bb][bd][ab][ad]AW[da:de][ac][eb][ed])",
        );
        await press(page, "Score");
        await sees(page, ".score h2", "Black wins by 3.5");
        assert.equal(await points(page, ".taken"), "A3");
        await checkLayout(page);
        await page.getByLabel("Rules").selectOption("Chinese");
        await sees(page, ".score h2", "Black wins by 4.5");
        await touch(page, "D3");
        await sees(page, ".score h2", "Black wins by 24.5");
        await touch(page, "D3");
        await sees(page, ".score h2", "Black wins by 4.5");
      }));

    test("a matrix becomes a position that can be played", () =>
      onApp(screen, async (page) => {
        await press(page, "Matrix");
        await sees(page, ".heading", "Matrix 21/12");
        await sees(page, ".matrix-form", "Theorem 1");
        await page.getByRole("textbox", { name: "Matrix" }).fill("2x");
        await page.keyboard.press("Enter");
        await sees(page, ".matrix-form .answer.bad", /./);
        await page.getByRole("textbox", { name: "Matrix" }).fill("11/11");
        await page.keyboard.press("Enter");
        await sees(page, ".heading", "Matrix 11/11");
        await sees(page, ".fights[aria-busy=false] .badge", "Complete seki");
        assert.deepEqual(await page.locator(".matrix .shared").allTextContents(), ["1", "1", "1", "1"]);
        await checkLayout(page);
        await touch(page, (await points(page, ".key")).split(" ")[0]);
        await sees(page, ".trial .answer.bad.is-proved", "loses");
        await press(page, /^Back to A game/);
        await sees(page, ".moment", "Move 45");
      }));

    test("the record and a diagram are saved, and a link holds the position", () =>
      onApp(screen, async (page) => {
        await open(page, "seki.sgf", `(${SEKI_GAME})`);
        const [name, record] = await save(page, "Annotated SGF");
        assert.equal(name, "seki-annotated.sgf");
        assert.match(record, /Complete seki/);
        assert.match((await save(page, "Diagram"))[1], /<svg[^]*Complete seki/);
        await touch(page, "A1");
        await sees(page, ".answer.bad", "Black A1");
        const stones = await points(page, ".placed");
        assert.match((await save(page, "Position as SGF"))[1], /;B\[ai\];W\[ei\]/);
        await press(page, "Save");
        await checkLayout(page);
        const link = await page.getByLabel("Link").inputValue();
        await page.goto("about:blank");
        await page.goto(link);
        await sees(page, ".heading", "Shared position");
        assert.equal(await points(page, ".placed"), stones);
        await page.goto(`${host.url}#board=X9999-O`);
        await sees(page, ".alert", "The link holds no position");
        assert.equal(await points(page, ".placed"), stones);
      }));
  });
}

test("on a phone a large board zooms before a stone is played", () =>
  onApp(SCREENS.phone, async (page) => {
    await open(page, "large.sgf", LARGE_GAME.replace(";B[as];W[es]", ""));
    await press(page, "Study");
    await press(page, "To the end");
    await sees(page, ".fights[aria-busy=false] .badge", /^Complete seki/);
    await touch(page, "E1");
    assert.doesNotMatch(await points(page, ".placed"), /E1|Q16/);
    await touch(page, "E1");
    await sees(page, ".answer.bad", "Black E1");
  }));

/** Runs in a worker. Its next search goes on for ever once it has told its progress, on any machine. */
function neverEndNextSearch() {
  // Progress is told only so often, and this makes it due.
  const now = performance.now.bind(performance);
  performance.now = () => now() + 60_000;
  const tell = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    tell.call(this, message, ...rest);
    while (message.argumentList?.[0]?.value > 0);
  };
}

test("a long search shows its progress, and ends when the user moves on", () =>
  onApp(SCREENS.desktop, async (page) => {
    await open(page, "square.sgf", CARPENTERS_SQUARE);
    // The review starts when the board has been read, and its worker ends with it.
    await page.getByText("Looking for groups").waitFor({ state: "hidden" });
    const workers = page.workers();
    const changed = await Promise.allSettled(workers.map((it) => it.evaluate(neverEndNextSearch)));
    const live = workers.filter((_, index) => changed[index].status === "fulfilled");
    await touch(page, "D10");
    await sees(page, ".searches", /Reading the board[\d,]+ positions/);
    const ended = Promise.any(live.map((worker) => worker.waitForEvent("close")));
    await press(page, "To the start");
    await ended;
    await page.waitForSelector(".fights[aria-busy=false]", { state: "attached" });
    assert.ok(await page.isHidden(".searches .progress >> nth=0"));
    assert.ok(await page.isHidden(".group"));
  }));

test("after one visit it works with no host", async () => {
  const own = await serve();
  await visit(browser, own.url, SCREENS.desktop, async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await own.close();
    await page.reload();
    await sees(page, ".fight .badge", "Semi-complete seki");
    await touch(page, "A1");
    await sees(page, ".answer", "White A1");
  }).finally(own.close);
});

test("the files are at most 2 MB, compressed", () => {
  const entries = readdirSync(new URL("../dist", import.meta.url), { recursive: true, withFileTypes: true });
  const sizes = entries
    .filter((it) => it.isFile())
    .map((it) => gzipSync(readFileSync(`${it.parentPath}/${it.name}`)).length);
  assert.ok(sizes.length > 0 && sizes.reduce((a, b) => a + b) <= 2_000_000);
});

test("each first move of the sample matrices is played out to the result that its sign promised", () =>
  onApp(SCREENS.desktop, async (page) => {
    await press(page, "Matrix");
    for (const sample of await page.locator(".sample").allTextContents()) {
      await press(page, sample);
      await sees(page, ".heading", `Matrix ${sample}`);
      await sees(page, ".fights[aria-busy=false] .badge", /./);
      await page.getByLabel("Show every point").check();
      await page.waitForSelector(".board-box .sign circle");
      const signs = await page.$$eval(".board-box .sign:has(circle)", (all) =>
        all.map((it) => [it.dataset.point, it.classList[1].replace("sign-", "")]),
      );
      for (const [point, tone] of signs) {
        await touch(page, point);
        await sees(page, `.trial .answer.${tone}.is-proved`, point);
        if (tone !== "even")
          assert.match(await page.textContent(".trial .line"), /takes/, `${sample} ${point}`);
        await press(page, "Back to the game");
        await sees(page, ".fights[aria-busy=false] .badge", /./);
      }
    }
  }));

test("the step buttons stay put, and a phone on its side shows the whole board", async () => {
  await onApp(SCREENS.desktop, async (page) => {
    const place = () => page.getByRole("button", { name: "Next move" }).boundingBox();
    const before = await place();
    await press(page, "Score");
    await sees(page, ".score h2", "wins");
    assert.deepEqual(await place(), before);
    assert.ok(await page.$eval(".moment", (it) => it.scrollWidth <= it.clientWidth));
  });
  await onApp({ ...SCREENS.phone, viewport: { width: 740, height: 360 } }, async (page) => {
    await touch(page, "A1");
    await sees(page, ".answer", "White A1");
    assert.ok((await isInView(page, ".board-box")) && (await isInView(page, ".answer")));
    await checkLayout(page);
    await press(page, "Score");
    assert.ok(await isInView(page, ".board-box"));
    await open(
      page,
      "three.sgf",
      "(;SZ[9]AB[ag:eg][eh:ei]AW[ah:dh][di]C[Black to play.\n\nA task.];B[bi]C[Correct])",
    );
    await sees(page, ".answer", "Your move");
    await press(page, "Show the solution");
    await page.waitForSelector(".board-box .sign-hint");
    await touch(page, "B1");
    await sees(page, ".task .badge", "Solved");
    assert.ok(await isInView(page, ".board-box"));
  });
});

test("a game is chosen from a zip or a gzipped tar file, past one that cannot be read", () =>
  onApp(SCREENS.desktop, async (page) => {
    const files = {
      "a/1.sgf": "(;SZ[9];B[pd])",
      "a/2.sgf": `(${SEKI_GAME})`,
      "a/10.sgf": MISSED_LIFE,
      "notes.doc": "x",
    };
    const entries = Object.entries(files).map(([name, content]) => [name, strToU8(content)]);
    const archives = {
      "games.zip": zipSync(Object.fromEntries(entries)),
      "games.tar.gz": gzipSync(createTar(entries.map(([name, data]) => ({ name, data })))),
    };
    for (const [name, bytes] of Object.entries(archives)) {
      await openRecord(page, name, bytes);
      await sees(page, ".moment", "Move 46");
      assert.deepEqual(await page.locator(".heading option").allTextContents(), [
        "a/1.sgf",
        "a/2.sgf",
        "a/10.sgf",
      ]);
      await page.locator(".heading select").selectOption("a/10.sgf");
      await sees(page, ".moment", "Move 16");
      await page.reload();
      await sees(page, ".moment", "Move 16");
      await page.locator(".heading select").selectOption("a/2.sgf");
      await sees(page, ".moment", "Move 46");
      await open(page, "other.sgf", "(;SZ[9];B[ee])");
    }
    await openRecord(page, "bad.zip", "no archive");
    await sees(page, ".alert", /bad\.zip.*could not be opened/);
  }));
