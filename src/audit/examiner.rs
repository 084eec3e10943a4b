//! Grades lines of play in a problem that has been solved.

use std::cmp::Reverse;
use std::collections::HashMap;

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, Point};
use goseki_life::{Finding, Outcome, Turn};

use crate::problem::{Grade, Solution, Solver, effort};

/// Each round gives a question this many times the nodes of the last.
const GROWTH: u64 = 4;

/// The result of best play from a position, with that play.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub grade: Grade,
    pub line: Vec<Move>,
}

/// Every line here alternates from the side to move.
pub(super) struct Examiner<'a> {
    solver: &'a mut Solver,
    pub solution: &'a Solution,
    /// The result that a right move must keep. None if no move is known to help.
    needed: Option<Outcome>,
    proved: HashMap<Vec<Move>, Grade>,
    /// Whether a line keeps that result, where that is proved.
    reached: HashMap<Vec<Move>, bool>,
    allowance: u64,
    /// Whether a question of this round went unanswered.
    is_open: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(solver: &'a mut Solver, solution: &'a Solution) -> Self {
        let proved = solution
            .grade
            .is_proved()
            .then_some((Vec::new(), solution.grade))
            .into_iter()
            .collect();
        let is_defeat = solution.grade.winner() == Some(!solution.problem.to_play());
        let needed = solution.grade.outcome.found().filter(|_| !is_defeat);
        let (reached, allowance) = (HashMap::new(), effort::ADDED_MOVE);
        Self { solver, solution, needed, proved, reached, allowance, is_open: false }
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
        self.allowance = effort::AUDITED_MOVE / GROWTH;
        loop {
            let before = budget.spent();
            self.is_open = false;
            let result = round(self, budget);
            if !self.is_open || budget.spent() - before < self.allowance / GROWTH {
                self.allowance = effort::ADDED_MOVE;
                return result;
            }
            self.allowance = self.allowance.saturating_mul(GROWTH);
        }
    }

    fn turn(&self, moves: &[Move]) -> Turn {
        Turn::first(self.side()).then_all(moves)
    }

    /// The board after these moves, and the point that may not be retaken at once there.
    pub fn after(&self, moves: &[Move]) -> Option<(Board, Option<Point>)> {
        self.solution.problem.after(&self.turn(moves))
    }

    /// Whether the problem's answer is a ko.
    pub fn is_ko(&self) -> bool {
        self.solution.grade.outcome.is_ko()
    }

    /// Whether the problem's result is still to be had after these moves, if that can be proved.
    /// `is_expected` only steers the search, where a guess does not. Where no move is known to help, any result but defeat will do.
    pub fn reaches(
        &mut self,
        moves: &[Move],
        is_expected: bool,
        budget: &mut Budget,
    ) -> Option<bool> {
        let Some(needed) = self.needed else {
            return self.prove(moves, budget).map(|it| !self.is_defeat(&it));
        };
        if !self.reached.contains_key(moves) {
            self.after(moves)?;
            let is_expected =
                self.seems_to_reach(moves, is_expected, budget).unwrap_or(is_expected);
            let (turn, problem) = (self.turn(moves), &self.solution.problem);
            let search = |it: &mut Budget| {
                self.solver.reaches(problem, (&turn, needed), (is_expected, false), it)
            };
            match budget.capped(self.allowance, search) {
                Some(found) => _ = self.reached.insert(moves.to_vec(), found),
                None => self.is_open = true,
            }
        }
        self.reached.get(moves).copied()
    }

    /// The same as a quick guess.
    pub fn seems_to_reach(
        &mut self,
        moves: &[Move],
        is_expected: bool,
        budget: &mut Budget,
    ) -> Option<bool> {
        let (turn, problem, needed) = (self.turn(moves), &self.solution.problem, self.needed?);
        self.after(moves)?;
        self.reached.get(moves).copied().or_else(|| {
            let guess = |it: &mut Budget| {
                self.solver.reaches(problem, (&turn, needed), (is_expected, true), it)
            };
            budget.capped(effort::GUESSED_MOVE, guess)
        })
    }

    /// Whether the last of these moves, whose result is `grade`, is as good as any in its place.
    pub fn is_best(&mut self, moves: &[Move], grade: &Grade, budget: &mut Budget) -> Option<bool> {
        if grade.winner() == Some(self.side()) {
            return Some(true);
        }
        let best = self.prove(&moves[..moves.len() - 1], budget)?;
        Some(self.matches(grade, &best))
    }

    /// The result after these moves, proved or not. None if one of them is illegal.
    pub fn grade(&mut self, moves: &[Move], budget: &mut Budget) -> Option<Grade> {
        let key = moves.to_vec();
        if let Some(&grade) = self.proved.get(&key) {
            return Some(grade);
        }
        let (turn, problem) = (self.turn(moves), &self.solution.problem);
        let search = |budget: &mut Budget| self.solver.grade(problem, &turn, budget);
        let grade = budget.capped(self.allowance, search)?;
        if grade.is_proved() {
            self.proved.insert(key, grade);
        } else {
            self.is_open = true;
        }
        Some(grade)
    }

    /// The result after these moves, if it can be proved.
    pub fn prove(&mut self, moves: &[Move], budget: &mut Budget) -> Option<Grade> {
        self.grade(moves, budget).filter(|grade| grade.is_proved())
    }

    /// The result after these moves as a short search finds it, proved or not.
    pub fn glance(&mut self, moves: &[Move], budget: &mut Budget) -> Option<Grade> {
        let grade = budget.capped(effort::AUDITED_MOVE, |it| self.grade(moves, it));
        grade.filter(|it| it.outcome != Finding::Unknown)
    }

    /// Best play after these moves.
    pub fn line(&mut self, moves: &[Move], budget: &mut Budget) -> Vec<Move> {
        let (turn, problem) = (self.turn(moves), &self.solution.problem);
        budget.capped(self.allowance, |budget| self.solver.line(problem, &turn, budget))
    }

    /// The legal moves after these, the most natural first.
    pub fn natural(&mut self, moves: &[Move], budget: &mut Budget) -> Vec<Move> {
        let (turn, problem) = (self.turn(moves), &self.solution.problem);
        self.solver.natural_moves(problem, &turn, budget).into_iter().map(Move::Play).collect()
    }

    /// Whether a result is outright defeat for the problem's side.
    pub fn is_defeat(&self, grade: &Grade) -> bool {
        grade.winner() == Some(!self.side())
    }

    /// Whether `grade` gives the problem's side as much as `best`. Kos of different kinds do not
    /// compare.
    pub fn matches(&self, grade: &Grade, best: &Grade) -> bool {
        let (rank, needed) = (grade.rank(self.side()), best.rank(self.side()));
        rank > needed || (rank == needed && grade.ko_kind == best.ko_kind)
    }

    pub fn other_side(&mut self, budget: &mut Budget) -> Option<Answer> {
        let (problem, side) = (&self.solution.problem, !self.side());
        let grade =
            budget.share(0.9, |budget| self.solver.grade(problem, &Turn::first(side), budget))?;
        Some(Answer { grade, line: self.solver.line(problem, &Turn::first(side), budget) })
    }

    /// Every first move and the pass, the best first, and the unproved last.
    pub fn first_moves(&mut self, budget: &mut Budget) -> Vec<(Move, Answer)> {
        let firsts = self.solver.moves(&self.solution.problem, &self.turn(&[]));
        let mut firsts = Vec::from_iter(firsts.into_iter().map(Move::Play));
        let best =
            self.solution.grade.best.filter(|best| !firsts.contains(best) && *best != Move::Pass);
        firsts.extend(best.into_iter().chain([Move::Pass]));
        // The rest is kept for the lines.
        let mut grades: Vec<(Move, Grade)> = budget.share(0.9, |budget| {
            self.in_rounds(budget, |this, budget| {
                let graded = |&first| Some((first, this.grade(&[first], budget)?));
                firsts.iter().filter_map(graded).collect()
            })
        });
        grades.sort_by_key(|(first, grade)| {
            (Reverse(grade.is_proved().then(|| grade.rank(self.side()))), *first)
        });
        let answer = |(first, grade): (Move, Grade)| {
            let line = if grade.is_proved() { self.line(&[first], budget) } else { vec![] };
            (first, Answer { grade, line })
        };
        grades.into_iter().map(answer).collect()
    }
}

/// The moves, and one more.
pub(super) fn then(moves: &[Move], next: Move) -> Vec<Move> {
    [moves, &[next]].concat()
}
