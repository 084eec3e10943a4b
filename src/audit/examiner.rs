//! Grades lines of play in a problem that has been solved.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::Budget;
use crate::go::{Colour, Move, PointSet};
use crate::problem::{Grade, Problem, Solution, Solver};

/// The nodes that each question gets in the first round, and by how much each round raises that.
const FIRST_ROUND: u64 = 4_000;
const GROWTH: u64 = 4;

/// The result of best play from a position, with that play.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub grade: Grade,
    pub line: Vec<Move>,
}

/// Names a problem among the examiner's. Grades compare only within one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frame(usize);

impl Frame {
    /// The problem as it was solved.
    pub const SOLVED: Self = Self(0);
}

/// Every line here alternates from the side to move.
pub(super) struct Examiner<'a> {
    solver: &'a mut Solver,
    pub solution: &'a Solution,
    /// The problem as it was solved, and wider ones for lines that leave its area.
    problems: Vec<Problem>,
    proved: HashMap<(Frame, Vec<Move>), Grade>,
    allowance: u64,
    /// Whether a question of this round went unanswered.
    is_open: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(solver: &'a mut Solver, solution: &'a Solution) -> Self {
        let root = solution.grade.proved.then_some(((Frame::SOLVED, Vec::new()), solution.grade));
        let (problems, proved) = (vec![solution.problem.clone()], root.into_iter().collect());
        Self { solver, solution, problems, proved, allowance: FIRST_ROUND, is_open: false }
    }

    /// The side that the problem is set for.
    pub fn side(&self) -> Colour {
        self.solution.problem.to_play()
    }

    /// Repeats `round` with ever more nodes a question, until all are answered or the budget ends,
    /// so that one hard question does not starve the easy ones. Proved grades are kept meanwhile.
    pub fn in_rounds<T>(
        &mut self,
        budget: &mut Budget,
        mut round: impl FnMut(&mut Self, &mut Budget) -> T,
    ) -> T {
        self.allowance = FIRST_ROUND;
        loop {
            let before = budget.spent();
            self.is_open = false;
            // The rest is kept for the lines that show what was found.
            let result = budget.share(0.9, |budget| round(self, budget));
            if !self.is_open || budget.spent() - before < self.allowance / GROWTH {
                return result;
            }
            self.allowance = self.allowance.saturating_mul(GROWTH);
        }
    }

    /// A problem whose area holds these moves, unless that is too large to search.
    pub fn frame(&mut self, moves: &[Move]) -> Option<Frame> {
        let points: PointSet = moves.iter().filter_map(|played| played.point()).collect();
        let problem = self.solution.problem.including(&points)?;
        let known = self.problems.iter().position(|known| *known == problem);
        Some(Frame(known.unwrap_or_else(|| {
            self.problems.push(problem);
            self.problems.len() - 1
        })))
    }

    fn turns(&self, moves: &[Move]) -> (Vec<(Colour, Move)>, Colour) {
        let side = |index: usize| if index.is_multiple_of(2) { self.side() } else { !self.side() };
        (
            moves.iter().enumerate().map(|(index, &it)| (side(index), it)).collect(),
            side(moves.len()),
        )
    }

    /// The result after these moves, proved or not. None if one of them is illegal.
    fn grade(&mut self, frame: Frame, moves: &[Move], budget: &mut Budget) -> Option<Grade> {
        let key = (frame, moves.to_vec());
        if let Some(&grade) = self.proved.get(&key) {
            return Some(grade);
        }
        let ((played, to_play), problem) = (self.turns(moves), &self.problems[frame.0]);
        let search = |budget: &mut Budget| self.solver.grade(problem, &played, to_play, budget);
        let grade = budget.capped(self.allowance, search)?;
        if grade.proved {
            self.proved.insert(key, grade);
        } else {
            self.is_open = true;
        }
        Some(grade)
    }

    /// The result after these moves, if it can be proved.
    pub fn prove(&mut self, frame: Frame, moves: &[Move], budget: &mut Budget) -> Option<Grade> {
        self.grade(frame, moves, budget).filter(|grade| grade.proved)
    }

    /// Best play after these moves.
    pub fn line(&mut self, frame: Frame, moves: &[Move], budget: &mut Budget) -> Vec<Move> {
        let ((played, to_play), problem) = (self.turns(moves), &self.problems[frame.0]);
        budget.capped(self.allowance, |budget| self.solver.line(problem, &played, to_play, budget))
    }

    /// The legal moves after these, with the hardest to answer first.
    pub fn options(&mut self, frame: Frame, moves: &[Move]) -> Vec<Move> {
        let ((played, to_play), problem) = (self.turns(moves), &self.problems[frame.0]);
        let options = self.solver.moves(problem, &played, to_play);
        options.into_iter().map(|(point, _)| Move::Play(point)).collect()
    }

    /// Whether a result is outright defeat for the problem's side.
    pub fn is_defeat(&self, grade: &Grade) -> bool {
        grade.winner == Some(!self.side())
    }

    /// Whether `grade` gives the problem's side as much as `best`. Kos of different kinds do not
    /// compare.
    pub fn matches(&self, grade: &Grade, best: &Grade) -> bool {
        let (worth, needed) = (grade.worth(self.side()), best.worth(self.side()));
        worth > needed || (worth == needed && grade.ko == best.ko)
    }

    pub fn other_side(&mut self, budget: &mut Budget) -> Option<Answer> {
        let (problem, side) = (&self.solution.problem, !self.side());
        let grade = budget.share(0.9, |budget| self.solver.grade(problem, &[], side, budget))?;
        Some(Answer { grade, line: self.solver.line(problem, &[], side, budget) })
    }

    /// Every first move and the pass, the best first, and the unproved last.
    pub fn first_moves(&mut self, budget: &mut Budget) -> Vec<(Move, Answer)> {
        let mut firsts = self.options(Frame::SOLVED, &[]);
        firsts.push(Move::Pass);
        let mut grades: Vec<(Move, Grade)> = self.in_rounds(budget, |this, budget| {
            let graded = |&first| Some((first, this.grade(Frame::SOLVED, &[first], budget)?));
            firsts.iter().filter_map(graded).collect()
        });
        grades.sort_by_key(|(first, grade)| {
            (Reverse(grade.proved.then(|| grade.worth(self.side()))), *first)
        });
        let answer = |(first, grade): (Move, Grade)| {
            let line =
                if grade.proved { self.line(Frame::SOLVED, &[first], budget) } else { vec![] };
            (first, Answer { grade, line })
        };
        grades.into_iter().map(answer).collect()
    }
}

/// The moves, and one more.
pub(super) fn then(moves: &[Move], next: Move) -> Vec<Move> {
    [moves, &[next]].concat()
}
