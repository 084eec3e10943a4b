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
use crate::life::{Aim, Candidate, Need, Question, Reader, Reading, Threats, Verified, verify};
use crate::search::Budget;

pub(super) const RUNGS: usize = 4;
/// The nodes that each open rung gets in the first round. Each round doubles it.
const FIRST_ROUND: u64 = 500;

/// A result is clean if it stands against this many ko threats. Threats inside the problem use
/// them up too, so two are too few.
pub(super) const THREATS: u8 = 4;

/// The search of one position of a problem, which can be taken up again with more budget.
pub(super) struct Ladder<'a> {
    pub problem: &'a Problem,
    pub played: Vec<(Colour, Move)>,
    pub to_play: Colour,
    /// The result is known to lie in `low..=high`.
    low: usize,
    high: usize,
    round: u64,
    /// In a race, the step that the proof numbers point to.
    leaning: Option<usize>,
    has_searched: bool,
    /// How many moves the opponent tries, if not all: the result is then a guess.
    pub beam: Option<usize>,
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
            beam: None,
        }
    }

    /// A search of what is still open, in which the opponent tries only its likeliest moves.
    pub fn narrowed(&self, width: usize) -> Self {
        Self { played: self.played.clone(), round: FIRST_ROUND, beam: Some(width), ..*self }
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

    fn rung(&self, rung: usize) -> Question {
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
        let beam = self.beam.map(|width| (!self.to_play, width));
        let mut reading = reader.pose_narrowed(&self.problem.scene(), question, beam).ok()?;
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
    fn open_rungs(&self) -> Vec<usize> {
        let rungs = self.low..self.high;
        if self.to_play == self.first() { rungs.collect() } else { rungs.rev().collect() }
    }

    /// Searches the open rungs in turn until the result is known or the budget ends.
    pub fn climb(&mut self, reader: &mut Reader, budget: &mut Budget) {
        while !self.is_decided() && !budget.is_spent() {
            let start = budget.spent();
            self.has_searched = true;
            for (place, rung) in self.open_rungs().into_iter().enumerate() {
                let question = self.rung(rung);
                let nodes = if place == 0 { self.round } else { self.round / 4 };
                if let Some(succeeds) =
                    budget.capped(nodes, |budget| self.ask(reader, &question, budget))
                {
                    if succeeds == (question.side == self.first()) {
                        self.high = rung
                    } else {
                        self.low = rung + 1
                    }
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

    /// A race is as likely to be set with any result, so there the search's own estimate decides.
    pub fn lean(&mut self, reader: &mut Reader) {
        if matches!(self.problem.stakes, Stakes::Race(_)) {
            let says_yes = |&rung: &usize| {
                let question = self.rung(rung);
                let succeeds = self
                    .pose(reader, &question)
                    .and_then(|reading| reading.leaning(&self.played, self.to_play));
                succeeds == Some(question.side == self.first())
            };
            self.leaning = Some((self.low..self.high).find(says_yes).unwrap_or(self.high));
        }
    }

    /// The step that the side to move is sure of, and the best that it may still have.
    fn range(&self) -> (usize, usize) {
        if self.to_play == self.first() { (self.high, self.low) } else { (self.low, self.high) }
    }

    /// The question that the side to move must win to get this step, unless it is its worst.
    pub fn needed_for(&self, step: usize) -> Option<Question> {
        let rung = if self.to_play == self.first() {
            Some(step).filter(|&step| step < RUNGS)
        } else {
            step.checked_sub(1)
        };
        rung.map(|rung| self.rung(rung))
    }

    /// The likeliest step. A problem is set because the side to move can achieve something.
    pub fn likeliest(&self) -> usize {
        let (sure, hope) = self.range();
        if let Some(step) = self.leaning {
            return step.clamp(self.low, self.high);
        }
        let is_worst = self.needed_for(sure).is_none();
        let is_group_seki = sure == 3
            && self.to_play == self.first()
            && matches!(self.problem.stakes, Stakes::Group { .. });
        if is_worst || is_group_seki { hope } else { sure }
    }

    /// The move that wins `question`, or else the one that came closest.
    pub fn best_move(
        &self,
        reader: &mut Reader,
        question: Option<Question>,
        budget: &mut Budget,
    ) -> Option<Move> {
        let least = self.rung(if self.to_play == self.first() { RUNGS - 1 } else { 0 });
        let mut reading = self.pose(reader, &question.unwrap_or(least))?;
        if let Some(by) = budget
            .capped(0, |nothing| reading.answer(&self.played, self.to_play, nothing))
            .and_then(|answer| answer.by)
        {
            return Some(by);
        }
        let candidates = reading.candidates(&self.played, self.to_play);
        let promise = |candidate: &&Candidate| {
            (candidate.wins != Some(false), candidate.by != Move::Pass, candidate.work)
        };
        candidates.iter().max_by_key(promise).map(|candidate| candidate.by)
    }

    /// Whether the side to move gets as much after this move, as far as the budget shows.
    pub fn keeps_result(&self, reader: &mut Reader, by: Move, budget: &mut Budget) -> Option<bool> {
        let Some(question) = self.needed_for(self.likeliest()) else { return Some(true) };
        let played: Vec<(Colour, Move)> =
            self.played.iter().copied().chain([(self.to_play, by)]).collect();
        let succeeds = reader.pose(&self.problem.scene(), &question).ok()?.succeeds(
            &played,
            !self.to_play,
            budget,
        )?;
        Some(succeeds == (question.side == self.to_play))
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

    /// Replays the proof that `best` gets the result, and then that nothing gets more.
    pub fn verify(&self, reader: &mut Reader, best: Move, budget: &mut Budget) -> Verified {
        let (step, scene) = (self.likeliest(), self.problem.scene());
        let better = if self.to_play == self.first() {
            step.checked_sub(1)
        } else {
            Some(step + 1).filter(|&step| step <= RUNGS)
        };
        let limit =
            better.filter(|_| self.problem.region.is_none()).and_then(|step| self.needed_for(step));
        let mut positions = 0;
        for (question, played, winner) in
            [(self.needed_for(step), &[best][..], self.to_play), (limit, &[], !self.to_play)]
        {
            let Some(question) = question else { continue };
            let Ok(mut reading) = reader.pose(&scene, &question) else {
                return Verified::Unfinished;
            };
            match verify(&scene, &question, &mut reading, played, self.to_play, winner, budget) {
                Verified::Confirmed { positions: more } => positions += more,
                failure => return failure,
            }
        }
        Verified::Confirmed { positions }
    }

    /// Best play, starting with `best`.
    pub fn line(&self, reader: &mut Reader, best: Move, budget: &mut Budget) -> Vec<Move> {
        let question = self
            .needed_for(self.likeliest())
            .unwrap_or(self.rung(if self.to_play == self.first() { RUNGS - 1 } else { 0 }));
        let played: Vec<(Colour, Move)> =
            self.played.iter().copied().chain([(self.to_play, best)]).collect();
        let rest = reader
            .pose(&self.problem.scene(), &question)
            .map(|mut reading| reading.line(&played, !self.to_play, budget));
        [best].into_iter().chain(rest.unwrap_or_default()).collect()
    }
}
