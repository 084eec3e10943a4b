//! What the user says of a problem, and why there may be none.

use goseki_go::{Point, PointSet, Rules};

use super::goal::Goal;

/// What the user knows of a problem. Whatever is left out is inferred.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The task of the side to move.
    pub goal: Option<Goal>,
    /// The task that the diagram's text suggests. It is tried first.
    pub suggested: Option<Goal>,
    /// A stone of each chain at stake. With no goal, those of one colour must live or be killed, and
    /// those of both are in a capturing race.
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
pub(crate) enum NoProblem {
    /// A target is not a stone.
    #[error("there is no stone on {0} to be a target")]
    NoStone(Point),
    /// No group looks surrounded.
    #[error("no surrounded group was found; name a stone with `targets`")]
    NoTarget,
    /// The targets are not those of the goal's side.
    #[error("the goal {0} does not fit the colour of the targets and the side to move")]
    WrongTargets(Goal),
    /// The fight is too large to search.
    #[error(
        "the area has more than 250 points to search; narrow it with `area`, or name a stone with `targets`"
    )]
    TooLarge,
}
