//! The report on a counted game.

use goseki_checker::Verified;
use goseki_go::{ByColour, Colour, PointSet, RuleSet};
use serde::Serialize;

use crate::status::Status;

/// A counted game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The rules of the count.
    pub rule_set: RuleSet,
    /// Every stone, in groups of one status, in the order of their lowest stones.
    pub groups: Vec<Group>,
    /// The stones that are counted as dead, unsettled ones among them.
    pub dead: PointSet,
    /// The stones that live in seki.
    pub seki: PointSet,
    /// The stones whose status is in doubt.
    pub unsettled: PointSet,
    /// The points that count for each side, those under dead stones included.
    pub territory: ByColour<PointSet>,
    /// The points enclosed by a group without two eyes, as in a seki. They are territory only
    /// under rules with no tax.
    pub seki_eyes: ByColour<PointSet>,
    /// Enclosed points that their owner must fill once the dame are filled. They are territory
    /// only under area rules.
    pub must_fill: ByColour<PointSet>,
    /// Under area rules, the liberties in a seki that only this side can fill.
    pub one_sided_dame: ByColour<PointSet>,
    /// The places where the border is not closed.
    pub open: Vec<PointSet>,
    /// The arithmetic.
    pub tally: ByColour<Tally>,
    /// Whether the budget ended before all was looked at.
    pub exhausted: bool,
    /// For each group, what the checker made of its proof, if
    /// [`Options::verify`](super::Options::verify) asked and the search gave one. A group whose proof
    /// it refutes is unsettled.
    pub verified: Vec<Option<Verified>>,
}

impl Score {
    /// Black's points less White's.
    pub fn margin(&self) -> f64 {
        self.tally.black.total() - self.tally.white.total()
    }

    /// The result as SGF writes it: `B+3`, `W+0.5` or `0`.
    pub fn result(&self) -> String {
        result_text(self.margin())
    }

    /// Whether unsettled stones or open borders could change the result.
    pub fn is_estimate(&self) -> bool {
        !self.unsettled.is_empty() || !self.open.is_empty()
    }
}

pub(crate) fn result_text(margin: f64) -> String {
    // A komi such as 6.4 has no exact binary form.
    let rounded = if margin.abs() < 1e9 { (margin * 1e4).round() / 1e4 } else { margin };
    match rounded {
        0.0 => "0".to_owned(),
        ..0.0 => format!("W+{}", -rounded),
        _ => format!("B+{rounded}"),
    }
}

/// One side's points. What the rules do not count is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tally {
    /// Points of territory.
    pub territory: usize,
    /// Living stones, under area rules.
    pub stones: usize,
    /// The side's share of the dame that a record left unplayed, under area rules.
    pub dame: usize,
    /// Stones captured in play, under territory rules.
    pub prisoners: usize,
    /// The opponent's dead stones, under territory rules.
    pub dead: usize,
    /// White's compensation for Black's handicap stones.
    pub handicap: usize,
    /// White's komi.
    pub komi: f64,
    /// Half a point for passing first, under rules with a button.
    pub button: f64,
    /// The group tax, which is taken off: two points for each group that lives with two eyes.
    pub tax: usize,
}

impl Tally {
    /// The sum.
    pub fn total(&self) -> f64 {
        let points =
            [self.territory, self.stones, self.dame, self.prisoners, self.dead, self.handicap];
        points.iter().map(|&points| points as f64).sum::<f64>() + self.komi + self.button
            - self.tax as f64
    }
}

/// Stones of one colour that stand or fall together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "DisputedGroup"))]
#[non_exhaustive]
pub struct Group {
    /// Their colour.
    pub colour: Colour,
    /// Their status.
    pub status: Status,
    /// What decided it.
    pub basis: Basis,
    /// The stones.
    pub stones: PointSet,
    /// The points on which the search read it. Empty for any other basis.
    pub area: PointSet,
    /// The chains round that area, which the search takes to be alive.
    pub walls: PointSet,
}

/// What decided a group's status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Basis {
    /// The stones live even if their owner always passes, or lie in the eyes of such stones.
    PassAlive,
    /// The exact search: a proof, while the group's walls live.
    Search,
    /// Random playouts: a guess.
    Playouts,
    /// The players' choice of dead stones.
    Players,
}
