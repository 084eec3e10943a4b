//! What can be asked of a local position.

use goseki_checker::Aim;
use goseki_go::{Colour, Move, PointSet};

/// A result counts as unconditional if it stands against this many ko threats. Two would be too
/// few, because kos inside the fight use threats up as well.
pub const THREATS: u8 = 4;

/// Whether `side` can reach its aim for at least one of the targets, against any defence.
///
/// Targets and counted stones are both *stakes*: sets of stones of one colour, as they stand in the
/// scene before any move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub side: Colour,
    pub aim: Aim,
    pub targets: Vec<PointSet>,
    /// Further stakes, of either colour, which make the question one of a trade. If some of the
    /// side's own are killed, it must kill at least as many stones, the targets included.
    pub counted: Vec<PointSet>,
    pub threats: Threats,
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
    /// Nobody has threats, and a side may retake a ko only after passing for that ko, as in the
    /// Japanese rules' test of life. Such a pass is written as a move on the banned point.
    PassForKo,
    /// Nobody has threats, and the question's side also wins by a repetition with no pass in it,
    /// such as a triple ko.
    Cycle,
}

/// A position: the moves played from the scene, which need not alternate, and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub played: Vec<(Colour, Move)>,
    pub to_play: Colour,
}

impl Question {
    /// A question about some stones, with no other stake counted.
    pub fn new(side: Colour, aim: Aim, targets: Vec<PointSet>, threats: Threats) -> Self {
        Self { side, aim, targets, counted: Vec::new(), threats }
    }

    /// The same question with other ko threats.
    pub fn with(&self, threats: Threats) -> Self {
        Self { threats, ..self.clone() }
    }

    /// The side that has the ko threats, and their number.
    pub fn threats_held(&self) -> (Colour, u8) {
        match self.threats {
            Threats::None | Threats::PassForKo | Threats::Cycle => (self.side, 0),
            Threats::Held(holder, count) => (holder, count),
            Threats::Removable(count) => (!self.side, count),
        }
    }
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

    /// The same after several moves, by the sides in turn.
    pub fn then_all(&self, moves: &[Move]) -> Self {
        moves.iter().fold(self.clone(), |turn, &by| turn.then(by))
    }

    /// The points of the moves.
    pub fn points(&self) -> PointSet {
        self.played.iter().filter_map(|(_, by)| by.point()).collect()
    }
}
