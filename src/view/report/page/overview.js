
// The table of games, with its sorting and filters.

const PAGE_ROWS = 200;

const fightBadge = (fight) =>
  element(
    "span",
    { class: `badge ${verdictTone(fight)}` },
    fight.proved || fight.verdict === "unknown" ? fight.title : `${fight.title} (not proved)`,
    " ",
    element("code", {}, `[${fight.matrix}]`),
  );

const TABLE_COLUMNS = [
  { name: "Game", key: (row) => row.title, cell: (row) => element("a", { href: `#${row.number}` }, row.name) },
  { name: "Fights", key: (row) => row.fights.length, cell: (row) => row.fights.map(fightBadge), largestFirst: true },
  { name: "Mistakes", key: (row) => row.mistakes, largestFirst: true },
  { name: "Black", key: (row) => row.black },
  { name: "White", key: (row) => row.white },
  { name: "Date", key: (row) => row.date },
  { name: "Result", key: (row) => row.result },
];

/** The folder or archive that all the games are in, which the table need not repeat. */
function commonPlace(rows) {
  const parent = (path) => path.replace(/[^/\\!]*$/, "");
  let common = parent(rows[0]?.title ?? "");
  for (const { title } of rows) while (!title.startsWith(common)) common = parent(common.slice(0, -1));
  return common;
}

class Overview {
  constructor(rows) {
    const { length } = commonPlace(rows);
    this.rows = rows.map((row) => ({ ...row, name: row.title.slice(length) }));
    Object.assign(this, { chosen: {}, limit: PAGE_ROWS });
    this.columns = TABLE_COLUMNS.filter((column) => rows.some((row) => (column.key(row) ?? "") !== ""));
    const head = (column) =>
      element("th", {}, element("button", { click: (event) => this.sort(column, event.target.parentNode) }, column.name));
    byId("games").tHead.rows[0].append(...this.columns.map(head));
    for (const bar of document.querySelectorAll(".bar")) bar.onclick = () => this.choose(bar.dataset);
    byId("search").oninput = byId("with-findings").onchange = () => this.draw();
    byId("more").onclick = () => this.draw(this.limit + PAGE_ROWS);
    this.draw();
  }

  sort(column, head) {
    const before = head.getAttribute("aria-sort");
    const ascends = before ? before === "descending" : !column.largestFirst;
    for (const other of head.parentNode.children) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", ascends ? "ascending" : "descending");
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    this.rows = this.rows.toSorted((a, b) => compare(column.key(a), column.key(b)) * (ascends ? 1 : -1));
    this.draw();
  }

  choose({ kind, key }) {
    this.chosen[kind] = this.chosen[kind] === key ? undefined : key;
    for (const bar of document.querySelectorAll(".bar")) {
      bar.setAttribute("aria-pressed", this.chosen[bar.dataset.kind] === bar.dataset.key);
    }
    this.draw();
  }

  matching() {
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = Object.entries(this.chosen).filter(([, key]) => key);
    const wantsFindings = byId("with-findings").checked;
    const text = ({ title, black, white, date, result, fights }) =>
      [title, black, white, date, result, ...fights.flatMap((fight) => [fight.verdict, fight.title, fight.matrix, ...fight.kind])]
        .join(" ")
        .toLowerCase();
    const isChosen = (fight) => chosen.every(([kind, key]) => [fight[kind]].flat().includes(key));
    return this.rows.filter(
      (row) =>
        (!wantsFindings || row.fights.length || row.mistakes) &&
        (!chosen.length || row.fights.some(isChosen)) &&
        words.every((word) => text(row).includes(word)),
    );
  }

  draw(limit = PAGE_ROWS) {
    const rows = this.matching();
    const line = (row) =>
      element("tr", {}, this.columns.map((column) => element("td", {}, (column.cell ?? column.key)(row))));
    this.limit = limit;
    byId("games").tBodies[0].replaceChildren(...rows.slice(0, limit).map(line));
    byId("matches").textContent = `${rows.length} of ${this.rows.length} games`;
    byId("more").hidden = rows.length <= limit;
  }
}
