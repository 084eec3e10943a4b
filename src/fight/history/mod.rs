//! The story of each fight through a game.

mod event;
mod tracking;
mod turning_points;

pub use event::{Change, Event};
use goseki_dfpn::Budget;
use goseki_record::Record;

use super::options::Options;
use super::report::Analysis;
use super::solver::FightSolver;
use crate::fight::effort;
use crate::walk::Walk;

/// Follows each fight through the main line, and gives the moves at which its verdict changed.
///
/// The budget is for the whole game. With `at`, only the fight that stands there at the end is
/// traced back. If the budget ends first, the `last` analysis of the game is marked so.
pub(crate) fn history(
    record: &Record,
    options: &Options,
    last: &mut Analysis,
    budget: &mut Budget,
) -> Vec<Event> {
    budget.job((options.default_nodes() + effort::HISTORY, 1.0), |it| {
        let events = events(&Walk::new(record), options, it);
        last.exhausted |= it.is_exhausted();
        events
    })
}

/// The same on a budget that is all its own.
pub(crate) fn events(walk: &Walk, options: &Options, budget: &mut Budget) -> Vec<Event> {
    let deepest = if options.at.is_some() { u64::MAX } else { effort::SITE_IN_HISTORY };
    let mut solver =
        FightSolver { deepest, ..FightSolver::new(Options { verify: false, ..*options }) };
    let stories = budget.share(0.75, |part| tracking::stories(&mut solver, walk, part));
    let mut events = Vec::new();
    for (index, story) in stories.iter().enumerate() {
        let tell = |part: &mut Budget| turning_points::tell(&mut solver, walk, story, part);
        events.extend(budget.share(1.0 / (stories.len() - index) as f64, tell));
    }
    events.sort_by_key(|event| event.move_number);
    events
}
