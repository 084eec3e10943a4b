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

use super::{Grade, Ko, KoKind, Outcome, Problem, Stakes};
use crate::go::{Colour, Move, Point, PointSet};
use crate::life::{
    Aim, Candidate, Need, Question, Reader, Reading, Threats, Verified, knob, verify,
};
use crate::search::Budget;

const RUNGS: usize = 4;
/// The nodes that each open rung gets in the first round. Each round doubles it.
const FIRST_ROUND: u64 = 500;

/// A result is clean if it stands against this many ko threats.
fn threats() -> u8 {
    knob(44, 4) as u8
}

/// The search of one position of a problem, which can be taken up again with more budget.
pub(super) struct Ladder<'a> {
    problem: &'a Problem,
    played: Vec<(Colour, Move)>,
    to_play: Colour,
    /// The result is known to lie in `low..=high`.
    low: usize,
    high: usize,
    round: u64,
}

impl<'a> Ladder<'a> {
    pub fn new(problem: &'a Problem, played: &[(Colour, Move)], to_play: Colour) -> Self {
        Self { problem, played: played.to_vec(), to_play, low: 0, high: RUNGS, round: FIRST_ROUND }
    }

    /// The side whose best result is step 0.
    fn first(&self) -> Colour {
        match self.problem.stakes {
            Stakes::Group { defender, .. } => !defender,
            Stakes::Race(_) => Colour::Black,
        }
    }

    fn capture(&self, side: Colour, threats: Threats) -> Question {
        let (targets, keep) = match self.problem.stakes {
            Stakes::Group { stones, .. } => (stones, PointSet::EMPTY),
            Stakes::Race(stones) if self.problem.is_nakade(side) => (stones[!side], PointSet::EMPTY),
 Stakes::Race(stones) => (stones[!side], stones[side]),
        };
        Question { side, aim: Aim::Capture { targets, need: Need::All, keep }, threats }
    }

    fn rung(&self, rung: usize) -> Question {
        let first = self.first();
        let held = |colour: Colour| Threats::Held(colour, threats());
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

    fn pose<'r>(&self, reader: &'r mut Reader, question: &Question) -> Option<Reading<'r>> {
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

    fn ask(&self, reader: &mut Reader, question: &Question, budget: &mut Budget) -> Option<bool> {
        self.pose(reader, question)?.succeeds(&self.played, self.to_play, budget)
    }

    pub fn is_decided(&self) -> bool {
        self.low == self.high
    }

    /// Whether the side to move is known to get nothing at all.
    pub fn is_hopeless(&self) -> bool {
        if self.to_play == self.first() { self.low == RUNGS } else { self.high == 0 }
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
            for (place, rung) in self.open_rungs().into_iter().enumerate() {
                let question = self.rung(rung);
                let nodes =
                    if place == 0 { self.round } else { self.round * knob(45, 4) as u64 / 16 };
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

    /// The step that the side to move is sure of, and the best that it may still have.
    fn range(&self) -> (usize, usize) {
        if self.to_play == self.first() { (self.high, self.low) } else { (self.low, self.high) }
    }

    /// The question that the side to move must win to get this step, unless it is its worst.
    fn needed_for(&self, step: usize) -> Option<Question> {
        let rung = if self.to_play == self.first() {
            Some(step).filter(|&step| step < RUNGS)
        } else {
            step.checked_sub(1)
        };
        rung.map(|rung| self.rung(rung))
    }

    /// The likeliest step. A problem is set because the side to move can achieve something.
    fn likeliest(&self) -> usize {
        let (sure, hope) = self.range();
        let is_worst = self.needed_for(sure).is_none();
        let is_group_seki = sure == 3
            && self.to_play == self.first()
            && matches!(self.problem.stakes, Stakes::Group { .. });
        if is_worst || is_group_seki { hope } else { sure }
    }

    /// The result as far as it is known.
    pub fn grade(&self, reader: &mut Reader, budget: &mut Budget) -> Grade {
        let (first, step) = (self.first(), self.likeliest());
        let mut grade = Grade {
            outcome: Outcome::Ko,
            winner: None,
            ko: None,
            proved: self.is_decided(),
            best: None,
            step: 2 * step as u8,
            first,
        };
        let mut deciding = self.needed_for(step);
        match (step, self.problem.stakes) {
            (0, _) => (grade.outcome, grade.winner) = (Outcome::Kill, Some(first)),
            (1, _) => self.grade_ko(reader, first, &mut grade, &mut deciding, budget),
            (2, Stakes::Race(stones)) => {
                self.grade_standoff(reader, stones.black, &mut grade, &mut deciding, budget)
            }
            (2, Stakes::Group { .. }) | (3, Stakes::Race(_)) => {
                self.grade_ko(reader, !first, &mut grade, &mut deciding, budget)
            }
            (3, Stakes::Group { .. }) => grade.outcome = Outcome::Seki,
            (_, Stakes::Group { .. }) => {
                (grade.outcome, grade.winner) = (Outcome::Life, Some(!first))
            }
            (_, Stakes::Race(_)) => (grade.outcome, grade.winner) = (Outcome::Kill, Some(!first)),
        }
        grade.best = self.best_move(reader, deciding, budget);
        if budget.spent() == 0 && !grade.proved || grade.best.is_none() {
            (grade.outcome, grade.winner, grade.ko, grade.proved) =
                (Outcome::Unknown, None, None, false);
        }
        grade
    }

    /// Tells the kinds of ko apart, and bent four from them.
    fn grade_ko(
        &self,
        reader: &mut Reader,
        favours: Colour,
        grade: &mut Grade,
        deciding: &mut Option<Question>,
        budget: &mut Budget,
    ) {
        let captures = favours == self.first() || matches!(self.problem.stakes, Stakes::Race(_));
        if captures && knob(56, 1) == 1 && !self.problem.rules.counts_area() {
            let waiting = self.capture(favours, Threats::Removable(threats()));
            match budget.share(0.7, |budget| self.ask(reader, &waiting, budget)) {
                Some(true) => {
                    (grade.outcome, grade.winner) = (Outcome::Kill, Some(favours));
                    grade.step = if favours == self.first() { 0 } else { 2 * RUNGS as u8 };
                    *deciding = Some(waiting);
                    return;
                }
                Some(false) => {}
                None => grade.proved = false,
            }
        }
        let side = if captures { favours } else { !favours };
        let one_threat = self.capture(side, Threats::Held(!favours, 1));
        let kind = budget.share(0.5, |budget| {
            if self.ask(reader, &one_threat, budget)? != captures {
                return Some(KoKind::Direct);
            }
            if favours == self.to_play {
                *deciding = Some(one_threat);
            }
            let line = self
                .pose(reader, &self.capture(side, Threats::Held(!favours, threats())))?
                .line(&self.played, self.to_play, budget);
            self.kind_shown(&line, favours)
        });
        if kind == Some(KoKind::Direct) && favours != self.to_play {
            *deciding = Some(one_threat);
        }
        grade.ko = Some(Ko { favours, kind });
    }

    /// The kind of a ko that takes more than one threat to win, from a line in which it is won. The
    /// cause may also be that the favoured side has threats inside the problem, which tells nothing.
    fn kind_shown(&self, line: &[Move], favours: Colour) -> Option<KoKind> {
        let (mut board, mut taken, mut has_threatened) = (self.problem.framed.clone(), PointSet::EMPTY, false);
        let turns = [self.to_play, !self.to_play].into_iter().cycle().zip(line.iter().copied());
        for (colour, by) in self.played.iter().copied().chain(turns) {
            let Move::Play(point) = by else { continue };
            let captured = board.force(colour, point)[!colour];
            match (colour == favours, board.ko_after(point, &captured)) {
                (false, Some(_)) => taken.insert(point),
                (true, None) => has_threatened |= !taken.is_empty(),
                _ => {}
            }
        }
        match taken.len() {
            1 if !has_threatened => Some(KoKind::Approach),
            0 | 1 => None,
            _ => Some(KoKind::MultiStage),
        }
    }

    /// A race that nobody wins without ko threats is a seki, two living groups, or a ko after all.
    fn grade_standoff(
        &self,
        reader: &mut Reader,
        black: PointSet,
        grade: &mut Grade,
        deciding: &mut Option<Question>,
        budget: &mut Budget,
    ) {
        grade.outcome = Outcome::Seki;
        for side in [self.to_play, !self.to_play] {
            let with_threats = self.capture(side, Threats::Held(side, threats()));
            match budget.share(0.5, |budget| self.ask(reader, &with_threats, budget)) {
                Some(true) => {
                    (grade.outcome, grade.ko) =
                        (Outcome::Ko, Some(Ko { favours: !side, kind: None }));
                    grade.step = if side == self.first() { grade.step - 1 } else { grade.step + 1 };
                    *deciding = if side == self.to_play { Some(with_threats) } else { *deciding };
                    return;
                }
                Some(false) if side != self.to_play => *deciding = Some(with_threats),
                Some(false) => {}
                None => grade.proved = false,
            }
        }
        let lives = |side: Colour| {
            let stones = if side == Colour::Black { black } else { self.problem.targets() - black };
            Question { side, aim: Aim::Live { stones }, threats: Threats::None }
        };
        let both = Colour::BOTH
            .map(|side| budget.share(0.5, |budget| self.ask(reader, &lives(side), budget)));
        match both {
            [Some(true), Some(true)] => grade.outcome = Outcome::Life,
            [Some(false), _] | [_, Some(false)] => {}
            _ => grade.proved = false,
        }
    }

    /// The move that wins `question`, or else the one that came closest.
    fn best_move(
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
