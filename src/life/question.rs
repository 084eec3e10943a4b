//! What can be asked of a local position.

use crate::go::{Board, Colour, Point, PointSet};

/// A result is clean if it stands against this many ko threats. Threats inside the fight use them
/// up too, so two are too few.
pub(crate) const THREATS: u8 = 4;

/// A position and the part of it where play may happen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene<'a> {
    pub board: &'a Board,
    /// The points that may be played, now or once their stones are captured. A chain with a liberty
    /// outside it can never be captured, and that includes the points of captured stones.
    pub area: PointSet,
    /// Stones whose chains are taken to be alive.
    pub walls: PointSet,
    /// A point that the player to move may not retake at once.
    pub ko: Option<Point>,
}

/// Whether `side` can reach its aim against any defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub side: Colour,
    pub aim: Aim,
    pub threats: Threats,
}

/// Stones are named as they stand in the scene: one played later on the same point is another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Capture `targets`, and lose no stone of `keep`, before the capture or after it.
    Capture { targets: PointSet, need: Need, keep: PointSet },
    /// Make some of `stones` pass-alive, or join them to a wall or to a liberty outside the area:
    /// independent life, as opposed to seki.
    Live { stones: PointSet },
}

/// How many of the targets must be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Any,
    All,
}

/// The ko threats elsewhere on the board. Spending one lets a side retake a ko at once. They are
/// finite, since endless threats would save a group that is dead in double ko.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threats {
    None,
    /// This side has this many.
    Held(Colour, u8),
    /// The opponent of the question's side has this many, unless both players pass in a row before it spends one. A side
    /// that can wait to start the ko can first remove every threat, which is why the Japanese rules
    /// call bent four in the corner dead.
    Removable(u8),
}
