//! The solver: a diagram's answer, and further questions about the same problem.

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::ladder::Ladder;
use super::{Grade, NoProblem, Options, Problem, Solution, stakes};
use crate::go::{Colour, Move, Point};
use crate::life::{Reader, Verified};
use crate::search::Budget;
use crate::sgf::Position;

/// Solves problems. It keeps the search's table, so questions about one problem build on each other.
pub struct Solver {
    reader: Reader,
}

impl Solver {
    /// A solver whose tables grow to at most this many bytes.
    pub fn new(memory: usize) -> Self {
        Self { reader: Reader::for_problems(memory) }
    }

    /// Infers the problem in a position and solves it. When the budget ends first, the answer is a
    /// guess and is not marked as proved.
    ///
    /// # Errors
    /// When no problem can be found; the message says what to pass.
    pub fn solve(
        &mut self,
        position: &Position,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<Solution, NoProblem> {
        let candidates = stakes::candidates(&position.board, options)?;
        let mut inquiry = Inquiry { reader: &mut self.reader, position, options };
        inquiry.solve(&candidates, budget).ok_or(NoProblem::TooLarge)
    }

    /// Has the checker replay the proof of a solution.
    pub(crate) fn verify(&mut self, solution: &Solution, budget: &mut Budget) -> Verified {
        let mut ladder = Ladder::new(&solution.problem, &[], solution.problem.to_play);
        ladder.climb(&mut self.reader, budget);
        match solution.grade.best {
            Some(best) if ladder.is_decided() => {
                ladder.claim(&mut self.reader, budget).verify(&mut self.reader, best, budget)
            }
            _ => Verified::Unfinished,
        }
    }

    /// The result of best play after these moves, which need not alternate. `None` if one of them
    /// is illegal or lies outside the problem's area; see [`Problem::including`].
    pub(crate) fn grade(
        &mut self,
        problem: &Problem,
        played: &[(Colour, Move)],
        to_play: Colour,
        budget: &mut Budget,
    ) -> Option<Grade> {
        Some(self.claim(Ladder::new(problem, played, to_play), budget).grade)
            .filter(|grade| grade.best.is_some())
    }

    /// Best play after these moves, in turn from `to_play`.
    pub(crate) fn line(
        &mut self,
        problem: &Problem,
        played: &[(Colour, Move)],
        to_play: Colour,
        budget: &mut Budget,
    ) -> Vec<Move> {
        let claim = self.claim(Ladder::new(problem, played, to_play), budget);
        claim.grade.best.map(|best| claim.line(&mut self.reader, best, budget)).unwrap_or_default()
    }

    fn claim<'a>(&mut self, mut ladder: Ladder<'a>, budget: &mut Budget) -> Claim<'a> {
        budget.share(0.8, |budget| ladder.climb(&mut self.reader, budget));
        ladder.claim(&mut self.reader, budget)
    }

    /// The legal moves in the area after these, each with the nodes that have been searched after
    /// it, most first. Once the position is graded, that ranks the losing side's resistance.
    pub(crate) fn moves(
        &mut self,
        problem: &Problem,
        played: &[(Colour, Move)],
        to_play: Colour,
    ) -> Vec<(Point, u64)> {
        Ladder::new(problem, played, to_play).moves(&mut self.reader)
    }
}
