// Times the built app in Chromium on a slow processor: `npm run bench -- [--slowdown 4] [--page-only] [--review] GAME.sgf...`.
//
// Chromium's own throttle slows a page's thread and leaves its workers, which do the searching, at
// full speed. So this stops and resumes the whole renderer process, and needs a POSIX system.
// `--page-only` uses Chromium's throttle instead. `--review` times the first episodes of a review, in place
// of a seki and a reply in it.

import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { example, launch, locate, points, SCREENS, sees, visit } from "../test/browser.js";
import { openRecord, serve } from "../test/serve.js";

/** Milliseconds for which the renderer runs at a time. */
const SLICE = 4;
/** A reader looks at the verdict for at least this long before trying a move. */
const LOOKING = 1500;
/** Milliseconds after which something is taken never to appear. */
const PATIENCE = 60_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    slowdown: { type: "string", default: "4" },
    "page-only": { type: "boolean" },
    review: { type: "boolean" },
  },
});
const slowdown = Number(values.slowdown);
const files = positionals.length
  ? positionals.map((it) => resolve(process.env.INIT_CWD ?? "", it))
  : [example("game.sgf")];

/** Runs `work` while the renderers of this browser get one part in `slowdown` of the time. */
async function slowed(browser, page, work) {
  if (values["page-only"]) {
    await (
      await page.context().newCDPSession(page)
    ).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    return work();
  }
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const signal = (name) => renderers.forEach(({ id }) => process.kill(id, name));
  let isDone = false;
  const cycling = (async () => {
    while (!isDone) {
      const start = performance.now();
      await sleep(SLICE);
      signal("SIGSTOP");
      await sleep((slowdown - 1) * (performance.now() - start));
      signal("SIGCONT");
    }
  })();
  try {
    return await work();
  } finally {
    isDone = true;
    await cycling;
  }
}

/** The milliseconds, by the page's clock, from an event until a frame shows something new that matches. */
async function timed(page, event, selector, act) {
  await page.evaluate(
    ([event, selector, patience]) => {
      window.timing = new Promise((done) => {
        const old = document.querySelector(selector);
        const watch = ({ timeStamp }) => {
          const look = () => {
            if ([null, old].includes(document.querySelector(selector))) requestAnimationFrame(look);
            else done(performance.now() - timeStamp);
          };
          look();
        };
        addEventListener(event, watch, { once: true, capture: true });
        setTimeout(() => done(NaN), patience);
      });
    },
    [event, selector, PATIENCE],
  );
  await act();
  return page.evaluate(() => window.timing);
}

async function measure(browser, page, file) {
  await sees(page, ".fight", "seki");
  await page.getByText("Looking for groups").waitFor({ state: "detached" });
  return slowed(browser, page, async () => {
    const open = () => openRecord(page, basename(file), readFileSync(file));
    if (values.review) return { review: await timed(page, "change", ".story", open) };
    const opening = await timed(page, "change", ".fight .badge.even", open);
    await sleep(LOOKING);
    const [liberty] = (await points(page, ".key")).split(" ");
    if (Number.isNaN(opening) || !liberty) return { opening, reply: NaN };
    const { x, y } = await locate(page, liberty);
    return {
      opening,
      reply: await timed(page, "click", ".step:nth-child(2):not(.ahead)", () => page.mouse.click(x, y)),
    };
  });
}

const [browser, host] = await Promise.all([launch(), serve()]);
const results = [];
for (const file of files) {
  await visit(browser, host.url, SCREENS.desktop, async (page) => {
    results.push(await measure(browser, page, file));
    const times = Object.entries(results.at(-1)).map(([name, time]) => `${name} ${time.toFixed(0)} ms`);
    console.log(`${basename(file)}: ${times.join(", ")}`);
  });
}
for (const [name, goal] of Object.entries(values.review ? { review: 5000 } : { opening: 1000, reply: 200 })) {
  const times = results
    .map((it) => it[name])
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const [median, worst] = [times[times.length >> 1], times.at(-1)].map((it) => it?.toFixed(0));
  const within = times.filter((it) => it <= goal).length;
  console.log(
    `${name}: median ${median} ms, worst ${worst} ms, ${within} of ${files.length} within ${goal} ms`,
  );
}
await Promise.all([browser.close(), host.close()]);
