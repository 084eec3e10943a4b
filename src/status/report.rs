//! What the map of life and death finds.

use goseki_checker::Verified;
use goseki_go::{ByColour, Colour, Point, PointSet};
use goseki_life::Finding;
use serde::Serialize;

use crate::theme::Idea;

/// The status of every stone of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// Every stone once, in the order of each group's lowest stone.
    pub groups: Vec<Group>,
    /// Whether the budget ended before all was looked at.
    pub exhausted: bool,
}

impl Map {
    /// The group that has a stone on this point.
    pub fn at(&self, point: Point) -> Option<&Group> {
        self.groups.iter().find(|group| group.stones.contains(point))
    }

    /// The stones with this status, proved or not.
    pub fn stones(&self, status: Status) -> PointSet {
        PointSet::union(self.groups.iter().filter(|it| it.status() == status).map(|it| it.stones))
    }
}

/// Stones of one colour that stand together and have one status.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// Their colour.
    pub colour: Colour,
    /// The stones.
    pub stones: PointSet,
    /// Their status, and whether it is proved of every chain.
    pub finding: Finding<Status>,
    /// Each side's best first move, where that decides something.
    pub moves: ByColour<Option<Point>>,
    /// Whether best play is a ko, with either side first.
    pub is_ko: bool,
    /// The points on which a proof read play.
    pub area: PointSet,
    /// The chains round that area, which the proof takes to be alive.
    pub walls: PointSet,
    /// What the checker made of the proof, if the option `verify` asked.
    pub verified: Option<Verified>,
    /// The ideas of those first moves, for a proved group that was asked about.
    pub(crate) ideas: ByColour<Vec<Idea>>,
}

impl Group {
    pub(super) fn new(colour: Colour, stones: PointSet, finding: Finding<Status>) -> Self {
        let (moves, area, walls, ideas) = Default::default();
        Self { colour, stones, finding, moves, is_ko: false, area, walls, verified: None, ideas }
    }

    /// The status, proved or not.
    pub fn status(&self) -> Status {
        self.finding.found().unwrap_or(Status::Unsettled)
    }

    /// Notes what the checker says. A proof that it refutes is a guess.
    pub(super) fn with(mut self, verified: Option<Verified>) -> Self {
        self.finding = self.finding.proved_only_if(!matches!(verified, Some(Verified::Refuted(_))));
        Self { verified, ..self }
    }
}

/// What becomes of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It stays on the board.
    Alive,
    /// It comes off.
    Dead,
    /// It lives by sharing liberties with the opponent.
    Seki,
    /// It depends on who moves first or on a ko. In a score, also where nothing could decide it.
    Unsettled,
}
