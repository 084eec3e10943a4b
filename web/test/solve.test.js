// Solves problems in the app by their authors' trees, and off them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { moves, onApp, open } from "./app.js";
import { isInView, points, press, SCREENS, sees, touch } from "./browser.js";

const CORNER_SIX = "SZ[9]AB[af:ef][eg:ei]AW[ag:dg][dh][di]";

/** The solver would read this as the life of the corner, but the author asks for the stone at H8. */
const OTHER_QUESTION = `(;${CORNER_SIX}AB[hc][gb]AW[hb]C[Black to play.]LB[bb:a]TR[hb]
(;B[ib]C[From the side.];W[ha]C[White tries to run.];B[ga]C[RIGHT])
(;B[ee];W[ib]C[It gets away.]))`;

const solving = (record, use, screen = SCREENS.desktop) =>
  onApp(screen, async (page) => {
    await open(page, "problem.sgf", record);
    await sees(page, ".answer", "Your move");
    await use(page);
  });

for (const [name, screen] of Object.entries(SCREENS))
  test(`${name}: an author's line is played to its end, with its replies and comments`, () =>
    solving(
      OTHER_QUESTION,
      async (page) => {
        await sees(page, ".task", "The goal is inferred");
        assert.deepEqual(
          [await points(page, ".sign-label"), await points(page, ".sign-triangle")],
          ["B8", "H8"],
        );
        await touch(page, "J8");
        await sees(page, ".answer.good", "Right so far. White H9");
        await sees(page, ".comment", /From the side.\s+White tries to run/);
        await touch(page, "G9");
        await sees(page, ".answer.good", "Solved");
        assert.ok(await isInView(page, ".answer"));
        assert.equal(await moves(page), 3);
      },
      screen,
    ));

test("the solution that is shown is the author's, and a wrong move gets the author's refutation", () =>
  solving(OTHER_QUESTION, async (page) => {
    await touch(page, "E5");
    await sees(page, ".answer.bad", "Black E5 is wrong, by the author's tree");
    await sees(page, ".comment", "It gets away");
    await press(page, "Show the solution");
    await page.waitForSelector(".board-box .sign-hint");
    assert.equal(await points(page, ".sign-hint"), "J8");
  }));

test("the author is overruled by a proof, which is said", () =>
  solving(`(;${CORNER_SIX}C[Black to kill.](;B[bh]C[RIGHT])(;B[ai]C[RIGHT]))`, async (page) => {
    await touch(page, "A1");
    await sees(
      page,
      ".answer.bad.is-proved",
      "The author has this move as right, but the solver proves otherwise",
    );
  }));

/** The carpenter's square, in which the solver only guesses that A3 gives a seki. */
test("a guess calls no move wrong, and the learner keeps their colour", () =>
  solving("(;SZ[19]PL[B]AB[bo:eo][ep:er]AW[bp:dp][dq][dr]C[Black to kill.])", async (page) => {
    await touch(page, "A3");
    await sees(page, ".answer.unknown", "Black A3 could not be proved right or wrong");
    await touch(page, "F1");
    await page.waitForSelector(".board-box [data-point=F1].placed");
    assert.match(await points(page, ".placed.black"), /F1/);
  }));

test("an attempt outlasts another tab and a reload", () =>
  solving(OTHER_QUESTION, async (page) => {
    await touch(page, "J8");
    await sees(page, ".answer.good", "Right so far");
    await press(page, "Study");
    await press(page, "Solve");
    await sees(page, ".answer.good", "Right so far");
    await touch(page, "G9");
    await sees(page, ".answer.good", "Solved");
    await page.reload();
    await sees(page, ".answer.good", "Solved");
    assert.equal(await moves(page), 3);
  }));
