// Chooses the view from the address: `#3/120` is game 3 after move 120, and `#?q=ko` is the table.

import { find } from "../dom.js";
import { GameView } from "./game.js";
import { Overview } from "./overview.js";

/** @import { Row } from "../types" */

/** Browsers refuse to rewrite the address as often as a slider moves. */
const ADDRESS_DELAY = 200;

/** @type {HTMLScriptElement[]} */
const blocks = [...document.scripts].filter((script) => script.dataset.row);
const rows = withoutCommonFolder(
  blocks.map((block, index) => ({ ...JSON.parse(block.dataset.row ?? ""), number: index + 1 })),
);
const [tableSection, gameSection] = [find("#overview", HTMLElement), find("#game", HTMLElement)];
const hasTable = rows.length !== 1 || document.querySelector("#unreadable") !== null;
/** @type {Row | undefined} */
let shownRow;
/** @type {{ address: string, from: string, timer: number } | undefined} */
let pending;

const overview = new Overview(rows, (query) => remember(`#?${query}`));
const gameView = new GameView(gameSection, hasTable, (move) => remember(`#${shownRow?.number}/${move}`));

/** Drops the folder or archive that all the games are in. @param {Row[]} rows */
function withoutCommonFolder(rows) {
  /** @param {string} path */
  const parent = (path) => path.replace(/[^/\\!]*$/, "");
  let common = parent(rows[0]?.title ?? "");
  for (const { title } of rows) while (!title.startsWith(common)) common = parent(common.slice(0, -1));
  return rows.map((row) => ({ ...row, title: row.title.slice(common.length) }));
}

/** @param {string} address */
function remember(address) {
  clearTimeout(pending?.timer);
  pending = { address, from: location.href, timer: window.setTimeout(save, ADDRESS_DELAY) };
}

/** Writes the address, and with it how far the page is scrolled. */
function save() {
  clearTimeout(pending?.timer);
  // Back may have come first, and the entry is then another view's.
  if (!pending || pending.from === location.href)
    history.replaceState({ ...history.state, top: scrollY }, "", pending?.address ?? location.href);
  pending = undefined;
}

/** The table as it was left, for the link that leads back to it. */
let tablePlace = { address: "#?", top: 0 };

function route() {
  clearTimeout(pending?.timer);
  pending = undefined;
  const [, number, move] = location.hash.match(/^#(\d+)(?:\/(\d+))?$/) ?? [];
  shownRow = hasTable ? rows[Number(number) - 1] : rows[0];
  tableSection.hidden = Boolean(shownRow);
  gameSection.hidden = !shownRow;
  document.title = shownRow ? `${shownRow.title} · Seki report` : "Seki report";
  tablePlace = history.state?.table ?? tablePlace;
  if (shownRow) {
    history.replaceState({ ...history.state, table: tablePlace }, "");
    const game = JSON.parse(blocks[shownRow.number - 1].text);
    gameView.open(shownRow, game, move ? Number(move) : undefined, tablePlace.address);
  } else overview.open(location.hash.replace(/^#[^?]*/, ""));
  scrollTo(0, history.state?.top ?? (shownRow ? 0 : tablePlace.top));
}

// The browser would restore the scroll before the view that it belongs to is built.
history.scrollRestoration = "manual";
addEventListener("scroll", () => remember(pending?.from === location.href ? pending.address : location.href));
addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLAnchorElement)) return;
  save();
  if (!shownRow) tablePlace = { address: location.hash || "#?", top: scrollY };
});
addEventListener("hashchange", () => {
  route();
  (shownRow ? gameSection : tableSection).querySelector("h1")?.focus({ preventScroll: true });
});
route();
