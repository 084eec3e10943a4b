// What the tests and the benchmark share: the browser, the two screens, and ways to use a board.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, colorScheme: "dark" },
};

export const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));

export function launch() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** Runs `use` on a page, which must raise no error or dialog, and fetch nothing from outside `url`. */
export async function visit(browser, url, options, use) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const trouble = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  context.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(url) || trouble.push(request.url()),
  );
  try {
    await page.goto(url);
    await use(page);
  } catch (error) {
    throw trouble.length ? new Error(trouble.join("\n"), { cause: error }) : error;
  } finally {
    await context.close();
  }
  assert.deepEqual(trouble, []);
}

/** The page as it stands must have no serious finding from axe-core, and must not spill sideways. */
export async function checkLayout(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

/** Where a point of the large board is on the screen, read off its coordinates. */
export function locate(page, point) {
  return page.$eval(
    ".board-box .board",
    (board, point) => {
      const label = (name) => [...board.querySelectorAll(".grid text")].find((it) => it.textContent === name);
      const [column, row] = [label(point[0]), label(point.slice(1))];
      const place = new DOMPoint(column.getAttribute("x"), row.getAttribute("y"));
      const { x, y } = place.matrixTransform(board.getScreenCTM());
      return { x, y };
    },
    point,
  );
}

/** Clicks or taps a point of the large board. */
export async function touch(page, point) {
  const { x, y } = await locate(page, point);
  if (await page.evaluate(() => matchMedia("(pointer: coarse)").matches)) await page.touchscreen.tap(x, y);
  else await page.mouse.click(x, y);
}

/** The points of the large board that match a selector, in alphabetical order. */
export function points(page, selector) {
  return page.$$eval(`.board-box ${selector}`, (nodes) =>
    nodes
      .map((node) => node.dataset.point)
      .sort()
      .join(" "),
  );
}

export const press = (page, name) =>
  page
    .getByRole("button", { name, exact: typeof name === "string" })
    .first()
    .click();

/** Waits until something visible that matches the selector has this text. */
export async function sees(page, selector, text) {
  const nodes = page.locator(selector);
  await nodes
    .filter({ hasText: text, visible: true })
    .first()
    .waitFor()
    .catch(async () => {
      assert.fail(`${selector} does not say ${text}, but ${JSON.stringify(await nodes.allTextContents())}`);
    });
}

/** Whether all of an element is on the screen, with nothing over its middle. */
export function isInView(page, selector) {
  return page.$eval(selector, (node) => {
    const { top, bottom, left, right } = node.getBoundingClientRect();
    const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top >= 0 && bottom <= innerHeight && node.contains(middle);
  });
}
