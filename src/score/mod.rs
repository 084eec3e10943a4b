//! The end of a game: dead stones, seki, territory and the result.
//!
//! [`Game::score`](crate::Game::score) counts a record. [`score`] counts a bare position, for a
//! program that keeps the game itself.
//!
//! ```
//! use goseki::score::{Options, score};
//! use goseki::sgf::Record;
//! use goseki::Budget;
//!
//! let record: Record = "(;SZ[5]KM[0.5]AB[ca:ce][bb][bd][ab][ad]AW[da:de][ac][eb][ed])".parse()?;
//! let options = Options::for_record(&record);
//! let score = score(record.end(), &options, &mut Budget::nodes(Options::DEFAULT_NODES));
//! assert!(score.dead.contains("A3".parse()?));
//! assert_eq!(score.result(), "B+3.5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod count;
pub(crate) mod dispute;
mod effort;
mod eyes;
mod likeliest;
mod options;
mod protect;
mod report;
mod status_search;
mod stones;
mod territory;

use goseki_dfpn::Budget;
use goseki_record::Position;
pub use options::Options;
pub(crate) use report::result_text;
pub use report::{Basis, Group, Score, Tally};

pub use crate::status::Status;

/// Judges every stone and counts the game.
///
/// After a pass, or with the dead stones given, the board is counted as it stands. Otherwise the
/// record stopped early, and the dame and any open places are shared out as play would.
pub fn score(position: &Position, options: &Options, budget: &mut Budget) -> Score {
    let statuses = status_search::statuses(position, options, budget);
    count::count(position, options, &statuses, budget)
}
