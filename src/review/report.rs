//! What a review finds.

use goseki_checker::Verified;
use goseki_go::{Colour, Move, PointSet};

use crate::problem::Grade;
use crate::theme::{Idea, Theme};

/// The review of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The largest first.
    pub episodes: Vec<Episode>,
    /// How many groups were in doubt at some move, and were followed.
    pub groups: usize,
    /// Whether the budget ended before every move was looked at. More of it may prove more in any case.
    pub exhausted: bool,
}

impl Review {
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Verified> {
        self.episodes.iter().flat_map(|it| &it.chances).flat_map(|it| &it.verified)
    }
}

/// The story of one group or race.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Episode {
    /// Whose stones they are; nobody's in a race.
    pub owner: Option<Colour>,
    /// The stones at stake at the last chance.
    pub stones: PointSet,
    /// Roughly what their fate is worth: two points a stone, and the room round them.
    pub points: u32,
    /// What the game made of the stones that the last chance was to save or to kill.
    pub ending: Ending,
    /// In the order of the game. There is at least one.
    pub chances: Vec<Chance>,
}

impl Episode {
    /// The chance after which there was no other.
    ///
    /// # Panics
    /// If the caller has emptied [`Self::chances`].
    pub fn last(&self) -> &Chance {
        &self.chances[self.chances.len() - 1]
    }
}

/// What became of some stones in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// They were taken off at the move with this number.
    Captured(usize),
    /// They look dead when the record ends.
    Dead,
    /// They do not.
    Standing,
}

serde_plain::derive_serialize_from_display!(Ending);

/// A move at which the player could have had more for some stones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chance {
    /// The number of the move, from 1.
    pub move_number: usize,
    /// Who played it.
    pub player: Colour,
    /// The move.
    pub played: Move,
    /// A move that gets [`Self::before`]. It is a pass where the stones needed no move.
    pub better: Move,
    /// Best play, starting with that move.
    pub line: Vec<Move>,
    /// Best play after the move that was played, starting with the opponent's reply.
    pub refutation: Vec<Move>,
    /// The result that the player could have had.
    pub before: Grade,
    /// The result that the opponent could have after the move.
    pub after: Grade,
    /// The stones whose fate differs between the two.
    pub stones: PointSet,
    /// Roughly what that is worth.
    pub points: u32,
    /// The chain among them that the two results are about. The rest is a guess.
    pub targets: PointSet,
    /// The points on which play was read.
    pub area: PointSet,
    /// The chains round that area, which a proof takes to be alive.
    pub walls: PointSet,
    /// Whether the move was played away from the stones, or was a pass.
    pub is_elsewhere: bool,
    /// What the checker made of the proof, if [`Options::verify`](super::Options::verify) asked.
    pub verified: Option<Verified>,
    /// Whether the move took a ko, or may have been a threat for one.
    pub(crate) is_in_ko: bool,
    /// The ideas of the two lines, if they are proved.
    pub(crate) ideas: [Vec<Idea>; 2],
}

impl Chance {
    /// Whether both results are proved. Otherwise the chance is only likely.
    pub fn is_proved(&self) -> bool {
        self.before.is_proved() && self.after.is_proved()
    }

    /// The ideas in its proof, each once: those of the better move, and then those of the refutation.
    pub fn themes(&self) -> Vec<Theme> {
        let mut themes = Vec::new();
        for idea in self.ideas.iter().flatten() {
            if !themes.contains(&idea.theme) {
                themes.push(idea.theme);
            }
        }
        themes
    }

    /// The theme under which it is set as a problem: the first of the better move.
    pub(crate) fn main_theme(&self) -> Option<Theme> {
        self.ideas[0].first().map(|it| it.theme)
    }

    /// Whether the player is to blame. A move elsewhere may be larger, so it is only a choice.
    pub fn is_mistake(&self) -> bool {
        self.is_proved() && !self.is_elsewhere && !self.is_in_ko
    }
}
