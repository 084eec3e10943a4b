//! The analysis behind the notes of one record.

use super::Args;
use crate::Budget;
use crate::audit::{self, Request};
use crate::fight::{self, Analysis, Options};
use crate::problem::Solver;
use crate::sgf::Record;
use crate::sgf::splice::Notes;
use crate::view::annotation;

/// As `seki check` has by default, so that the two prove the same.
const TABLE_BYTES: usize = 56 << 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Kind {
    Game,
    Problem,
}

pub(super) fn notes(args: &Args, record: &Record) -> anyhow::Result<Notes> {
    let options = Options { rules: record.rules(), ..Options::default() };
    let budget =
        |nodes, share| args.time.map_or(Budget::nodes(nodes), |it| Budget::time(it / share));
    let last_position =
        || fight::analyze(&record.end().board, &options, &mut budget(options.default_nodes(), 4));
    if args.kind.unwrap_or_else(|| guess(record, last_position)) == Kind::Problem {
        let request = Request { time: args.time, ..Request::default() };
        match audit::check(record, record.start(), &request, &mut Solver::new(TABLE_BYTES)) {
            Ok(check) => return Ok(annotation::problem(record, &check)),
            Err(error) if args.kind.is_some() => return Err(error),
            Err(_) => {}
        }
    }
    let mut history_budget = budget(options.default_history_nodes(), 2);
    let history = fight::history(record, &options, &mut history_budget);
    let mut analysis = last_position();
    analysis.exhausted |= history_budget.is_exhausted();
    Ok(annotation::game(record, &analysis, &history))
}

fn guess(record: &Record, last_position: impl Fn() -> Analysis) -> Kind {
    let shows_a_fight = || {
        let analysis = last_position();
        !analysis.seki.is_empty()
            || (!analysis.fights.is_empty() && record.first_player().is_none())
    };
    let is_game = !audit::is_problem(record)
        || record.result().is_some()
        || (record.moves().is_empty() && shows_a_fight());
    if is_game { Kind::Game } else { Kind::Problem }
}
