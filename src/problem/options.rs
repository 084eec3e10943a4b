//! What the user says of a problem, and why there may be none.

use crate::go::{Colour, Point, PointSet, Rules};

/// What the user knows of a problem. Whatever is left out is inferred.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The side to move, if it is not the position's.
    pub to_play: Option<Colour>,
    /// A stone of each chain at stake. Of one colour, the goal is that some of them live; of both,
    /// it is a capturing race.
    pub targets: PointSet,
    /// Points that the diagram marks. The stones on them are tried first as the targets.
    pub marked: PointSet,
    /// The points that the first move must be among.
    pub region: Option<PointSet>,
    /// The points where play may happen.
    pub area: Option<PointSet>,
    /// Decides bent four in the corner.
    pub rules: Rules,
}

/// A position in which no problem can be posed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoProblem {
    /// A target is not a stone.
    #[error("there is no stone on {0} to be a target")]
    NoStone(Point),
    /// No group looks surrounded.
    #[error("no surrounded group was found; name a stone with --target")]
    NoTarget,
    /// The fight is too large to search.
    #[error(
        "the area has more than 250 points to search; narrow it with --area, or name a stone with --target"
    )]
    TooLarge,
}
