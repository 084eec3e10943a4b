//! A problem as a ladder of yes-or-no questions.
//!
//! The results are in a row, from the best for one side (the attacker, or Black in a race) to its
//! worst. Each rung asks whether that side gets a result at least so good, so the answers run no,
//! no, yes, yes, and the first yes is the result:
//!
//! | rung | for a group | result |
//! |---|---|---|
//! | 0 | the attacker captures, though the defender has ko threats | kill |
//! | 1 | it captures if neither has a threat | ko in its favour |
//! | 2 | it captures if it has the threats | ko in the defender's favour |
//! | 3 | it prevents two eyes | seki |
//! | none | | life |

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Problem, Stakes};
use crate::go::{Colour, Move, Point, PointSet};
use crate::life::{Aim, Need, Question, Reader, Reading, THREATS, Threats};
use crate::search::Budget;

pub(super) const RUNGS: usize = 4;
/// The nodes that each open rung gets in the first round. Each round doubles it.
const FIRST_ROUND: u64 = 500;

/// The search of one position of a problem, which can be taken up again with more budget.
#[derive(Clone)]
pub(super) struct Ladder<'a> {
    pub problem: &'a Problem,
    pub played: Vec<(Colour, Move)>,
    pub to_play: Colour,
    /// The result is known to lie in `low..=high`.
    low: usize,
    high: usize,
    round: u64,
    /// The step that an estimate points to.
    leaning: Option<usize>,
    has_searched: bool,
}

impl<'a> Ladder<'a> {
    pub fn new(problem: &'a Problem, played: &[(Colour, Move)], to_play: Colour) -> Self {
        Self {
            problem,
            played: played.to_vec(),
            to_play,
            low: 0,
            high: RUNGS,
            round: FIRST_ROUND,
            has_searched: false,
            leaning: None,
        }
    }

    /// The side whose best result is step 0.
    pub fn first(&self) -> Colour {
        match self.problem.stakes {
            Stakes::Group { defender, .. } => !defender,
            Stakes::Race(_) => Colour::Black,
        }
    }

    pub fn capture(&self, side: Colour, threats: Threats) -> Question {
        let (targets, keep) = match self.problem.stakes {
            Stakes::Group { stones, .. } => (stones, PointSet::EMPTY),
            Stakes::Race(stones) if self.problem.may_sacrifice(side) => {
                (stones[!side], PointSet::EMPTY)
            }
            Stakes::Race(stones) => (stones[!side], stones[side]),
        };
        Question { side, aim: Aim::Capture { targets, need: Need::All, keep }, threats }
    }

    pub fn rung(&self, rung: usize) -> Question {
        let first = self.first();
        let held = |colour: Colour| Threats::Held(colour, THREATS);
        match (rung, self.problem.stakes) {
            (0, _) => self.capture(first, held(!first)),
            (1, _) => self.capture(first, Threats::None),
            (2, Stakes::Group { .. }) => self.capture(first, held(first)),
            (_, Stakes::Group { stones, .. }) => {
                Question { side: !first, aim: Aim::Live { stones }, threats: held(first) }
            }
            (2, Stakes::Race(_)) => self.capture(!first, Threats::None),
            (_, Stakes::Race(_)) => self.capture(!first, held(first)),
        }
    }

    pub fn pose<'r>(&self, reader: &'r mut Reader, question: &Question) -> Option<Reading<'r>> {
        let mut reading = reader.pose(&self.problem.scene(), question).ok()?;
        if let Some(region) = self
            .problem
            .region
            .filter(|_| self.played.is_empty() && self.to_play == self.problem.to_play)
        {
            reading.limit_first_move(&region);
        }
        Some(reading)
    }

    pub fn ask(
        &self,
        reader: &mut Reader,
        question: &Question,
        budget: &mut Budget,
    ) -> Option<bool> {
        self.pose(reader, question)?.succeeds(&self.played, self.to_play, budget)
    }

    pub fn is_decided(&self) -> bool {
        self.low == self.high
    }

    /// Whether the side to move is known to get nothing at all.
    pub fn is_hopeless(&self) -> bool {
        if self.to_play == self.first() { self.low == RUNGS } else { self.high == 0 }
    }

    /// Whether the budget ended before any search.
    pub fn has_nothing(&self) -> bool {
        !self.has_searched && !self.is_decided()
    }

    /// The open rungs, from the best for the side to move.
    pub fn open_rungs(&self) -> Vec<usize> {
        let rungs = self.low..self.high;
        if self.to_play == self.first() { rungs.collect() } else { rungs.rev().collect() }
    }

    fn learn(&mut self, rung: usize, succeeds: bool) {
        if succeeds == (self.rung(rung).side == self.first()) {
            self.high = self.high.min(rung);
        } else {
            self.low = self.low.max(rung + 1);
        }
        self.leaning = self.leaning.map(|step| step.min(self.high).max(self.low));
    }

    /// Takes in the answers that the table has already.
    fn recall(&mut self, reader: &mut Reader) {
        for rung in self.open_rungs() {
            if let Some(succeeds) = self.ask(reader, &self.rung(rung), &mut Budget::nodes(0)) {
                self.learn(rung, succeeds);
            }
        }
    }

    /// Searches the open rungs in turn until the result is known or the budget ends.
    pub fn climb(&mut self, reader: &mut Reader, budget: &mut Budget) {
        self.recall(reader);
        while !self.is_decided() && !budget.is_spent() {
            let start = budget.spent();
            self.has_searched = true;
            for (place, rung) in self.open_rungs().into_iter().enumerate() {
                let question = self.rung(rung);
                let nodes = if place == 0 { self.round } else { self.round / 4 };
                if let Some(succeeds) =
                    budget.capped(nodes, |budget| self.ask(reader, &question, budget))
                {
                    self.learn(rung, succeeds);
                    self.round /= 2;
                    break;
                }
            }
            self.round = self.round.saturating_mul(2).max(FIRST_ROUND);
            if budget.spent() == start
                && self.pose(reader, &self.rung(0)).is_none_or(|mut reading| {
                    reading.candidates(&self.played, self.to_play).is_empty()
                })
            {
                return;
            }
        }
    }

    /// Takes it that this rung is the best one that the side to move wins, or that it wins no open one.
    pub fn lean(&mut self, rung: Option<usize>) {
        let step = |rung: usize| rung + usize::from(self.to_play != self.first());
        self.leaning = Some(rung.map_or(self.range().0, step));
    }

    /// The step that the side to move is sure of, and the best that it may still have.
    fn range(&self) -> (usize, usize) {
        if self.to_play == self.first() { (self.high, self.low) } else { (self.low, self.high) }
    }

    /// The question that the side to move must win to get this step, unless it is its worst.
    pub fn needed_for(&self, step: usize) -> Option<Question> {
        let rung = if self.to_play == self.first() { Some(step) } else { step.checked_sub(1) };
        rung.filter(|&rung| rung < RUNGS).map(|rung| self.rung(rung))
    }

    /// Whether the side to move is sure of less than anyone would set a problem for.
    pub fn is_sure_of_little(&self) -> bool {
        let sure = self.range().0;
        let only_spoils = sure == 3 && self.problem.defender() == Some(!self.to_play);
        only_spoils || self.needed_for(sure).is_none()
    }

    pub fn likeliest(&self) -> usize {
        let (sure, hope) = self.range();
        self.leaning.unwrap_or(if self.is_sure_of_little() { hope } else { sure })
    }

    /// The question that the side to move must lose for this step to be its best, unless it is
    /// the best of all.
    pub fn limit_of(&self, step: usize) -> Option<Question> {
        let better = if self.to_play == self.first() { step.checked_sub(1)? } else { step + 1 };
        self.needed_for(better)
    }

    /// The question in which the side to move asks for least.
    pub fn least(&self) -> Question {
        self.rung(if self.to_play == self.first() { RUNGS - 1 } else { 0 })
    }

    /// The legal moves, each with the nodes searched after it on any rung, most first.
    pub fn moves(&self, reader: &mut Reader) -> Vec<(Point, u64)> {
        let mut work: BTreeMap<Point, u64> = BTreeMap::new();
        for rung in 0..RUNGS {
            let candidates = self
                .pose(reader, &self.rung(rung))
                .map(|mut reading| reading.candidates(&self.played, self.to_play));
            for candidate in candidates.unwrap_or_default() {
                if let Move::Play(point) = candidate.by {
                    *work.entry(point).or_default() += u64::from(candidate.work);
                }
            }
        }
        let mut moves: Vec<(Point, u64)> = work.into_iter().collect();
        moves.sort_by_key(|&(_, work)| Reverse(work));
        moves
    }
}
