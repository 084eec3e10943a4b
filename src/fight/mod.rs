//! Fights: from a position to liberty matrices and proved verdicts.

mod context;
mod effort;
mod explain;
mod filter;
mod history;
mod judge;
mod judged;
mod lines;
mod options;
mod report;
mod scan;
mod settle;
mod site;
mod tabulate;
#[cfg(test)]
mod tests;
mod verdict;
mod weak_chains;

pub use crate::checker::Verified;
pub use history::{Change, Event, history};
pub use options::{Detail, Options};
pub use report::{
    Analysis, Cause, Chain, Feature, Fight, Inexact, LibertyMatrix, Opening, Overruled, Trial,
};
pub use verdict::{Finding, Level, Outcome, ParseVerdictError, Verdict};

pub(crate) use context::Context;
pub(crate) use judge::Judge;
pub(crate) use judged::Judged;

use crate::Budget;
use crate::go::{Board, PointSet};
use crate::playout::Effort;
use site::Site;
use weak_chains::{ROOM, WeakChains};

/// Finds the fights of a position, and settles as many as the budget allows.
///
/// ```
/// use goseki::fight::{Options, Verdict, analyze};
/// use goseki::{Budget, go::Board};
///
/// let board: Board = "........./........./OOOOOOOO./XXXXXXXO./X.OOO.XO.".parse()?;
/// let analysis = analyze(&board, &Options::default(), &mut Budget::nodes(100_000));
/// let fight = &analysis.fights[0];
/// assert_eq!(fight.matrix.entries(), [[2]]);
/// assert_eq!(fight.finding.proved(), Some(Verdict::CompleteSeki));
/// assert_eq!(analysis.seki.len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze(board: &Board, options: &Options, budget: &mut Budget) -> Analysis {
    let mut judge = Judge::new(*options);
    let judged = judge.fights(&Context::new(board, options.rules, Effort::NORMAL), budget);
    let report = |(index, fight): (usize, &Judged)| {
        budget.share(1.0 / (judged.len() - index) as f64, |part| judge.report(board, fight, part))
    };
    let fights: Vec<Fight> = judged.iter().enumerate().map(report).collect();
    let upheld = judged
        .iter()
        .zip(&fights)
        .filter(|(_, it)| !matches!(it.verified, Some(Verified::Refuted(_))));
    let seki = PointSet::union(upheld.map(|(judged, _)| judged.seki.stones));
    Analysis { seki, exhausted: budget.is_exhausted(), fights }
}

/// The chains of a capturing race and their matrix, with no verdict and no search on the board.
pub(crate) fn of_race(board: &Board, targets: &PointSet) -> Fight {
    let mut members = WeakChains::new(board, ROOM).members(targets);
    members.retain(|member| member.chain.stones.intersects(targets));
    let race = Judged::unproved(Site { members }, Finding::Unknown, PointSet::EMPTY);
    Judge::new(Options::default()).report(board, &race, &mut Budget::nodes(0))
}
