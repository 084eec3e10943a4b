//! Solving a diagram: each reading of it in turn, until one is a problem.

use super::area::{self, Staging, Width};
use super::ladder::Ladder;
use super::stakes::{self, Stakes};
use super::{Grade, NoProblem, Options, Outcome, Problem, Solution};
use crate::go::{Colour, Move, Point, PointSet};
use crate::life::{Reader, Verified};
use crate::search::Budget;
use crate::sgf::Position;

/// The areas to try, narrowest first. The first seals gaps that a player would not, so its answer
/// is only a guess.
fn widths(stakes: &Stakes) -> [Width; 3] {
    let (inside, crawl) = if matches!(stakes, Stakes::Race(_)) { (1, 0) } else { (3, 2) };
    [
        Width { outside: 1, inside, wall_liberties: 3, chased: 0, crawl: 0 },
        Width { outside: 1, inside: inside + 1, wall_liberties: 4, chased: 2, crawl },
        Width { outside: 2, inside: inside + 2, wall_liberties: 5, chased: 3, crawl: 3 },
    ]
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
    /// Whether the result is known, in this area.
    is_decided: bool,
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
        let candidates = stakes::candidates(&position.board, options)?;
        let mut fallback: Option<Attempt> = None;
        for (place, &stakes) in candidates.iter().enumerate() {
            let share = if place + 1 == candidates.len() { 1.0 } else { 0.9 };
            let Some(attempt) =
                budget.share(share, |budget| self.widen(position, options, stakes, budget))
            else {
                continue;
            };
            if !attempt.is_idle && attempt.is_decided {
                return Ok(attempt.solution);
            }
            if fallback.as_ref().is_none_or(|earlier| earlier.is_idle && !attempt.is_idle) {
                fallback = Some(attempt);
            }
            // A lesser reading is not tried just because it is easier, unless it is the other side's group.
            if budget.is_spent()
                || place > 0 && fallback.as_ref().is_some_and(|attempt| !attempt.is_idle)
            {
                break;
            }
        }
        fallback.map(|attempt| attempt.solution).ok_or(NoProblem::TooLarge)
    }

    /// Solves in ever wider areas, and keeps the answer of the widest that is finished.
    fn widen(
        &mut self,
        position: &Position,
        options: &Options,
        stakes: Stakes,
        budget: &mut Budget,
    ) -> Option<Attempt> {
        let pose = |Staging { framed, area, walls, rim }| {
            let to_play = options.to_play.unwrap_or(position.to_play);
            let ko = position.ko.filter(|_| to_play == position.to_play);
            let problem = Problem {
                to_play,
                stakes,
                framed,
                ko,
                area,
                walls,
                rim,
                region: options.region,
                rules: options.rules,
            };
            problem.scene().fits().then_some(problem)
        };
        if let Some(points) = &options.area {
            return Some(self.attempt(
                pose(area::given(&position.board, &stakes, points))?,
                true,
                budget,
            ));
        }
        let [sealed, usual, wide] =
            widths(&stakes).map(|width| pose(area::infer(&position.board, &stakes, width)));
        let start = budget.spent();
        let mut guess = sealed
            .filter(|sealed| usual.as_ref() != Some(sealed))
            .map(|sealed| budget.share(0.2, |budget| self.attempt(sealed, false, budget)));
        if let Some(guess) = &mut guess {
            guess.solution.grade.proved = false;
        }
        let Some(usual) = usual else { return guess };
        let wide = wide.filter(|wide| *wide != usual);
        let share = if guess.as_ref().is_some_and(|guess| guess.is_idle) { 0.6 } else { 1.0 };
        let attempt = budget.share(share, |budget| self.attempt(usual, true, budget));
        if !attempt.is_decided {
            return Some(
                guess
                    .filter(|guess| {
                        guess.is_decided && (!guess.is_idle || options.targets != PointSet::EMPTY)
                    })
                    .unwrap_or(attempt),
            );
        }
        let Some(wide) = wide else { return Some(attempt) };
        let (share, most) =
            (if attempt.is_idle { 0.4 } else { 1.0 }, 100_000 + 10 * (budget.spent() - start));
        let check = budget
            .share(share, |budget| budget.capped(most, |budget| self.attempt(wide, false, budget)));
        let attempt = if check.solution.grade.proved { check } else { attempt };
        Some(budget.capped(most, |budget| self.without_help(attempt, budget)))
    }

    /// Where both sides have walls, the side to move may be winning a ladder only by its share of
    /// the rim. A move that does as well without that share is the better answer.
    fn without_help(&mut self, attempt: Attempt, budget: &mut Budget) -> Attempt {
        let Solution { problem, grade, .. } = &attempt.solution;
        let own = problem.rim(problem.to_play);
        let has_wall = |colour: Colour| problem.walls.intersects(&problem.framed.stones(colour));
        if attempt.is_idle || own.is_empty() || !Colour::BOTH.into_iter().all(has_wall) {
            return attempt;
        }
        let mut harder = Problem { rim: problem.rim - own, ..problem.clone() };
        harder.framed.remove(&own);
        let other = self.attempt(harder, false, budget);
        let found = other.solution.grade;
        if found.proved && !other.is_idle && (found.step, found.ko) == (grade.step, grade.ko) {
            other
        } else {
            attempt
        }
    }

    fn attempt(&mut self, problem: Problem, wants_guess: bool, budget: &mut Budget) -> Attempt {
        let reader = &mut self.reader;
        let mut ladder = Ladder::new(&problem, &[], problem.to_play);
        budget.share(if wants_guess { 0.55 } else { 0.9 }, |budget| ladder.climb(reader, budget));
        let guess = (wants_guess && problem.defender().is_some() && !ladder.is_decided())
            .then(|| guess(&ladder, reader, budget))
            .flatten();
        budget.share(0.8, |budget| ladder.climb(reader, budget));
        ladder.lean(reader);
        let mut grade =
            guess.filter(|_| !ladder.is_decided()).unwrap_or_else(|| ladder.grade(reader, budget));
        let needs_no_move = ladder.is_decided()
            && !ladder.is_hopeless()
            && budget.share(0.5, |budget| ladder.keeps_result(reader, Move::Pass, budget))
                == Some(true);
        if needs_no_move {
            grade.best = Some(Move::Pass);
        }
        let is_idle = needs_no_move || ladder.is_hopeless();
        let line = grade
            .best
            .map(|best| budget.share(0.1, |budget| ladder.line(reader, best, budget)))
            .unwrap_or_default();
        let is_decided = ladder.is_decided();
        Attempt { solution: Solution { problem, grade, line }, is_idle, is_decided }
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

/// The answer against an opponent who tries only its likeliest moves, as many as the budget allows.
fn guess(ladder: &Ladder, reader: &mut Reader, budget: &mut Budget) -> Option<Grade> {
    let mut guess: Option<Grade> = None;
    for width in [3, 5, 8, 12] {
        let mut narrowed = ladder.narrowed(width);
        budget.share(0.8, |budget| narrowed.climb(reader, budget));
        if narrowed.is_decided() || guess.is_none() {
            guess = Some(budget.share(0.1, |budget| narrowed.grade(reader, budget)));
        }
        if !narrowed.is_decided() {
            break;
        }
    }
    guess.filter(|guess| guess.outcome != Outcome::Unknown)
}
