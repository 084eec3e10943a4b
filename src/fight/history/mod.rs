//! The part of a walk through a game that follows its sekis and races: the story of each, and its
//! turning points.

mod event;
mod story;
mod tracking;
mod turning_points;

pub use event::{Change, Event};
use goseki_dfpn::Budget;
use goseki_go::PointSet;
use turning_points::TurningPoint;

use super::options::Options;
use super::report::Analysis;
use super::solver::FightSolver;
use crate::fight::effort;
use crate::walk::{Step, Walk};

pub(crate) struct History<'a> {
    pub walk: &'a Walk,
    solver: FightSolver,
    turning_points: Vec<TurningPoint>,
    exhausted: bool,
}

impl<'a> History<'a> {
    /// Follows each fight through the game. With `at`, only the fight that stands there at the end is
    /// traced back. Of a limit that the caller has set, it takes this `share`.
    pub fn follow(walk: &'a Walk, options: &Options, share: f64, budget: &mut Budget) -> Self {
        let usual = options.default_nodes() + effort::HISTORY;
        budget.job((usual, share), |budget| {
            let deepest = match options.at {
                Some(_) => u64::MAX,
                None if budget.left() > usual => effort::NOTICING * effort::LIKELY_SEKI,
                None => effort::SITE_IN_HISTORY,
            };
            // The end is read as an analysis reads it, so that each fight which that proves has a story.
            let mut solver = FightSolver::new(Options { verify: false, ..*options });
            let end = walk.without_ko(walk.positions.len() - 1);
            let last = budget.job((options.default_nodes(), 0.4), |it| solver.fights(&end, it));
            solver.deepest = deepest;
            let stories =
                budget.share(0.75, |part| tracking::stories(&mut solver, walk, last, part));
            let find = |story| turning_points::find(&mut solver, walk, story, budget);
            let turning_points = stories.iter().flat_map(find).collect();
            Self { walk, solver, turning_points, exhausted: budget.is_exhausted() }
        })
    }

    /// The moves that lost something, each with the stones at stake.
    pub fn losses(&self) -> impl Iterator<Item = (Step, PointSet)> {
        self.turning_points.iter().filter_map(|it| it.loss(self.walk))
    }

    /// Each turning point with its fights and lines. If the budget has ended, the `last` analysis of
    /// the game is marked so.
    pub fn events(self, last: &mut Analysis, budget: &mut Budget) -> Vec<Event> {
        let Self { walk, mut solver, turning_points: all, exhausted } = self;
        budget.job((effort::HISTORY, 1.0), |budget| {
            let event = |(done, point): (usize, &TurningPoint)| {
                let share = 1.0 / (all.len() - done) as f64;
                budget.share(share, |part| point.event(&mut solver, walk, part))
            };
            let mut events: Vec<Event> = all.iter().enumerate().map(event).collect();
            events.sort_by_key(|event| event.move_number);
            last.exhausted |= exhausted || budget.is_exhausted();
            events
        })
    }
}
