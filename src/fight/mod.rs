//! Fights: from a position to liberty matrices and proved verdicts.

mod event;
mod options;
mod report;
mod verdict;

pub use event::{Change, Event};
pub use options::{Detail, Options};
pub use report::{
    Analysis, Cause, Chain, Feature, Fight, Inexact, LibertyMatrix, Opening, Overruled, Trial,
};
pub use verdict::{Finding, Level, Outcome, ParseVerdictError, Verdict};

use crate::Budget;
use crate::go::Board;

/// Finds the fights of a position, and settles as many as the budget allows.
pub fn analyze(_board: &Board, _options: &Options, _budget: &mut Budget) -> Analysis {
    Analysis::default()
}
