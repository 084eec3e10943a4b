// What the user has done in the app outlasts a change of tab, a reload, a link and a saved file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { moves, onApp, open, save } from "./app.js";
import { points, press, SCREENS, sees, touch } from "./browser.js";
import { MISSED_LIFE, SEKI_GAME } from "./games.js";

/** Black has taken a stone, and White's A3 is dead. */
const ENDING =
  "(;SZ[5]RE[B+3.5]KM[0.5]RU[Japanese]AB[ca:ce][bb][bd][ab][ad]AW[da:de][ac][eb][ed][be];B[ae];W[])";

const onDesktop = (use) => onApp(SCREENS.desktop, use);
const board = async (page) => [await points(page, ".placed.black"), await points(page, ".placed.white")];

async function follow(page) {
  await press(page, "Save");
  const link = await page.getByLabel("Link").inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await sees(page, ".heading", "Shared position");
}

test("the place, the tried moves and the switches outlast other tabs and a reload", () =>
  onDesktop(async (page) => {
    await open(page, "seki.sgf", `(${SEKI_GAME})`);
    await press(page, "Previous move");
    await press(page, "Previous move");
    await sees(page, ".fights[aria-busy=false] .badge", /^Complete seki/);
    await page.getByLabel("Solver replies").uncheck();
    await touch(page, "A1");
    await sees(page, ".answer.bad", "Black A1");
    const before = await board(page);
    for (const leave of [() => press(page, "Edit"), () => press(page, "Score"), () => page.reload()]) {
      await leave();
      await sees(page, ".heading", "seki.sgf");
      await press(page, "Study");
      await page.waitForSelector(".trial .step:not(.ahead)");
      assert.deepEqual([await board(page), await moves(page)], [before, 1]);
      assert.equal(await page.textContent(".moment"), "Move 44: White D1");
      assert.ok(!(await page.getByLabel("Solver replies").isChecked()));
    }
  }));

test("an edit captures, and outlasts a reload, the matrix and saving", () =>
  onDesktop(async (page) => {
    await open(page, "small.sgf", "(;SZ[9]AB[bi]AW[ai][ee])");
    await press(page, "Edit");
    await touch(page, "A2");
    await page.waitForSelector(".board-box [data-point=A1].placed", { state: "detached" });
    const edited = [["A2", "B1"].join(" "), "E5"];
    assert.deepEqual(await board(page), edited);
    assert.match((await save(page, "Annotated SGF"))[1], /AB(\[ah\]\[bi\]|\[bi\]\[ah\])/);
    await page.reload();
    await sees(page, ".heading", "small.sgf");
    assert.deepEqual(await board(page), edited);
    await press(page, "Matrix");
    await sees(page, ".heading", "Matrix 21/12");
    await press(page, "Back to Edited position");
    await sees(page, "h1", "Edited position");
    assert.deepEqual(await board(page), edited);
  }));

test("the board in view is counted, and a link and a reload count it the same", () =>
  onDesktop(async (page) => {
    await open(page, "end.sgf", ENDING);
    await press(page, "Score");
    await sees(page, ".count", /Prisoners10/);
    await page.getByLabel("Komi").fill("2.5");
    await page.getByLabel("Komi").blur();
    await touch(page, "D3");
    await page.waitForSelector(".board-box [data-point=D3].taken");
    const sheet = await page.textContent(".count");
    assert.match(sheet, /Komi02.5/);
    await page.reload();
    await sees(page, ".count", sheet);
    await follow(page);
    await press(page, "Score");
    await sees(page, ".count", sheet);
    await press(page, "To the start");
    await press(page, "Study");
    await press(page, "Score");
    await sees(page, ".count", "Total");
    assert.equal(await page.textContent(".moment"), "Start");
  }));

test("a link keeps a problem's goal, and one of the first release still opens", () =>
  onDesktop(async (page) => {
    await open(page, "cut.sgf", "(;SZ[9]PL[B]AB[af:ef][eg:ei]AW[ag:dg][dh][di]GOAL[capture]TARGETS[di])");
    await sees(page, ".task", "Black to play and capture");
    await follow(page);
    await sees(page, ".task", "Black to play and capture");
    await page.evaluate(
      () => (location.hash = "board=5-XXXX1-OOOX1-3OX-5&play=white&rules=chinese&komi=7.5&moves=OB2-XB1"),
    );
    await sees(page, ".moment", "Move 2: Black B1");
    assert.equal(await points(page, ".placed.white"), "A3 B2 B3 C3 D2");
    await page.evaluate(
      () => (location.hash = "board=5-XXXXX-OOOOX-3OX-3OX&play=black&rules=japanese&targets=A3&solve=1"),
    );
    await sees(page, ".task", "play and kill");
  }));

test("a saved position opens as it was, and an annotated record with its notes", () =>
  onDesktop(async (page) => {
    await open(page, "seki.sgf", `(${SEKI_GAME})`);
    const before = await board(page);
    const [[, position], [, annotated]] = [
      await save(page, "Position as SGF"),
      await save(page, "Annotated SGF"),
    ];
    await open(page, "position.sgf", position);
    await sees(page, ".fights[aria-busy=false] .badge", /^Complete seki/);
    assert.deepEqual(await board(page), before);
    await open(page, "annotated.sgf", annotated);
    await sees(page, ".comment", "Complete seki");
  }));

test("a link that holds no position does not come back in place of later work", () =>
  onDesktop(async (page) => {
    await page.evaluate(() => (location.hash = "board=X9999-O"));
    await sees(page, ".alert", "The link holds no position");
    await open(page, "seki.sgf", `(${SEKI_GAME})`);
    await sees(page, ".fights[aria-busy=false] .badge", /^Complete seki/);
    await page.reload();
    await sees(page, ".heading", "seki.sgf");
  }));

test("a save that is asked for while another runs drops neither", () =>
  onDesktop(async (page) => {
    const names = new Set();
    const both = page.waitForEvent("download", (it) => names.add(it.suggestedFilename()).size === 2);
    await page.evaluate(() => {
      for (const name of ["Save", "Annotated SGF", "Save", "Diagram"])
        [...document.querySelectorAll("button")].find((it) => it.textContent === name).click();
    });
    await both;
    assert.deepEqual([...names].map((it) => it.split(".").pop()).sort(), ["sgf", "svg"]);
  }));

test("another variation keeps what the review has found before the fork", () =>
  onDesktop(async (page) => {
    await open(page, "forks.sgf", MISSED_LIFE.replace(";W[cc])", ";W[cc](;B[gg])(;B[ee]))"));
    await sees(page, ".story", "could have lived");
    await page.getByText("Looking for groups").waitFor({ state: "detached" });
    await press(page, "Black E5");
    await sees(page, ".moment", "Move 17: Black E5");
    assert.equal(await page.locator(".story").count(), 1);
    await press(page, "Black G3");
    await sees(page, ".moment", "Move 17: Black G3");
    assert.deepEqual(
      [await page.locator(".story").count(), await page.getByText("Looking for groups").count()],
      [1, 0],
    );
  }));

test("a game to go back to outlasts two reloads", () =>
  onDesktop(async (page) => {
    await open(page, "seki.sgf", `(${SEKI_GAME})`);
    await press(page, "Matrix");
    for (let reloads = 0; reloads < 2; reloads++) {
      await sees(page, ".heading", "Back to seki.sgf");
      await page.reload();
    }
    await sees(page, ".heading", "Back to seki.sgf");
    await press(page, "Back to seki.sgf");
    await sees(page, ".moment", "Move 46");
  }));
