//! The story of each fight through a game.

mod event;
mod tracking;
mod turning_points;

pub use event::{Change, Event};
use goseki_dfpn::Budget;
use goseki_record::{Position, Record};

use super::options::Options;
use super::solver::FightSolver;

/// The most nodes for one site in one position, so that no race starves the rest of the game.
const DEEPEST: u64 = 12_000;

/// Follows each fight through the main line, and gives the moves at which its verdict changed.
///
/// The budget is for the whole game; [`Options::default_history_nodes`] is the command's. With
/// [`Options::at`], only the fight that stands there at the end is traced back.
///
/// ```
/// use goseki::fight::{Change, Options, history};
/// use goseki::{Budget, sgf::Record};
///
/// // Three white stones inside make a seki, and Black fills one of the two liberties.
/// let record: Record =
///     "(;SZ[9]AB[ah:gh][ai][gi]AW[ag:hg][hh][hi][ci:ei];B[bi])".parse()?;
/// let events = history(&record, &Options::default(), &mut Budget::nodes(100_000));
/// assert_eq!((events[0].move_number, events[0].change), (1, Change::SekiBroken));
/// assert!(events[0].mistake);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn history(record: &Record, options: &Options, budget: &mut Budget) -> Vec<Event> {
    let positions: Vec<Position> = record.positions().collect();
    let deepest = if options.at.is_some() { u64::MAX } else { DEEPEST };
    let mut solver =
        FightSolver { deepest, ..FightSolver::new(Options { verify: false, ..*options }) };
    let stories = budget.share(0.75, |part| tracking::stories(&mut solver, &positions, part));
    let mut events = Vec::new();
    for (index, story) in stories.iter().enumerate() {
        let tell = |part: &mut Budget| turning_points::tell(&mut solver, &positions, story, part);
        events.extend(budget.share(1.0 / (stories.len() - index) as f64, tell));
    }
    events.sort_by_key(|event| event.move_number);
    events
}
