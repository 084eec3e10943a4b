//! The end of a game: dead stones, seki, territory and the result.
//!
//! ```
//! use goseki::go::Rules;
//! use goseki::score::{Options, score};
//! use goseki::sgf::Record;
//! use goseki::Budget;
//!
//! let record: Record = "(;SZ[5]KM[0.5]AB[ca:ce][bb][bd][ab][ad]AW[da:de][ac][eb][ed])".parse()?;
//! let options = Options::for_record(&record);
//! let score = score(record.end(), &options, &mut Budget::nodes(Options::DEFAULT_NODES));
//! assert_eq!(score.rules, Rules::Japanese);
//! assert!(score.dead.contains("A3".parse()?));
//! assert_eq!(score.result(), "B+3.5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod count;
pub(crate) mod dispute;
mod eyes;
mod likeliest;
mod protect;
mod report;
mod status_search;
mod stones;
mod territory;

use goseki_dfpn::Budget;
use goseki_go::{PointSet, RuleSet, Rules};
use goseki_record::{Position, Record};
pub(crate) use report::result_text;
pub use report::{Basis, Group, Score, Status, Tally};

/// How to count. Start from `Options::default()` or [`Options::for_record`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The rules, as a preset. [`Options::set_rule_set`] sets any others.
    pub rules: Rules,
    /// The points that White gets for moving second.
    pub komi: f64,
    /// Black's handicap stones, for which some rules compensate White.
    pub handicap: u32,
    /// The players' choice of dead stones, in place of ours. One stone stands for its chain.
    pub dead: Option<PointSet>,
    /// Stones that the players agree are in seki, beside those that we find. One stone stands for
    /// its chain.
    pub seki: PointSet,
    /// Has a separate checker replay each proof.
    pub verify: bool,
    /// It holds while `rules` is its nearest preset, so that assigning to `rules` takes effect.
    pub(crate) rule_set: Option<RuleSet>,
}

impl Options {
    /// The nodes that the `seki` command allows a game by default.
    pub const DEFAULT_NODES: u64 = 550_000;

    /// The nodes that it allows a game with these options.
    pub fn default_nodes(&self) -> u64 {
        Self::DEFAULT_NODES * if self.verify { 6 } else { 1 }
    }

    /// The rules, komi and handicap of a record. Its result and its marks are not read.
    pub fn for_record(record: &Record) -> Self {
        let komi = record.komi().unwrap_or(0.0);
        let mut options = Self { komi, handicap: record.handicap(), ..Self::default() };
        options.set_rule_set(record.rule_set());
        options
    }

    /// The rules of the count.
    pub fn rule_set(&self) -> RuleSet {
        self.rule_set.filter(|rules| rules.nearest() == self.rules).unwrap_or(self.rules.into())
    }

    /// Sets the rules of the count, and `rules` to their nearest preset.
    pub fn set_rule_set(&mut self, rules: RuleSet) {
        (self.rules, self.rule_set) = (rules.nearest(), Some(rules));
    }
}

/// Judges every stone and counts the game.
///
/// After a pass, or with the dead stones given, the board is counted as it stands. Otherwise the
/// record stopped early, and the dame and any open places are shared out as play would.
pub fn score(position: &Position, options: &Options, budget: &mut Budget) -> Score {
    let statuses = stones::judge(position, options, budget);
    count::count(position, options, &statuses, budget)
}
