//! The result of best play.

use std::fmt;

use serde::Serialize;

use crate::go::{Colour, Move};

/// What becomes of the stones at stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// They are captured, with no ko.
    Kill,
    /// They live by themselves, with no ko.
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

/// How many moves a ko takes to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum KoKind {
    /// Either side ends it with one more move.
    Direct,
    /// One side must win it twice, filling a liberty in between.
    Approach,
    /// One side must win one ko to reach another.
    MultiStage,
}

/// The ko that a problem comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// The result on one scale, from 0 for the best that `first` can have.
    pub(super) step: u8,
    pub(super) first: Colour,
}

impl Grade {
    pub(super) fn award(&mut self, outcome: Outcome, winner: Colour) {
        (self.outcome, self.winner) = (outcome, Some(winner));
    }

    /// How good the result is for a side: more is better. A clean result beats a ko, life beats
    /// seki, and a ko is better for the side that it favours. Only grades of one problem compare.
    pub(crate) fn worth(&self, colour: Colour) -> i32 {
        i32::from(self.step) * if colour == self.first { -1 } else { 1 }
    }
}
