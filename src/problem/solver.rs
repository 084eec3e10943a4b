//! Solving a diagram: each reading of it in turn, until one is a problem.

use super::area::{self, Staging, Width};
use super::ladder::Ladder;
use super::stakes::{self, Stakes};
use super::{Grade, NoProblem, Options, Problem, Solution};
use crate::go::{Colour, Move, Point};
use crate::life::{Reader, Verified, knob};
use crate::search::Budget;
use crate::sgf::Position;

fn widths() -> Vec<Width> {
    let width = |outside: i32, inside: i32, wall_liberties: i32| Width {
        outside: outside as usize,
        inside: inside as usize,
        wall_liberties: wall_liberties as usize,
    };
    let mut all = vec![
        width(knob(46, 1), knob(47, 4), knob(48, 4)),
        width(knob(49, 2), knob(50, 5), knob(51, 5)),
        width(3, 5, 5),
    ];
    all.truncate(knob(52, 2) as usize);
    all
}

/// Solves problems. It keeps the search's table, so questions about one problem build on each other.
pub struct Solver {
    reader: Reader,
}

/// One reading of a diagram, and how far it got.
struct Attempt {
    solution: Solution,
    /// Whether moving first is known to gain nothing, so that this is hardly what the diagram asks.
    is_idle: bool,
}

impl Solver {
    /// A solver whose table grows to at most this many bytes.
    pub fn new(memory: usize) -> Self {
        Self { reader: Reader::new(memory) }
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
        let mut idle: Option<Solution> = None;
        for stakes in stakes::candidates(&position.board, options)? {
            match self.widen(position, options, stakes, budget) {
                Some(Attempt { solution, is_idle: false })
                    if solution.grade.proved || idle.is_none() || knob(53, 1) == 1 =>
                {
                    return Ok(solution);
                }
                Some(Attempt { solution, .. }) => idle = idle.or(Some(solution)),
                None => {}
            }
            if budget.is_spent() {
                break;
            }
        }
        idle.ok_or(NoProblem::TooLarge)
    }

    /// Solves in ever wider areas, and keeps the answer of the widest that is finished.
    fn widen(
        &mut self,
        position: &Position,
        options: &Options,
        stakes: Stakes,
        budget: &mut Budget,
    ) -> Option<Attempt> {
        let stagings: Vec<Staging> = match &options.area {
            Some(points) => vec![area::given(&position.board, &stakes, points)],
            None => widths()
                .into_iter()
                .map(|width| area::infer(&position.board, &stakes, width))
                .collect(),
        };
        let mut problems: Vec<Problem> = stagings
            .into_iter()
            .map(|Staging { framed, area, walls, rim }| {
                let to_play = options.to_play.unwrap_or(position.to_play);
                let ko = position.ko.filter(|_| to_play == position.to_play);
                Problem {
                    to_play,
                    stakes,
                    framed,
                    ko,
                    area,
                    walls,
                    rim,
                    region: options.region,
                    rules: options.rules,
                }
            })
            .filter(|problem| problem.scene().fits())
            .collect();
        problems.dedup();
        let mut best: Option<Attempt> = None;
        let start = budget.spent();
        for problem in problems {
            let share = if best.as_ref().is_some_and(|best| best.is_idle) { 0.5 } else { 1.0 };
            let most =
                if best.is_some() { 100_000 + 10 * (budget.spent() - start) } else { u64::MAX };
            let attempt = budget
                .share(share, |budget| budget.capped(most, |budget| self.attempt(problem, budget)));
            let is_proved = attempt.solution.grade.proved;
            if is_proved || best.as_ref().is_none_or(|best| best.is_idle && knob(54, 0) == 1) {
                best = Some(attempt);
            }
            if !is_proved {
                break;
            }
        }
        best
    }

    fn attempt(&mut self, problem: Problem, budget: &mut Budget) -> Attempt {
        let reader = &mut self.reader;
        let mut ladder = Ladder::new(&problem, &[], problem.to_play);
        budget.share(0.9, |budget| ladder.climb(reader, budget));
        if knob(60, 0) == 1 {
            let grade = budget.capped(1, |b| {
                b.spend(1);
                ladder.grade(reader, b)
            });
            let grade = Grade { proved: ladder.is_decided(), ..grade };
            return Attempt {
                solution: Solution { problem, grade, line: Vec::new() },
                is_idle: false,
            };
        }
        let mut grade = ladder.grade(reader, budget);
        let needs_no_move = ladder.is_decided()
            && !ladder.is_hopeless()
            && budget.share(0.5, |budget| ladder.keeps_result(reader, Move::Pass, budget))
                == Some(true);
        if needs_no_move {
            grade.best = Some(Move::Pass);
        }
        let line = grade
            .best
            .map(|best| budget.share(0.1, |budget| ladder.line(reader, best, budget)))
            .unwrap_or_default();
        let is_idle = needs_no_move || ladder.is_hopeless();
        Attempt { solution: Solution { problem, grade, line }, is_idle }
    }

    /// Has the checker replay the proof of a solution.
    pub(crate) fn verify(&mut self, solution: &Solution, budget: &mut Budget) -> Verified {
        let mut ladder = Ladder::new(&solution.problem, &[], solution.problem.to_play);
        ladder.climb(&mut self.reader, budget);
        match solution.grade.best {
            Some(best) if ladder.is_decided() => ladder.verify(&mut self.reader, best, budget),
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
        let mut ladder = Ladder::new(problem, played, to_play);
        budget.share(0.8, |budget| ladder.climb(&mut self.reader, budget));
        Some(ladder.grade(&mut self.reader, budget)).filter(|grade| grade.best.is_some())
    }

    /// Best play after these moves, in turn from `to_play`.
    pub(crate) fn line(
        &mut self,
        problem: &Problem,
        played: &[(Colour, Move)],
        to_play: Colour,
        budget: &mut Budget,
    ) -> Vec<Move> {
        let mut ladder = Ladder::new(problem, played, to_play);
        budget.share(0.8, |budget| ladder.climb(&mut self.reader, budget));
        let best = ladder.grade(&mut self.reader, budget).best;
        best.map(|best| ladder.line(&mut self.reader, best, budget)).unwrap_or_default()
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
