//! Solving a diagram: each reading of it in turn, until one is a problem.

use super::area::{self, Staging, Width};
use super::attempt::Attempt;
use super::ladder::Ladder;
use super::stakes::Stakes;
use super::{Options, Outcome, Problem, Solution, choice};
use crate::go::{Colour, Move};
use crate::life::Reader;
use crate::search::Budget;
use crate::sgf::Position;

/// The share of the budget that is spent on a proof before any guess.
const FIRST_LOOK: f64 = 0.4;
/// The wide area seldom changes an answer, so it gets these nodes, and three times those spent.
const WIDE_NODES: u64 = 30_000;
/// Nearly any group can be robbed of fewer stones than this, so that is no reading of a diagram.
const TRIFLE: usize = 3;

#[derive(Clone, Copy)]
enum Area {
    /// For a fight whose usual area is too large to search. It gives only a guess.
    Sealed,
    Usual,
    /// To see whether an answer depends on where the rim is.
    Wide,
    /// For a defender that has no hope in the others, and may have to fight its way out.
    Widest,
}

fn width(area: Area, stakes: &Stakes) -> Width {
    let (inside, crawl) = if matches!(stakes, Stakes::Race(_)) { (1, 0) } else { (3, 2) };
    let sealed =
        Width { outside: 1, inside, wall_liberties: 3, enclosed: 3, chased: 0, crawl: 0, gap: 0 };
    match area {
        Area::Sealed => sealed,
        Area::Usual => Width { inside: inside + 1, wall_liberties: 4, chased: 2, crawl, ..sealed },
        Area::Wide => Width {
            outside: 2,
            inside: inside + 2,
            wall_liberties: 5,
            enclosed: 7,
            chased: 3,
            crawl: 3,
            gap: 2,
        },
        Area::Widest => Width { outside: 4, crawl: 5, gap: 4, ..width(Area::Wide, stakes) },
    }
}

pub(super) struct Inquiry<'a> {
    pub reader: &'a mut Reader,
    pub position: &'a Position,
    pub options: &'a Options,
}

impl Inquiry<'_> {
    /// The answer for the first stakes where moving first gains something, or else for the first
    /// of all. `None` if each is too large to search.
    pub fn solve(&mut self, candidates: &[Stakes], budget: &mut Budget) -> Option<Solution> {
        let mut idle: Option<Attempt> = None;
        for &stakes in candidates {
            let Some(attempt) = self.read(stakes, budget) else { continue };
            let is_trifle = attempt.solution.problem.targets().len() < TRIFLE;
            if is_trifle && idle.as_ref().is_some_and(Attempt::is_hopeless) {
                continue;
            }
            let attempt = attempt.or_guess(self.reader, budget);
            let (attempt, hint) = self.widen(attempt, Area::Wide, budget);
            if !attempt.is_idle {
                let is_firm = budget.share(0.5, |budget| self.is_firm(&attempt.solution, budget));
                let mut solution = choice::choose(attempt.solution, hint, self.reader, budget);
                solution.grade.proved &= is_firm;
                return Some(solution);
            }
            idle.get_or_insert(attempt);
            if budget.is_spent() {
                break;
            }
        }
        let Some(idle) = idle else {
            let sealed = self.pose(*candidates.first()?, Area::Sealed)?;
            let mut solution = Attempt::with_guess(sealed, self.reader, budget).solution;
            solution.grade.proved = false;
            return Some(solution);
        };
        let problem = &idle.solution.problem;
        let is_shut_in = idle.is_hopeless() && problem.defender() == Some(problem.to_play);
        Some(if is_shut_in { self.widen(idle, Area::Widest, budget).0 } else { idle }.solution)
    }

    /// `None` if the area is too large to search.
    fn pose(&self, stakes: Stakes, area: Area) -> Option<Problem> {
        let Self { position, options, .. } = *self;
        let Staging { framed, area, walls, rim } = match &options.area {
            Some(points) => area::given(&position.board, &stakes, points),
            None => area::infer(&position.board, &stakes, width(area, &stakes)),
        };
        let to_play = options.to_play.unwrap_or(position.to_play);
        let ko = position.ko.filter(|_| to_play == position.to_play);
        let (region, rules) = (options.region, options.rules);
        let problem = Problem { to_play, stakes, framed, ko, area, walls, rim, region, rules };
        problem.scene().fits().then_some(problem)
    }

    /// A first look at some stakes. Where a few stones can simply be led out, the diagram is about the rest.
    fn read(&mut self, stakes: Stakes, budget: &mut Budget) -> Option<Attempt> {
        let problem = self.pose(stakes, Area::Usual)?;
        let attempt = budget.share(FIRST_LOOK, |budget| Attempt::new(problem, self.reader, budget));
        let is_inferred =
            self.options.targets.is_empty() && !stakes.stones().intersects(&self.options.marked);
        let (Stakes::Group { defender, .. }, Some(stones), true) =
            (stakes, attempt.left_behind(), is_inferred)
        else {
            return Some(attempt);
        };
        let rest = self.read(Stakes::Group { defender, stones }, budget);
        Some(rest.filter(|rest| !rest.is_idle).unwrap_or(attempt))
    }

    /// Whether a defender's result stands without the rim that it was given. Between two walls
    /// the rim's owner is a matter of judgement, and a life that rests on it is only a guess.
    fn is_firm(&mut self, solution: &Solution, budget: &mut Budget) -> bool {
        let Solution { problem, grade, .. } = solution;
        let (side, Options { targets, area, .. }) = (problem.to_play, self.options);
        let is_contested = Colour::BOTH.iter().all(|&colour| !problem.rim(colour).is_empty());
        let is_bare = targets.is_empty() && area.is_none();
        if !(grade.proved && is_bare && is_contested && problem.defender() == Some(side)) {
            return true;
        }
        let mut harder = problem.clone();
        harder.framed.remove(&problem.rim(side));
        harder.rim -= problem.rim(side);
        let ladder = Ladder::new(&harder, &[], side);
        let Some(question) = ladder.needed_for(usize::from(grade.step / 2)) else { return true };
        budget.capped(WIDE_NODES, |budget| ladder.ask(self.reader, &question, budget))
            != Some(question.side != side)
    }

    /// Holds a result against a wider area. Where the two differ, it stays proved only if that is
    /// proved there and still a problem. A guess there that agrees gives a hint of the best move.
    fn widen(
        &mut self,
        mut usual: Attempt,
        area: Area,
        budget: &mut Budget,
    ) -> (Attempt, Option<Move>) {
        let problem = &usual.solution.problem;
        let wide = self.pose(problem.stakes, area);
        let Some(wide) = wide.filter(|wide| usual.is_decided && wide != problem) else {
            return (usual, None);
        };
        let (share, nodes) =
            if usual.is_idle { (0.6, u64::MAX) } else { (0.8, WIDE_NODES + 3 * budget.spent()) };
        let search = |budget: &mut Budget| {
            let first = budget.share(FIRST_LOOK, |it| Attempt::new(wide, self.reader, it));
            first.or_guess(self.reader, budget)
        };
        let wide = budget.share(share, |budget| budget.capped(nodes, search));
        let grade = wide.solution.grade;
        let differs = grade.outcome != Outcome::Unknown && grade.step != usual.solution.grade.step;
        // A bare diagram is meant as a problem, so the area that leaves one is the likelier reading.
        let is_bare = self.options.targets.is_empty();
        let is_likelier = if grade.proved {
            !is_bare || usual.is_idle || !wide.is_idle
        } else {
            is_bare && usual.is_idle && differs
        };
        if is_likelier {
            return (wide, None);
        }
        usual.solution.grade.proved &= !differs;
        (usual, grade.best.filter(|_| !differs))
    }
}
