//! From a step of the ladder to a result in a player's words, which can take further questions.

use super::ladder::{Ladder, RUNGS, THREATS};
use super::{Grade, Ko, KoKind, Outcome, Stakes};
use crate::go::{Colour, Move, PointSet};
use crate::life::{Aim, Question, Reader, Threats};
use crate::search::Budget;

impl Ladder<'_> {
    /// The result as far as it is known.
    pub fn grade(&self, reader: &mut Reader, budget: &mut Budget) -> Grade {
        let (first, step) = (self.first(), self.likeliest());
        let mut grade = Grade {
            outcome: Outcome::Ko,
            winner: None,
            ko: None,
            proved: self.is_decided() && self.beam.is_none(),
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
        if self.has_nothing() || grade.best.is_none() {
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
        if captures && !self.problem.rules.counts_area() {
            let waiting = self.capture(favours, Threats::Removable(THREATS));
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
                .pose(reader, &self.capture(side, Threats::Held(!favours, THREATS)))?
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
        let (mut board, mut taken, mut has_threatened) =
            (self.problem.framed.clone(), PointSet::EMPTY, false);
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
            let with_threats = self.capture(side, Threats::Held(side, THREATS));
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
}
