//! The turning points of a game's fights.

use goseki_go::{ByColour, Colour, Move, PointSet};
use serde::Serialize;

use crate::fight::report::Fight;
use crate::fight::verdict::Verdict;

/// A move at which the verdict of a fight changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The number of the move, from 1.
    pub move_number: usize,
    /// Who played it.
    pub player: Colour,
    /// The move.
    pub played: Move,
    /// What it did to the fight.
    pub change: Change,
    /// The fight before the move, if there was one.
    pub before: Option<Fight>,
    /// The fight after the move, if there is still one.
    pub after: Option<Fight>,
    /// Whether the player is to blame: both verdicts are proved, the move was in the fight and
    /// no ko threat, and another would have done better there.
    pub mistake: bool,
    /// A better move and its line, alternating from the player, in the position before the move.
    /// It starts with a pass where the fight needed no move, and is empty where none was better.
    pub better: Vec<Move>,
    /// Each side's stones whose fate the move changed.
    pub stakes: ByColour<PointSet>,
}

impl Event {
    /// The verdict before the move.
    pub fn verdict_before(&self) -> Option<Verdict> {
        self.before.as_ref().map(Fight::verdict)
    }

    /// The verdict after the move.
    pub fn verdict_after(&self) -> Option<Verdict> {
        self.after.as_ref().map(Fight::verdict)
    }
}

/// What a move did to a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
    /// The fight could first be read to the end after this move.
    Arose,
    /// The fight became a seki, and the player had nothing better.
    SekiMade,
    /// The player could have killed, and played something else in the fight.
    KillMissed,
    /// The player could have lived or made a seki, and played something else in the fight.
    DefenceMissed,
    /// The player filled a liberty of a seki, and can now be killed.
    SekiBroken,
    /// A wall of the seki died, and the seki with it.
    SekiCollapsed,
    /// The player had a move that mattered in the fight, and played elsewhere or passed.
    PlayedElsewhere,
    /// The player settled the fight by a kill.
    Killed,
    /// The stones now live without a seki.
    Lived,
    /// The verdict changed in another way, as when a move threatens to kill or starts a ko.
    Shifted,
}

impl Change {
    /// Whether another move in the fight would have done better.
    pub(crate) fn is_error(self) -> bool {
        matches!(self, Self::KillMissed | Self::DefenceMissed | Self::SekiBroken)
    }

    /// The same, or that the player left the fight at its last chance.
    pub(crate) fn is_loss(self) -> bool {
        self.is_error() || self == Self::PlayedElsewhere
    }
}
