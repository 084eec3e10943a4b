//! The likeliest outcome where the budget allows no proof.

use goseki_dfpn::Budget;
use goseki_go::Move;

use super::classifier::Inquiry;
use super::frame::{Frame, Need};
use super::outcome::{Fate, Outcome};
use super::race_count::RaceCount;
use crate::search::{Estimate, Question, Turn};

/// In a race, the side to move is expected to get an outcome if its chance is at least this. It is below a
/// half, since a problem is set only where something can be achieved.
const LIKELY: f32 = 0.4;
/// Once an outcome is this likely, no nodes go to the lesser ones.
const SURE: f32 = 0.6;
/// Short of that, take the best one whose chance is at least this share of the largest. A
/// clean kill that is nearly as likely as a ko shows that the ko hardly matters.
const NEARLY: f32 = 0.75;

/// Under this chance an outcome is not expected, even of a problem.
const FAINT: f32 = 0.3;

/// The count of a race is worth so many estimates.
const COUNTED: u64 = 4;

/// An estimated line is cut to this many moves. Later moves have had too few visits to mean much.
const GUESSED_LINE: usize = 9;

/// A question that the side to move would like to win, with the outcome that winning it gives.
struct Hope {
    question: Question,
    outcome: Outcome,
    estimate: Estimate,
    line: Vec<Move>,
}

/// The estimates of one position, which more budget improves.
pub struct Estimates {
    turn: Turn,
    /// The best for the side to move first.
    hopes: Vec<Hope>,
    /// The outcome if it wins none.
    worst: Outcome,
    /// In a race, its result overrules the hopes.
    count: Option<RaceCount>,
    spent: u64,
}

impl Estimates {
    pub fn new(frame: &Frame, turn: Turn) -> Self {
        let mover = turn.to_play;
        let (own, theirs) = (frame.longest(mover), frame.longest(!mover));
        let mut hopes: Vec<(Question, Outcome)> = Vec::new();
        if let Some(stake) = theirs {
            let fates = [Fate::Dead, Fate::KoForAttacker, Fate::KoForDefender];
            let fates = fates.into_iter().take(if own.is_some() { 2 } else { 3 });
            let question = |fate| Question {
                counted: own.into_iter().collect(),
                ..frame.threshold(stake, fate)
            };
            hopes.extend(fates.map(|fate| (question(fate), Outcome::of(fate, !mover))));
        }
        if let Some(stake) = own {
            let steps = [Fate::Seki, Fate::KoForDefender, Fate::KoForAttacker, Fate::Dead];
            let steps =
                steps.into_iter().skip((theirs.is_some() || frame.need != Need::Some).into());
            let outcome = |denied| Outcome::of(frame.above(denied).max(Fate::KoForAttacker), mover);
            hopes.extend(steps.map(|denied| (frame.threshold(stake, denied), outcome(denied))));
        }
        let hope = |(question, outcome)| Hope {
            question,
            outcome,
            estimate: Estimate::default(),
            line: Vec::new(),
        };
        let worst = if own.is_some() { Outcome::Kill(!mover) } else { Outcome::Life(!mover) };
        let count = RaceCount::new(frame, &turn);
        Self { count, turn, hopes: hopes.into_iter().map(hope).collect(), worst, spent: 0 }
    }

    /// If each hope has been estimated and is faint, the outcome that is left, and the best try.
    pub fn hopeless(&self) -> Option<(Outcome, &[Move])> {
        let is_faint = |it: &Hope| !it.line.is_empty() && it.estimate.chance() < FAINT;
        let last = self.hopes.last().filter(|_| self.hopes.iter().all(is_faint))?;
        Some((self.worst, &last.line))
    }

    /// Whether the side to move most likely gets one of its hopes.
    pub fn is_hopeful(&self) -> bool {
        self.hopes.iter().any(|it| it.estimate.chance() > SURE)
    }

    /// The best outcome that the side to move is likely to get, and its likeliest line.
    pub fn likeliest(&self) -> Option<(Outcome, &[Move])> {
        let chances = self.hopes.iter().map(|hope| NEARLY * hope.estimate.chance());
        let is_race = self.hopes.iter().any(|hope| !hope.question.counted.is_empty());
        let enough = if is_race { LIKELY } else { chances.fold(0.0, f32::max).min(SURE) };
        let chosen = self
            .hopes
            .iter()
            .find(|it| it.estimate.chance() >= enough && it.estimate.chance() > 0.0);
        let line = self.hopes.iter().rev().map(|it| &it.line[..]).find(|line| !line.is_empty());
        let hoped = chosen
            .map(|hope| (hope.outcome, &hope.line[..]))
            .or(line.map(|line| (self.worst, line)));
        match self.count.as_ref().and_then(|it| it.found.as_ref()) {
            Some((outcome, _)) if hoped.is_some_and(|it| it.0 == *outcome) => hoped,
            Some((outcome, Some(by))) => Some((*outcome, std::slice::from_ref(by))),
            Some((outcome, None)) => Some((*outcome, line.unwrap_or_default())),
            None => hoped,
        }
    }
}

/// The part of an estimate's line that is worth showing.
fn shown(mut line: Vec<Move>) -> Vec<Move> {
    let pass = line.iter().skip(1).position(|&by| by == Move::Pass);
    line.truncate(pass.map_or(GUESSED_LINE, |at| GUESSED_LINE.min(at + 1)));
    line
}

impl Inquiry<'_> {
    /// Improves the estimates by about `nodes` each, as far as the first that is likely to be won.
    /// The frame should be one for guesses.
    pub fn estimate(&mut self, estimates: &mut Estimates, nodes: u64) {
        let Estimates { turn, hopes, count, spent, .. } = estimates;
        count.iter_mut().for_each(|it| it.go_on(COUNTED * nodes, self.budget));
        for hope in hopes {
            let room = self.classifier.reader.most_estimated().saturating_sub(*spent);
            let side = (turn.to_play, &self.frame.areas[turn.to_play]);
            let Some(query) = self.classifier.pose(self.frame, side, &hope.question, turn) else {
                return;
            };
            let before = self.budget.spent();
            let improve = |it: &mut Budget| query.estimate(&mut hope.estimate, turn, it);
            hope.line = shown(self.budget.capped(nodes.min(room), improve));
            *spent += self.budget.spent() - before;
            if hope.estimate.chance() > SURE {
                return;
            }
        }
    }
}
