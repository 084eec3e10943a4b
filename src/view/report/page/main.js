
// Chooses the view from the address: `#3/120` is game 3 after move 120.

const blocks = [...document.querySelectorAll("script[data-row]")];
const rows = blocks.map((block, index) => ({ ...JSON.parse(block.dataset.row), number: index + 1 }));
let view;
let pendingAddress;

function route() {
  clearTimeout(pendingAddress);
  const [, number, move] = location.hash.match(/^#(\d+)(?:\/(\d+))?$/) ?? [];
  const row = rows.length === 1 ? rows[0] : rows[number - 1];
  byId("overview").hidden = Boolean(row);
  byId("game").hidden = !row;
  document.title = "Seki report";
  view = row && new GameView(row, JSON.parse(blocks[row.number - 1].textContent), (now) => remember(row, now));
  view?.go(Number(move ?? view.game.opens));
}

/** Browsers refuse to rewrite the address as often as a slider moves. */
function remember(row, move) {
  clearTimeout(pendingAddress);
  pendingAddress = setTimeout(() => history.replaceState(null, "", `#${row.number}/${move}`), 300);
}

const ACTIONS = {
  start: () => view.go(0),
  "previous-turn": () => view.goToTurn(-1),
  previous: () => view.go(view.move - 1),
  next: () => view.go(view.move + 1),
  "next-turn": () => view.goToTurn(1),
  end: () => view.go(view.last),
};

const KEYS = {
  Home: ACTIONS.start,
  "[": ACTIONS["previous-turn"],
  ArrowLeft: ACTIONS.previous,
  ArrowRight: ACTIONS.next,
  "]": ACTIONS["next-turn"],
  End: ACTIONS.end,
  Escape: () => view.try(undefined),
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
byId("slider").oninput = (event) => view.go(event.target.valueAsNumber);
byId("back").hidden = rows.length === 1;

addEventListener("keydown", (event) => {
  const isShortcut = (event.altKey || event.ctrlKey || event.metaKey) && event.key.length > 1;
  if (!view || !KEYS[event.key] || isShortcut) return;
  event.preventDefault();
  KEYS[event.key]();
});

addEventListener("hashchange", () => {
  route();
  document.querySelector("section:not([hidden]) > header h1").focus();
});

if (rows.length !== 1) new Overview(rows);
route();
