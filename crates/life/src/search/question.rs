//! What can be asked of a local position.

use goseki_go::{Colour, Move, PointSet};

/// A result is clean if it stands against this many ko threats. Threats inside the fight use them
/// up too, so two are too few.
pub(crate) const THREATS: u8 = 4;

/// Whether `side` can reach its aim for one of the targets, against any defence.
///
/// A *stake* is some stones of one colour, named as they stand in the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub side: Colour,
    pub aim: Aim,
    pub targets: Vec<PointSet>,
    /// Further stakes, of either colour. If any of the side's are killed, it must kill at least as
    /// many stones, the targets included.
    pub counted: Vec<PointSet>,
    pub threats: Threats,
}

/// A side *holds* a point once it has a stone there that can never be captured, or the point is in
/// an eye of such stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Capture every stone of the stake.
    Capture,
    /// Capture every stone, and hold one of their points. So stones that are given up in a
    /// snapback, in a nakade or for play under the stones are not killed.
    Kill,
    /// Capture every stone, and hold all their points, so that the owner gets no new stone there.
    Clear,
    /// Make one of the stones safe from capture for good, or hold all their points with new ones:
    /// independent life, as opposed to seki.
    Live,
    /// Join one of the stones to a wall. Two eyes are not enough.
    Join,
}

impl Aim {
    /// Whether the targets are the side's own stones.
    pub fn is_defence(self) -> bool {
        matches!(self, Self::Live | Self::Join)
    }
}

/// The ko threats elsewhere on the board. Spending one lets a side retake a ko at once. They are
/// finite, since endless threats would save a group that is dead in double ko.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threats {
    None,
    /// This side has this many.
    Held(Colour, u8),
    /// The opponent of the question's side has this many, unless both players pass in a row before
    /// it spends one. A side that can wait to start the ko can first remove every threat, which is
    /// why the Japanese rules call bent four in the corner dead.
    Removable(u8),
    /// None, and a ko is retaken only after a pass for it, as in the Japanese rules' test of life.
    /// That pass is written as the banned move.
    PassForKo,
    /// None, and the question's side also wins by a repetition with no pass in it.
    Cycle,
}

/// A position: the moves played from the scene, which need not alternate, and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub played: Vec<(Colour, Move)>,
    pub to_play: Colour,
}

impl Turn {
    pub fn first(to_play: Colour) -> Self {
        Self { played: Vec::new(), to_play }
    }

    /// The position after one more move.
    pub fn then(&self, by: Move) -> Self {
        let played = [&self.played[..], &[(self.to_play, by)]].concat();
        Self { played, to_play: !self.to_play }
    }

    /// The points of the moves.
    pub fn points(&self) -> PointSet {
        self.played.iter().filter_map(|(_, by)| by.point()).collect()
    }
}
