//! The search of one problem: one set of stakes, in one area.

use super::claim::Claim;
use super::ladder::Ladder;
use super::{Problem, Solution};
use crate::go::{Move, PointSet};
use crate::life::Reader;
use crate::search::Budget;

/// The share of a guess's budget that goes on with the proof first.
const EXACT: f64 = 0.2;
/// Further on, an estimate's line has had too few visits to be worth showing.
const GUESSED_LINE: usize = 9;

/// How far a search got.
#[derive(Clone)]
pub(super) struct Attempt {
    pub solution: Solution,
    /// Whether the result is known, in this area.
    pub is_decided: bool,
    /// Whether moving first is known to gain nothing, so that this is hardly what the diagram asks.
    pub is_idle: bool,
}

impl Attempt {
    /// Searches for the result. The table keeps the work, so a later attempt goes on from here.
    pub fn new(problem: Problem, reader: &mut Reader, budget: &mut Budget) -> Self {
        let mut ladder = Ladder::new(&problem, &[], problem.to_play);
        budget.share(0.95, |budget| ladder.climb(reader, budget));
        let claim = ladder.claim(reader, budget);
        Self::of(&claim, reader, budget)
    }

    /// Like [`Self::new`], but what is still open after a part of the budget is estimated.
    pub fn with_guess(problem: Problem, reader: &mut Reader, budget: &mut Budget) -> Self {
        let mut ladder = Ladder::new(&problem, &[], problem.to_play);
        budget.share(EXACT, |budget| ladder.climb(reader, budget));
        let line = budget.share(0.97, |budget| {
            let line = (!ladder.is_decided()).then(|| ladder.guess(reader, budget));
            let guessed = ladder.likeliest();
            // The estimates may have filled their memory, or have had nothing more to learn.
            ladder.climb(reader, budget);
            line.filter(|line| {
                !line.is_empty() && !ladder.is_decided() && ladder.likeliest() == guessed
            })
        });
        let claim = ladder.claim(reader, budget);
        let mut attempt = Self::of(&claim, reader, budget);
        if let Some(line) = line {
            let goes_on =
                |&(at, by): &(usize, Move)| at == 0 || at < GUESSED_LINE && by != Move::Pass;
            attempt.solution.grade.best = line.first().copied();
            attempt.solution.line =
                line.into_iter().enumerate().take_while(goes_on).map(|it| it.1).collect();
        }
        attempt
    }

    /// This attempt if it is decided, and else a further one with a guess.
    pub fn or_guess(self, reader: &mut Reader, budget: &mut Budget) -> Self {
        if self.is_decided { self } else { Self::with_guess(self.solution.problem, reader, budget) }
    }

    fn of(claim: &Claim, reader: &mut Reader, budget: &mut Budget) -> Self {
        let (ladder, mut grade) = (&claim.ladder, claim.grade);
        let is_decided = ladder.is_decided();
        let nodes = 5_000 + budget.spent() / 2;
        let mut passes = |budget: &mut Budget| claim.is_kept_by(reader, Move::Pass, budget);
        let needs_no_move = is_decided
            && !claim.won.is_empty()
            && budget.share(0.5, |budget| budget.capped(nodes, &mut passes)) == Some(true);
        if needs_no_move {
            grade.best = Some(Move::Pass);
        }
        let show = |best: Move| budget.share(0.1, |budget| claim.line(reader, best, budget));
        let line = grade.best.map(show).unwrap_or_default();
        let solution = Solution { problem: ladder.problem.clone(), grade, line };
        Self { solution, is_decided, is_idle: needs_no_move || ladder.is_hopeless() }
    }

    /// Whether the side to move is known to get nothing, whatever it does.
    pub fn is_hopeless(&self) -> bool {
        let Solution { problem, grade, .. } = &self.solution;
        self.is_idle && grade.winner == Some(!problem.to_play)
    }

    /// If the defender lives just by leading some of its stones out, the others.
    pub fn left_behind(&self) -> Option<PointSet> {
        let Solution { problem, grade, line } = &self.solution;
        let defender =
            problem.defender().filter(|&side| self.is_decided && grade.winner == Some(side))?;
        let mut board = problem.framed.clone();
        for (colour, by) in [problem.to_play, !problem.to_play].into_iter().cycle().zip(line) {
            if let Move::Play(point) = *by
                && board.force(colour, point)[!defender].len() > 1
            {
                return None;
            }
        }
        let outside = problem.walls | problem.rim | (problem.framed.empty() - problem.area).grown();
        let out = outside.flood(&board.stones(defender));
        // The line stops where the opponent has nothing left to try, which may be a move short.
        let out = (out | (out.grown() & board.empty()).grown()).flood(&board.stones(defender));
        let rest = problem.targets() - out;
        (rest != problem.targets() && rest.len() > 1).then_some(rest)
    }
}
