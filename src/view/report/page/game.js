
// One game: the board, the slider, the fights at the chosen move, and the turning points.

const overlaps = (some, others) => some.some((point) => others.includes(point));

class GameView {
  constructor(row, game, onMove) {
    Object.assign(this, { game, onMove, turns: game.turns ?? [], last: game.frames.length - 1 });
    this.positions = [];
    for (const frame of game.frames) this.positions.push(stonesAfter(this.positions.at(-1), frame));
    this.board = new BoardView(game, undefined, "The whole board");
    byId("board").replaceChildren(this.board.node);
    byId("controls").hidden = this.last === 0;
    byId("slider").max = this.last;
    byId("warnings").replaceChildren(...game.warnings.map((text) => element("li", {}, `Warning: ${text}`)));
    this.writeHeading(row);
    this.writeTurns();
  }

  writeHeading(row) {
    const player = (side) =>
      element("span", { class: "player" }, stoneIcon(side), element("bdi", {}, row[side] || SIDE_NAMES[side]));
    byId("players").replaceChildren(player("black"), " ", player("white"));
    byId("facts").textContent = [row.title, row.date, row.result].filter(Boolean).join(" · ");
    document.title = `${row.title} · Seki report`;
  }

  writeTurns() {
    const kind = (turn) => (turn.mistake ? "mistake" : undefined);
    const name = (turn) => `Move ${turn.move}: ${turn.title}`;
    const mark = (turn) => {
      const node = element("button", { class: kind(turn), title: name(turn), tabindex: -1, click: () => this.go(turn.move) });
      node.style.left = `${(100 * turn.move) / this.last}%`;
      return node;
    };
    const item = (turn) =>
      element(
        "li",
        { class: kind(turn), "data-move": turn.move },
        element("button", { class: "link", click: () => this.go(turn.move) }, name(turn)),
        element("p", {}, turn.text),
        turn.better && element("button", { click: () => this.showBetter(turn) }, `Show ${turn.better}`),
      );
    byId("marks").replaceChildren(...this.turns.map(mark));
    byId("history").hidden = this.turns.length === 0;
    byId("history").querySelector("ol").replaceChildren(...this.turns.map(item));
  }

  showBetter(turn) {
    this.go(turn.move - 1);
    const card = this.cards.find(({ fight }) => overlaps(fight.area, turn.stones));
    card?.choose(turn.player);
    card?.play(turn.better);
    card?.node.scrollIntoView({ block: "nearest" });
  }

  stones() {
    return this.positions[this.move];
  }

  toPlay() {
    if (this.move < this.last) return moveOf(this.game.frames[this.move + 1]).side;
    return moveOf(this.game.frames[this.move]).side === "black" ? "white" : "black";
  }

  /** A reading holds at another move if no stone of the fight, and no verdict on it, changed between. */
  holds(fight) {
    if (!this.game.turns) return fight.move === this.move;
    const [from, to] = [Math.min(fight.move, this.move), Math.max(fight.move, this.move)];
    const then = this.positions[fight.move];
    const changes = (turn) => from < turn.move && turn.move <= to && overlaps(turn.stones, fight.area);
    return fight.area.every((point) => then.get(point) === this.stones().get(point)) && !this.turns.some(changes);
  }

  /** The nearest reading of each fight that stands at this move. */
  fightsNow() {
    const distance = (fight) => Math.abs(fight.move - this.move);
    const stones = ({ chains }) => [...chains.white, ...chains.black].flatMap((chain) => chain.stones);
    const readings = this.game.fights.filter((fight) => this.holds(fight));
    const chosen = [];
    for (const fight of readings.sort((a, b) => distance(a) - distance(b))) {
      if (!chosen.some((other) => overlaps(stones(other), stones(fight)))) chosen.push(fight);
    }
    return chosen;
  }

  go(move) {
    this.move = Math.max(0, Math.min(this.last, move));
    this.trial = undefined;
    this.board.targets.replaceChildren();
    this.board.light([]);
    this.cards = this.fightsNow().map((fight) => new FightCard(this, fight));
    const none = this.move === this.game.opens ? "No fight in this position." : "No fight was read at this move.";
    const cards = this.cards.map((card) => card.node);
    byId("fights").replaceChildren(...(cards.length ? cards : [element("p", { class: "panel notice" }, none)]));
    this.writeMoment();
    this.draw();
    this.onMove(this.move);
  }

  goToTurn(direction) {
    const moves = this.turns.map((turn) => turn.move).filter((move) => (move - this.move) * direction > 0);
    this.go(direction > 0 ? (moves[0] ?? this.last) : (moves.at(-1) ?? 0));
  }

  writeMoment() {
    const { side, point } = moveOf(this.game.frames[this.move]);
    const moment = side ? `Move ${this.move}: ${SIDE_NAMES[side]} ${point === "pass" ? "passes" : point}` : "Start";
    byId("slider").value = this.move;
    byId("slider").setAttribute("aria-valuetext", moment);
    byId("moment").textContent = moment;
    byId("comment").textContent = this.game.comments[this.move] ?? "";
    for (const item of byId("history").querySelectorAll("li")) {
      item.classList.toggle("current", Number(item.dataset.move) === this.move);
    }
  }

  try(trial) {
    this.trial = trial;
    this.draw();
  }

  draw() {
    const scene = this.trial?.frames.length ? this.trialScene() : this.plainScene();
    this.board.show(scene);
    for (const card of this.cards) card.draw(scene);
  }

  plainScene() {
    const chains = this.cards.flatMap((card) => card.chains());
    return {
      stones: this.stones(),
      taken: new Map(),
      labels: new Map(chains.flatMap(({ stones, label }) => stones.map((point) => [point, label]))),
      keys: this.cards.flatMap(({ fight }) => fight.liberties.flat(2)),
      last: moveOf(this.game.frames[this.move]).point,
    };
  }

  /** The line's stones carry their numbers, and what it captures stays as a shadow. */
  trialScene() {
    const scene = { stones: this.stones(), taken: new Map(), labels: new Map(), keys: [] };
    for (const [index, frame] of this.trial.frames.slice(0, this.trial.shown).entries()) {
      scene.taken = new Map([...scene.taken, ...scene.stones]);
      scene.stones = stonesAfter(scene.stones, frame);
      scene.last = moveOf(frame).point;
      scene.labels.set(scene.last, index + 1);
    }
    for (const point of scene.stones.keys()) scene.taken.delete(point);
    return scene;
  }
}
