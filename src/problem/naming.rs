//! From a step of the ladder to a result in a player's words, which can take further questions.

use super::claim::Claim;
use super::ladder::{Ladder, RUNGS};
use super::{Grade, Ko, KoKind, Outcome, Stakes};
use crate::go::{ByColour, Colour, Move, PointSet};
use crate::life::{Aim, Question, Reader, THREATS, Threats};
use crate::search::Budget;

impl<'a> Ladder<'a> {
    /// The result as far as it is known, and what it rests on.
    pub fn claim(&self, reader: &mut Reader, budget: &mut Budget) -> Claim<'a> {
        let (first, step) = (self.first(), self.likeliest());
        let grade = Grade {
            outcome: Outcome::Ko,
            winner: None,
            ko: None,
            proved: self.is_decided(),
            best: None,
            step: 2 * step as u8,
            first,
        };
        let (won, lost) = (self.needed_for(step), self.limit_of(step));
        let (won, lost) = (won.into_iter().collect(), lost.into_iter().collect());
        let mut claim = Claim { ladder: self.clone(), grade, won, lost };
        match (step, self.problem.stakes) {
            (0, _) => claim.grade.award(Outcome::Kill, first),
            (1, _) => claim.name_ko(reader, first, budget),
            (2, Stakes::Race(stones)) => claim.name_standoff(reader, stones, budget),
            (2, Stakes::Group { .. }) | (3, Stakes::Race(_)) => {
                claim.name_ko(reader, !first, budget)
            }
            (3, Stakes::Group { .. }) => claim.grade.outcome = Outcome::Seki,
            (_, Stakes::Group { .. }) => claim.grade.award(Outcome::Life, !first),
            (_, Stakes::Race(_)) => claim.grade.award(Outcome::Kill, !first),
        }
        claim.find_move(reader, budget);
        let grade = &mut claim.grade;
        if self.has_nothing() || grade.best.is_none() {
            (grade.outcome, grade.winner, grade.ko, grade.proved) =
                (Outcome::Unknown, None, None, false);
        }
        claim
    }
}

impl Claim<'_> {
    /// Tells the kinds of ko apart, and bent four from them.
    fn name_ko(&mut self, reader: &mut Reader, favours: Colour, budget: &mut Budget) {
        let (first, problem) = (self.ladder.first(), self.ladder.problem);
        let captures = favours == first || matches!(problem.stakes, Stakes::Race(_));
        if captures && !problem.rules.counts_area() {
            let waiting = self.ladder.capture(favours, Threats::Removable(THREATS));
            match budget.share(0.7, |budget| self.ask(reader, waiting, budget)) {
                Some(true) => {
                    self.grade.award(Outcome::Kill, favours);
                    self.grade.step = if favours == first { 0 } else { 2 * RUNGS as u8 };
                    return;
                }
                Some(false) => {}
                None => self.grade.proved = false,
            }
        }
        let side = if captures { favours } else { !favours };
        let one_threat = self.ladder.capture(side, Threats::Held(!favours, 1));
        let kind = budget.share(0.5, |budget| {
            if self.ask(reader, one_threat, budget)? != captures {
                return Some(KoKind::Direct);
            }
            let Ladder { played, to_play, .. } = &self.ladder;
            let fought = self.ladder.capture(side, Threats::Held(!favours, THREATS));
            let line = self.ladder.pose(reader, &fought)?.line(played, *to_play, budget);
            self.kind_shown(&line, favours)
        });
        self.grade.ko = Some(Ko { favours, kind });
    }

    /// The kind of a ko that takes more than one threat to win, from a line in which it is won. The
    /// cause may also be that the favoured side has threats inside the problem, which tells nothing.
    fn kind_shown(&self, line: &[Move], favours: Colour) -> Option<KoKind> {
        let Ladder { problem, ref played, to_play, .. } = self.ladder;
        let (mut board, mut taken, mut has_threatened) =
            (problem.framed.clone(), PointSet::EMPTY, false);
        let turns = [to_play, !to_play].into_iter().cycle().zip(line.iter().copied());
        for (colour, by) in played.iter().copied().chain(turns) {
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
    fn name_standoff(
        &mut self,
        reader: &mut Reader,
        stones: ByColour<PointSet>,
        budget: &mut Budget,
    ) {
        self.grade.outcome = Outcome::Seki;
        let sides = [self.ladder.to_play, !self.ladder.to_play];
        for side in sides {
            let with_threats = self.ladder.capture(side, Threats::Held(side, THREATS));
            match budget.share(0.5, |budget| self.ask(reader, with_threats, budget)) {
                Some(true) => {
                    let grade = &mut self.grade;
                    (grade.outcome, grade.ko) =
                        (Outcome::Ko, Some(Ko { favours: !side, kind: None }));
                    grade.step = if side == grade.first { grade.step - 1 } else { grade.step + 1 };
                    return;
                }
                Some(false) => {}
                None => self.grade.proved = false,
            }
        }
        let both = sides.map(|side| {
            let aim = Aim::Live { stones: stones[side] };
            let lives = Question { side, aim, threats: Threats::None };
            budget.share(0.5, |budget| self.ladder.ask(reader, &lives, budget))
        });
        match both {
            [Some(true), Some(true)] => {
                self.grade.outcome = Outcome::Life;
                let aim = Aim::Live { stones: stones[sides[0]] };
                self.won.push(Question { side: sides[0], aim, threats: Threats::None });
            }
            [Some(false), _] | [_, Some(false)] => {}
            _ => self.grade.proved = false,
        }
    }
}
