// One game of a report: the board, the fights at the chosen move, and the turning points.

import { Cards } from "../card.js";
import { element, fill, listItem, paragraph, playerName } from "../dom.js";
import { moveOf, opponent, overlaps, pointsOf, positionsOf, SIDES, toPlayAfter } from "../frames.js";
import { LinePanel } from "../line.js";
import { betterMove, lineScene, marking, positionScene } from "../scene.js";
import { Stage } from "../stage.js";
import { majorTurns, Stories, turnAt, TurnPanel } from "../turns.js";
import { SIDE_NAMES } from "../words.js";
import { Trial } from "./answers.js";
import { fightsAt } from "./readings.js";

/** @import { Fight, Play, Point, ReportedGame, Row, Side, Stones, Turn } from "../types" */

export class GameView {
  /** Nothing reads it before `open`. */
  #game = /** @type {ReportedGame} */ ({});
  /** @type {Stones[]} */
  #positions = [];
  /** @type {Turn[]} */
  #turns = [];
  #move = 0;
  /** @type {Side} */
  #side = "black";
  /** @type {Fight[]} */
  #fights = [];
  /** @type {Turn | undefined} */
  #turn;
  /** @type {Trial | undefined} */
  #trial;

  #stage = new Stage({
    onPoint: (point) => this.#touch(point),
    onHover: (point) => this.#cards.lightPoint(this.#trial ? undefined : point),
    onGo: (move) => this.#go(move),
    onTurn: (turn) => this.#goToTurn(turn),
    onStep: (direction) => this.#step(direction),
    onSide: () => this.#changeSides(),
    onEscape: () => this.#close(),
  });
  #cards = new Cards({
    // The stones that the matrix speaks of may be gone in the line that is shown.
    onLight: (points) => this.#stage.light(this.#trial ? [] : points),
    onChoose: (fight) => this.#stage.lookAt(fight.area, true),
  });
  #line = new LinePanel({
    onShow: (moves) => this.#step(moves - (this.#trial?.shown ?? 0)),
    onTakeBack: () => this.#step(-1),
    onClose: () => this.#close(),
  });
  #turnPanel = new TurnPanel((turn, play, move) => this.#showLine(turn, play, move));
  #episodes = new Stories("Review", (turn) => this.#goToTurn(turn));
  #history = new Stories("Turning points", (turn) => this.#goToTurn(turn));
  #hint = element("p", { class: "aside hint" }, "Touch an empty point of a fight to play there.");
  #warnings = element("ul", { class: "warnings" });
  #heading = element("header");

  /**
   * @param {HTMLElement} section
   * @param {boolean} hasOthers Whether the report has a table of games to go back to.
   * @param {(move: number) => void} onMove
   */
  constructor(section, hasOthers, onMove) {
    this.hasOthers = hasOthers;
    this.onMove = onMove;
    const side = element(
      "div",
      { class: "side" },
      this.#stage.comment,
      this.#line.node,
      this.#turnPanel.node,
      this.#cards.node,
      this.#hint,
      this.#warnings,
    );
    const lists = element("div", { class: "lists" }, this.#episodes.node, this.#history.node);
    fill(section, this.#heading, element("div", { class: "columns" }, this.#stage.node, side, lists));
  }

  /**
   * @param {Row} row
   * @param {ReportedGame} game
   * @param {number | undefined} move
   * @param {string} back The address of the table.
   */
  open(row, game, move, back) {
    [this.#game, this.#positions] = [game, positionsOf(game)];
    const [episodes, history] = [game.episodes?.stories ?? [], game.history ?? []];
    this.#turns = [...episodes, ...history].flatMap((story) => story.turns);
    const players = SIDES.map((side) => playerName(side, row[side] || SIDE_NAMES[side]));
    fill(
      this.#heading,
      this.hasOthers && element("a", { class: "back", href: back }, "← All games"),
      element("h1", { tabindex: -1 }, players),
      paragraph([row.title, row.date, row.result].filter(Boolean).join(" · "), "facts"),
    );
    const hidden = game.filtered
      ? ["This report's filter hides some fights or turning points of this game."]
      : [];
    fill(this.#warnings, [...hidden, ...game.warnings].map(listItem));
    this.#episodes.show(episodes);
    this.#episodes.node.hidden = !game.episodes;
    fill(this.#episodes.status, paragraph(game.episodes?.summary, "notice"));
    this.#history.show(history);
    this.#history.node.hidden = !history.length;
    this.#stage.setGrid(game);
    this.#go(Math.min(move ?? game.opens, game.frames.length - 1));
    this.#stage.setTurns([...episodes, ...history].flatMap(majorTurns));
  }

  /** @param {number} move @param {Turn} [turn] */
  #go(move, turn = turnAt(this.#turns, move)) {
    [this.#move, this.#turn, this.#trial, this.#side] = [
      move,
      turn,
      undefined,
      toPlayAfter(this.#game, move),
    ];
    /** @param {Fight} fight */
    const isAtTurn = (fight) => Number(overlaps(fight.area, this.#turn?.stones ?? []));
    this.#fights = fightsAt(this.#game.fights, move).sort((a, b) => isAtTurn(b) - isAtTurn(a));
    /** @param {Fight} fight */
    const remark = (fight) => (fight.move === move ? "" : `, as read after move ${fight.move}`);
    if (this.#fights.length) this.#cards.show(this.#game, this.#positions[move], this.#fights, remark);
    else this.#cards.say(!this.#turn && this.#noFight());
    this.#hint.hidden = !this.#fights.length;
    this.#stage.setMove(this.#game, move);
    this.#turnPanel.show(this.#turn);
    for (const stories of [this.#episodes, this.#history]) stories.mark(this.#turn);
    this.#draw();
    this.onMove(move);
  }

  #noFight() {
    if (this.#game.filtered) return "No fight here passes the filter.";
    return this.#move === this.#game.opens ? "No fight in this position." : "No fight was read at this move.";
  }

  /** @param {Turn} turn */
  #goToTurn(turn) {
    this.#go(turn.move, turn);
    this.#stage.lookAt(turn.stones);
    this.#draw();
    this.#stage.reveal(this.#turnPanel.node);
  }

  /** @param {Turn} turn @param {Play} play @param {number} move */
  #showLine(turn, play, move) {
    this.#go(move, turn);
    this.#side = moveOf(play.frames[0])?.side ?? this.#side;
    this.#trial = new Trial(
      this.#fights.find((fight) => overlaps(fight.area, turn.stones)),
      this.#side,
    );
    this.#trial.follow({ ...play, isGuess: !turn.proved }, play.frames.length);
    this.#stage.lookAt([...turn.stones, ...pointsOf(play.frames)]);
    this.#draw();
    this.#stage.reveal(this.#line.node);
  }

  /** @param {Point} point */
  #touch(point) {
    const turn = this.#trial ? undefined : this.#turn;
    if (turn?.better && betterMove(turn) === point) return this.#showLine(turn, turn.better, turn.move - 1);
    const fight = this.#fights.find(({ area }) => area.includes(point));
    if (this.#scene().stones.has(point)) return fight && !this.#trial && this.#stage.lookAt(fight.area);
    if (!this.#trial?.shown) {
      if (!fight) return;
      if (fight !== this.#trial?.fight) this.#trial = new Trial(fight, this.#side);
      this.#stage.lookAt(fight.area);
    }
    this.#trial?.play(point);
    this.#draw();
    this.#stage.reveal(this.#line.node);
  }

  /** @param {number} moves */
  #step(moves) {
    if (!this.#trial) return false;
    this.#trial.show(this.#trial.shown + moves);
    if (this.#trial.shown === 0) this.#close();
    else this.#draw();
    return true;
  }

  #changeSides() {
    this.#side = opponent(this.#trial?.toPlay() ?? this.#side);
    this.#trial = undefined;
    this.#draw();
  }

  #close() {
    if (!this.#trial) return;
    this.#trial = undefined;
    // A better move was shown in the position before its turning point.
    if (this.#turn && this.#turn.move !== this.#move) this.#goToTurn(this.#turn);
    else this.#draw();
  }

  #scene() {
    const stones = this.#positions[this.#move];
    if (!this.#trial) return positionScene(stones, this.#game, this.#move, this.#fights, this.#turn);
    const marks = new Map(marking(this.#trial.choices(), { kind: "hint", name: "has an answer" }));
    return { ...lineScene(stones, this.#trial.frames.slice(0, this.#trial.shown)), marks };
  }

  #draw() {
    // The answers alternate from the first move, so sides can be changed only before it.
    this.#stage.setSide(this.#fights.length && !this.#trial?.shown ? this.#side : undefined);
    this.#stage.light([]);
    this.#stage.show(this.#scene());
    this.#line.show(this.#trial?.state());
  }
}
