//! Fights: from a position to liberty matrices and proved verdicts.

mod analyst;
mod attack;
mod bench;
mod explain;
mod ground;
mod history;
mod judge;
mod options;
mod paper;
mod play;
mod report;
mod scout;
mod settle;
mod site;
mod tabulate;
#[cfg(test)]
mod tests;
mod trade;
mod verdict;
mod worth;

pub use history::{Change, Event, history};
pub use options::{Detail, Options};
pub use report::{
    Analysis, Cause, Chain, Feature, Fight, Inexact, LibertyMatrix, Opening, Overruled, Trial,
};
pub use verdict::{Finding, Level, Outcome, ParseVerdictError, Verdict};

use crate::Budget;
use crate::go::{Board, PointSet};
use crate::status::{Effort, Survey};
use analyst::Analyst;
use bench::{Bench, Judged};
use ground::Ground;
use scout::{ROOM, Scout};
use site::Site;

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
    Analyst::new(*options, u64::MAX).analyze(&Ground::new(board, None, Effort::NORMAL), budget)
}

/// [`analyze`], for a caller that has already surveyed the board.
pub(crate) fn analyze_with(
    board: &Board,
    survey: &Survey,
    options: &Options,
    budget: &mut Budget,
) -> Analysis {
    Analyst::new(*options, u64::MAX)
        .analyze(&Ground::new(board, Some(survey), Effort::NORMAL), budget)
}

/// The chains of a capturing race and their matrix, with no verdict and no search on the board.
pub(crate) fn of_race(board: &Board, targets: &PointSet) -> Fight {
    let mut members = Scout::new(board, ROOM).members(targets);
    members.retain(|member| member.chain.stones.intersects(targets));
    let race = Judged::unproved(Site { members }, Finding::Unknown, PointSet::EMPTY);
    Bench::new(Options::default()).report(board, &race, &mut Budget::nodes(0))
}
