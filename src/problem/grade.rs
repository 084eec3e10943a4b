//! The result of best play.

use std::fmt;

use goseki_go::{Colour, Move};
use goseki_life::{self as local, KoKind};
use serde::Serialize;

use super::goal::Goal;

/// What becomes of the stones at stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// They are captured and do not get their place back, with no ko. With the goal to capture or
    /// save, that is one chain of them; with the goal to cut or connect, they are cut off.
    Kill,
    /// They live by themselves, or are saved or connected if that is the goal, with no ko.
    Life,
    /// They cannot be captured, and cannot make two eyes.
    Seki,
    /// It depends on ko threats.
    Ko,
    /// The budget ended before there was even a guess.
    Unknown,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Kill => "kill",
            Self::Life => "life",
            Self::Seki => "seki",
            Self::Ko => "ko",
            Self::Unknown => "unknown",
        })
    }
}

/// The ko that a problem comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ko {
    /// The side that wins if neither has a threat. In a direct ko it takes first, and the other
    /// must find the first threat.
    pub favours: Colour,
    /// `None` where the search could not tell.
    pub kind: Option<KoKind>,
}

/// The result of best play from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// A guess, unless `proved`.
    pub outcome: Outcome,
    /// The side that kills or lives. `None` for seki, ko, unknown, and a race in which both live.
    pub winner: Option<Colour>,
    /// Set when the outcome is a ko.
    pub ko: Option<Ko>,
    /// Whether the outcome is proved, and that `best` reaches it.
    pub proved: bool,
    /// A best move for the side to move.
    pub best: Option<Move>,
    /// The result, with more said than the fields above.
    pub(super) result: Option<local::Outcome>,
    /// The problem's goal, which says what a kill and life mean.
    pub(crate) goal: Goal,
}

impl Grade {
    pub(super) const UNKNOWN: Self = Self {
        outcome: Outcome::Unknown,
        winner: None,
        ko: None,
        proved: false,
        best: None,
        result: None,
        goal: Goal::Kill,
    };

    pub(crate) fn new(result: local::Outcome, goal: Goal, proved: bool, best: Move) -> Self {
        let (outcome, winner, ko) = match result {
            local::Outcome::Kill(side) | local::Outcome::Exchange(side) => {
                (Outcome::Kill, Some(side), None)
            }
            local::Outcome::Ko { favours, .. } => {
                (Outcome::Ko, None, Some(Ko { favours, kind: None }))
            }
            local::Outcome::Seki => (Outcome::Seki, None, None),
            local::Outcome::Life(side) => {
                (Outcome::Life, Some(side).filter(|_| goal != Goal::Race), None)
            }
        };
        Self { outcome, winner, ko, proved, best: Some(best), result: Some(result), goal }
    }

    /// How good the result is for a side: more is better. A clean result beats a ko, life beats
    /// seki, and a ko is better for the side that it favours. Only grades of one problem compare.
    pub(crate) fn rank(&self, colour: Colour) -> i8 {
        self.result.map_or(0, |result| result.rank(colour))
    }
}
