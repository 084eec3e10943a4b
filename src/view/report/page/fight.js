
// A fight beside its matrix. Pointing at either lights up both, and the whole board too.

/** How much of a line to show at first: a kill up to its largest capture, and else all. */
function climax({ tone, frames }) {
  const captures = frames.map((frame) => frame.split(" ").length - 1);
  const largest = Math.max(0, ...captures);
  return largest > 1 && ["good", "bad"].includes(tone) ? captures.indexOf(largest) + 1 : frames.length;
}

class FightCard {
  constructor(view, fight) {
    Object.assign(this, { view, fight, side: view.toPlay() });
    this.board = new BoardView(view.game, fight.crop, `The fight at ${fight.place}`);
    this.cells = [];
    this.answer = element("div", { class: "answer", role: "status" });
    this.line = element("div", { class: "line" });
    this.sides = ["black", "white"].map((side) =>
      element("button", { "data-side": side, click: () => this.choose(side) }, stoneIcon(side), SIDE_NAMES[side]),
    );
    this.node = this.build();
    this.addTargets(this.board, true);
    this.addTargets(view.board, false);
  }

  build() {
    const { fight } = this;
    const [title, ...standing] = fight.headline.split(", ");
    const moment = fight.move === this.view.move ? "" : `, as read after move ${fight.move}`;
    const paragraph = (text, kind) => text && element("p", { class: kind }, text);
    return element(
      "article",
      { class: "panel fight" },
      element(
        "h2",
        {},
        element("span", { class: `badge ${verdictTone(fight)}` }, title),
        element("small", {}, ` at ${fight.place}, ${standing.join(", ")}${moment}`),
      ),
      element("div", { class: "pair" }, this.board.node, element("div", { class: "scrolls" }, this.matrix())),
      element("div", { class: "try", role: "group", "aria-label": "Side to try" }, "Try a move for", this.sides),
      this.answer,
      this.line,
      paragraph(fight.reasons.join(" ")),
      paragraph(fight.overruled, "overruled"),
      paragraph(fight.first.black),
      paragraph(fight.first.white),
      paragraph(fight.assumption, "aside"),
    );
  }

  matrix() {
    const { black, white } = this.fight.chains;
    const margins = ["eyes", "outside"].filter((kind) =>
      [...black, ...white].some((chain) => chain[kind].length),
    );
    const head = (side, chain) =>
      this.cell("th", { chains: [chain], points: [] }, stoneIcon(side, chain.label));
    const count = (chains, points, kind) => {
      const name = `${points.length} ${kind}: ${chains.map((chain) => chain.label).join(" and ")}`;
      const attributes = { class: kind, "data-count": points.length, "aria-label": name, tabindex: 0 };
      return this.cell("td", { chains, points }, points.length, attributes);
    };
    const title = (kind) => element("th", { class: "margin" }, kind);
    const row = (...cells) => element("tr", {}, cells);
    return element(
      "table",
      { class: "matrix" },
      element("caption", {}, "Shared liberties"),
      row(element("td"), black.map((chain) => head("black", chain)), margins.map(title)),
      white.map((chain, index) =>
        row(
          head("white", chain),
          this.fight.liberties[index].map((points, column) => count([chain, black[column]], points, "shared")),
          margins.map((kind) => count([chain], chain[kind], kind)),
        ),
      ),
      margins.map((kind) => row(title(kind), black.map((chain) => count([chain], chain[kind], kind)))),
    );
  }

  /** A cell of the matrix, which stands for some liberties of one or two chains. */
  cell(name, meaning, content, attributes = {}) {
    const enter = () => (name === "th" ? this.lightChain(meaning.chains[0]) : this.light([meaning]));
    const node = element(name, { ...attributes, ...pointing(enter, () => this.light([])) }, content);
    this.cells.push(Object.assign(meaning, { node }));
    return node;
  }

  light(cells, chains = cells.flatMap((cell) => cell.chains)) {
    // The stones that the matrix speaks of may be gone in the line that is shown.
    if (this.view.trial) [cells, chains] = [[], []];
    const points = [...cells.flatMap((cell) => cell.points), ...chains.flatMap((chain) => chain.stones)];
    for (const board of [this.board, this.view.board]) board.light([...new Set(points)]);
    for (const cell of this.cells) {
      const isHead = cell.node.tagName === "TH";
      cell.node.classList.toggle("lit", isHead ? chains.includes(cell.chains[0]) : cells.includes(cell));
    }
  }

  lightChain(chain) {
    this.light(this.cells.filter((cell) => cell.points.length && cell.chains.includes(chain)), [chain]);
  }

  lightPoint(point) {
    const chain = this.chains().find(({ stones }) => stones.includes(point));
    if (chain) this.lightChain(chain);
    else this.light(this.cells.filter((cell) => cell.points.includes(point)));
  }

  chains() {
    return [...this.fight.chains.white, ...this.fight.chains.black];
  }

  addTargets(board, byKeyboard) {
    for (const point of this.fight.area) {
      const listeners = pointing(() => this.lightPoint(point), () => this.light([]));
      const play = () => this.play(point);
      const playable = !this.view.stones().has(point) && { class: "playable", click: play };
      const keyboard = playable && byKeyboard && {
        tabindex: 0,
        role: "button",
        "aria-label": `Play ${point}`,
        keydown(event) {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          play();
        },
      };
      board.addTarget(point, { class: "pointable", ...listeners, ...playable, ...keyboard });
    }
  }

  choose(side) {
    this.side = side;
    if (this.view.trial?.card === this) this.play(this.view.trial.point);
    else this.view.draw();
  }

  play(point) {
    const play = this.fight.trials[this.side][point] ?? {
      tone: "unknown",
      text: `${SIDE_NAMES[this.side]} ${point} is illegal, or was not read.`,
      frames: [],
    };
    this.light([]);
    this.view.try({ card: this, point, ...play, shown: climax(play) });
  }

  draw(scene) {
    const trial = this.view.trial?.card === this ? this.view.trial : undefined;
    this.board.show(scene);
    for (const button of this.sides) button.setAttribute("aria-pressed", button.dataset.side === this.side);
    this.answer.className = `answer ${trial?.tone ?? ""}`;
    this.answer.textContent = trial?.text ?? "Click an empty point of the fight to play there.";
    if (trial !== this.drawn) this.line.replaceChildren(...(trial ? this.steps(trial) : []));
    this.drawn = trial;
    for (const [index, step] of this.line.querySelectorAll(".step").entries()) {
      step.setAttribute("aria-pressed", index + 1 === trial.shown);
    }
  }

  /** A button for each move of a line, and one to take the line back. */
  steps(trial) {
    const step = (frame, index) => {
      const { side, point } = moveOf(frame);
      const click = () => this.view.try(Object.assign(trial, { shown: index + 1 }));
      return element("button", { class: "step", click }, stoneIcon(side, index + 1), point);
    };
    const takeBack = () => {
      this.view.try(undefined);
      this.sides.find((button) => button.dataset.side === this.side).focus();
    };
    return [...trial.frames.map(step), element("button", { class: "undo", click: takeBack }, "Take back")];
  }
}
