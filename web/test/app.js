// What the tests of the app share: one browser and host for each file, and the usual steps.

import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { example, launch, press, sees, visit } from "./browser.js";
import { openRecord, serve } from "./serve.js";

export const text = (name) => readFileSync(example(name), "utf8");
export let browser, host;

before(async () => ([browser, host] = await Promise.all([launch(), serve()])));
after(() => Promise.all([browser?.close(), host?.close()]));

export function onApp(screen, use) {
  return visit(browser, host.url, screen, async (page) => {
    await sees(page, ".fight .badge", "Semi-complete seki");
    await use(page);
  });
}

export async function open(page, name, content) {
  await openRecord(page, name, content);
  await sees(page, ".heading", name);
}

export async function save(page, what) {
  await press(page, "Save");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, what)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

export const moves = (page) => page.locator(".trial .step:not(.ahead)").count();
