//! The answers that a page carries for a fight, since it has no solver.

use std::collections::{BTreeMap, VecDeque};

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, Point, PointSet, Rules};
use goseki_life::{Finding, Outcome, Turn};
use goseki_record::Position;
use serde::Serialize;

use super::capture::to_capture;
use super::frame::{frames, token};
use crate::fight::{Fight, Trial};
use crate::problem::{self, Grade, Problem, Solver, effort};
use crate::view::analysis::prose;

/// The most answers to later moves, for one side in one fight. They make most of a page's size.
pub(crate) const LATER_ANSWERS: usize = 40;
const MEMORY: usize = 16 << 20;

/// Each answer under the moves up to the one that it answers: `XB1 OD1 XA1`.
pub(crate) type Answers = BTreeMap<String, Play>;

/// A move with the line that follows it.
#[derive(Serialize)]
pub(crate) struct Play {
    pub tone: Tone,
    pub text: String,
    pub frames: Vec<String>,
}

/// What a move is for the side that plays it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tone {
    Good,
    Even,
    Ko,
    Bad,
    Unknown,
}

/// Works out the answers of one game.
pub(crate) struct Answerer {
    solver: Solver,
    rules: Rules,
    budget: Budget,
}

impl Answerer {
    pub fn new(rules: Rules) -> Self {
        Self { solver: Solver::new(MEMORY, 1), rules, budget: Budget::nodes(effort::PAGE_GAME) }
    }

    /// The answer to each first move of either side, and to at most `later` moves of each after those.
    pub fn answers(&mut self, board: &Board, fight: &Fight, later: usize) -> Answers {
        let mut answers = Answers::new();
        for side in Colour::BOTH {
            let trials = &fight.first[side].trials;
            let mut open = VecDeque::new();
            for trial in trials {
                let turn = Turn::first(side).then(Move::Play(trial.point));
                self.add(&mut answers, &mut open, (board, fight), turn, trial.clone());
            }
            let Some(problem) = (later > 0).then(|| self.pose(board, fight, side)).flatten() else {
                continue;
            };
            let most = answers.len() + later;
            // Breadth first, and all the moves of a position or none, so that the answers end evenly.
            while let Some(turn) = open.pop_front() {
                let points = legal_points(&position_after(board, &turn), &fight.area);
                if answers.len() + points.len() > most {
                    break;
                }
                for point in points {
                    let turn = turn.then(Move::Play(point));
                    if let Some(trial) = self.trial(&problem, fight, &turn, point) {
                        self.add(&mut answers, &mut open, (board, fight), turn, trial);
                    }
                }
            }
        }
        answers
    }

    /// The moves in `area` until some of the dead stones are taken. There are none if that has
    /// happened, or if they were not found.
    pub fn capture(&mut self, position: Position, dead: PointSet, area: PointSet) -> Vec<Move> {
        let options = self.options(dead, area);
        let find = |part: &mut Budget| to_capture(&mut self.solver, position, &options, part);
        self.budget.capped(effort::PAGE_ANSWER, find).unwrap_or_default()
    }

    fn options(&self, targets: PointSet, area: PointSet) -> problem::Options {
        problem::Options { targets, area: Some(area), rules: self.rules, ..Default::default() }
    }

    /// The fight as a problem, if it is proved as one to the same outcome.
    fn pose(&mut self, board: &Board, fight: &Fight, side: Colour) -> Option<Problem> {
        let opening = Some(&fight.first[side]).filter(|it| !it.trials.is_empty())?;
        let options = self.options(fight.all_stones(), fight.area);
        let position = Position::new(board.clone(), side);
        let solve = |part: &mut Budget| self.solver.solve(&position, &options, part);
        let (solution, _) = self.budget.capped(3 * effort::PAGE_ANSWER, solve).ok()?;
        outcome(&solution.grade, fight)?.is_like(opening.outcome).then_some(solution.problem)
    }

    /// What is proved to come of the last move of `turn`, which is at `point`.
    fn trial(
        &mut self,
        problem: &Problem,
        fight: &Fight,
        turn: &Turn,
        point: Point,
    ) -> Option<Trial> {
        self.budget.capped(effort::PAGE_ANSWER, |part| {
            let grade = self.solver.grade(problem, turn, part)?;
            let outcome = outcome(&grade, fight)?;
            let line = if outcome.is_seki() {
                // A reply is shown only where the seki needs one.
                let passed = self.solver.grade(problem, &turn.then(Move::Pass), part)?;
                let is_safe = passed.outcome == grade.outcome;
                grade.best.filter(|_| !is_safe).into_iter().collect()
            } else {
                self.solver.line(problem, turn, part)
            };
            let dead = outcome.killer().map(|winner| fight.stones(!winner)).unwrap_or_default();
            Some(Trial { point, outcome, line, dead, points: None })
        })
    }

    /// Adds the answer to the last move of `turn`, and the position after the reply to `open`.
    fn add(
        &mut self,
        answers: &mut Answers,
        open: &mut VecDeque<Turn>,
        (board, fight): (&Board, &Fight),
        turn: Turn,
        mut trial: Trial,
    ) {
        let side = !turn.to_play;

        let outcome = trial.outcome.found();
        // A move that ends a seki by letting one side live gives up the other's stones in it.
        if let Some(Outcome::Life(owner)) = outcome
            && fight.verdict().is_seki()
        {
            trial.dead |= fight.stones(!owner);
        }
        if let Some(Outcome::Kill(winner) | Outcome::Life(winner)) = outcome {
            let dead = trial.dead & board.stones(!winner);
            let end = position_after(board, &turn.then_all(&trial.line));
            trial.line.extend(self.capture(end, dead, fight.area));
        }
        let text = prose::trial(side, &trial);
        let is_over = |turn: &Turn| {
            let standing = position_after(board, turn).board.occupied();
            !trial.dead.is_empty() && !trial.dead.intersects(&standing)
        };
        if trial.outcome != Finding::Unknown && !is_over(&turn) {
            // Where no reply is needed, a pass lets the same side go on.
            let replied = turn.then(trial.line.first().copied().unwrap_or(Move::Pass));
            open.extend((!is_over(&replied)).then_some(replied));
            if trial.line.is_empty() {
                trial.line.push(Move::Pass);
            }
        }
        let moves: Vec<Move> = turn.then_all(&trial.line).played.iter().map(|it| it.1).collect();
        let frames = frames(board, turn.played[0].0, &moves).split_off(turn.played.len() - 1);
        let tone = match outcome {
            Some(Outcome::Kill(winner) | Outcome::Exchange(winner) | Outcome::Life(winner)) => {
                if winner == side {
                    Tone::Good
                } else {
                    Tone::Bad
                }
            }
            Some(Outcome::Ko { .. }) => Tone::Ko,
            Some(Outcome::Seki) => Tone::Even,
            None => Tone::Unknown,
        };
        let key: Vec<String> = turn.played.iter().map(|&(side, it)| token(side, it)).collect();
        answers.insert(key.join(" "), Play { tone, text, frames });
    }
}

/// A proved grade as the outcome of a fight.
fn outcome(grade: &Grade, fight: &Fight) -> Option<Finding<Outcome>> {
    // A problem has one stake for each side, so it may count an exchange otherwise than the fight does.
    let outcome = match grade.outcome.killer() {
        Some(side) => fight.exchange.is_none().then_some(Outcome::Kill(side))?,
        None => grade.outcome.found()?,
    };
    grade.is_proved().then_some(Finding::Proved(outcome))
}

fn position_after(board: &Board, turn: &Turn) -> Position {
    let mut position = Position::new(board.clone(), turn.to_play);
    for &(side, played) in &turn.played {
        position.play(side, played);
    }
    position
}

fn legal_points(position: &Position, area: &PointSet) -> Vec<Point> {
    let is_legal =
        |&point: &Point| position.clone().play(position.to_play, Move::Play(point)).is_none();
    (*area & position.board.empty()).iter().filter(is_legal).collect()
}
