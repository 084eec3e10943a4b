//! How to count.

use goseki_go::{PointSet, RuleSet};
use goseki_record::Record;

/// How to count. Start from `Options::default()` or [`Options::for_record`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    pub(crate) rule_set: RuleSet,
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
}

impl Options {
    /// The nodes that the `seki` command allows a game by default.
    pub const DEFAULT_NODES: u64 = super::effort::GAME;

    /// The nodes that it allows a game with these options.
    pub fn default_nodes(&self) -> u64 {
        Self::DEFAULT_NODES * if self.verify { 6 } else { 1 }
    }

    /// The rules, komi and handicap of a record. Its result and its marks are not read.
    pub fn for_record(record: &Record) -> Self {
        let komi = record.komi().unwrap_or(0.0);
        Self { rule_set: record.rule_set(), komi, handicap: record.handicap(), ..Self::default() }
    }

    /// The rules of the count.
    pub fn rule_set(&self) -> RuleSet {
        self.rule_set
    }

    /// Sets the rules of the count.
    pub fn set_rule_set(&mut self, rules: RuleSet) {
        self.rule_set = rules;
    }
}
