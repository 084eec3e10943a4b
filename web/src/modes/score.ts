// Counts the position, with the dead stones and the rules as the user says.

import type { Count, Group, Score as Sheet } from "goseki";
import { badge, button, element, fill, paragraph, tools } from "../../components/dom.js";
import { SIDES } from "../../components/frames.js";
import { marking } from "../../components/scene.js";
import type { Mark, Point, Stones } from "../../components/types";
import { SIDE_NAMES } from "../../components/words.js";
import { field, select } from "../controls";
import { engines, inWords, pause, Task } from "../engine";
import type { Work } from "../game";
import type { Host, Mode } from "./mode";

const RULES: Record<string, string> = {
  "": "As in the record",
  japanese: "Japanese",
  korean: "Korean",
  chinese: "Chinese",
  aga: "AGA",
  "new-zealand": "New Zealand",
  "tromp-taylor": "Tromp-Taylor",
};
const ITEMS: [keyof Count, string][] = [
  ["territory", "Territory"],
  ["stones", "Living stones"],
  ["dame", "One-sided dame"],
  ["prisoners", "Prisoners"],
  ["dead", "Dead stones"],
  ["handicap", "Handicap"],
  ["komi", "Komi"],
  ["button", "Button"],
  ["tax", "Group tax, taken off"],
];
const SETTLING = 100;

export class Score implements Mode {
  /** The solver's own groups and dead stones. */
  #groups: Group[] = [];
  #judgedDead: Point[] = [];
  #sheet = element("div", { role: "status" });
  #task = new Task((error) => fill(this.#sheet, paragraph(inWords(error), "notice")));
  #rules = select(Object.values(RULES), 0, (index) =>
    this.#change({ rules: Object.keys(RULES)[index] || undefined }),
  );
  #komi: HTMLInputElement = element("input", {
    type: "number",
    step: 0.5,
    change: () =>
      this.#change({
        komi: Number.isFinite(this.#komi.valueAsNumber) ? this.#komi.valueAsNumber : undefined,
      }),
  });
  #reset = button("Judge the stones again", () => this.#change({ dead: undefined }));
  readonly node = element(
    "section",
    { class: "panel score", "aria-label": "The score" },
    this.#sheet,
    tools(field("Rules", this.#rules), field("Komi", this.#komi), this.#reset),
    paragraph("Touch a group to count it as dead or alive.", "aside"),
  );

  constructor(private readonly host: Host) {}

  enter() {
    const { game, stage } = this.host;
    this.#rules.selectedIndex = Object.keys(RULES).indexOf(game.work.rules ?? "");
    this.#komi.valueAsNumber = game.setup().komi;
    this.#groups = [];
    stage.setMove(game.reading, game.move);
    stage.setSide(undefined);
    stage.show({ stones: game.stonesInView });
    fill(this.#sheet, element("h2", {}, "Counting…"));
    this.#count(SETTLING);
  }

  leave = () => this.#task.cancel();

  onGo(move: number) {
    this.host.game.goTo(move);
    this.enter();
  }

  onPoint(point: Point) {
    const group = this.#groups.find(({ stones }) => stones.includes(point));
    if (!group) return;
    const dead = this.host.game.work.dead ?? this.#judgedDead;
    this.#change({
      dead: dead.includes(point)
        ? dead.filter((it) => !group.stones.includes(it))
        : [...dead, ...group.stones],
    });
  }

  #change(change: Partial<Work>) {
    Object.assign(this.host.game.work, change);
    this.#count();
  }

  #count(delay = 0) {
    const { game } = this.host;
    const { rules, komi, dead, tried, move } = game.work;
    // The record itself is counted where it can be, since it may have a result and the players' marks.
    const position = tried.length ? game.history() : { ...game.source, move };
    this.#reset.hidden = !dead;
    this.#task.start(async (signal) => {
      await pause(signal, delay);
      const count = (dead?: Point[]) =>
        engines.fights.run(signal, (api) => api.score(position, { rules, komi, dead }));
      // The groups stay those of the solver's own count, so that a second touch undoes the first.
      const own = !dead || !this.#groups.length ? await count() : undefined;
      if (own) [this.#groups, this.#judgedDead] = [own.groups, own.dead];
      const sheet = dead || !own ? await count(dead) : own;
      this.#drawBoard(game.stonesInView, sheet);
      this.#drawSheet(sheet);
    });
  }

  #drawBoard(all: Stones, { dead, seki, unsettled, territory }: Sheet) {
    const marks = new Map<Point, Mark>([
      ...SIDES.flatMap((side) => marking(territory[side], { kind: side, name: `${side} territory` })),
      ...marking(seki, { kind: "seki", name: "in seki" }),
      ...marking(unsettled, { kind: "doubt", name: "unsettled" }),
    ]);
    const those = (areDead: boolean) =>
      new Map([...all].filter(([point]) => dead.includes(point) === areDead));
    this.host.stage.show({ stones: those(false), taken: those(true), marks });
  }

  #drawSheet({ margin, estimate, count, recorded_result, rules, seki, unsettled, open }: Sheet) {
    const result = margin === 0 ? "A draw" : `${margin > 0 ? "Black" : "White"} wins by ${Math.abs(margin)}`;
    const row = ([item, name]: [keyof Count, string]) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, name),
        SIDES.map((side) => element("td", {}, count[side][item])),
      );
    fill(
      this.#sheet,
      element(
        "h2",
        {},
        badge(estimate ? `Estimate: ${result}` : result, "even", estimate ? "likely" : "proved"),
        element("small", {}, ` ${RULES[rules] ?? rules} rules`),
      ),
      element(
        "table",
        { class: "count" },
        element(
          "tr",
          {},
          element("td"),
          SIDES.map((side) => element("th", { scope: "col" }, SIDE_NAMES[side])),
        ),
        ITEMS.filter(([item]) => SIDES.some((side) => count[side][item])).map(row),
        row(["total", "Total"]),
      ),
      paragraph(recorded_result && `The record says ${recorded_result}.`),
      paragraph(seki.length > 0 && "Squares mark the stones in seki."),
      paragraph(unsettled.length > 0 && "The stones with a question mark are unsettled."),
      paragraph(open.length > 0 && "Some borders are still open."),
    );
  }
}
