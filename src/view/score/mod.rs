//! What `seki score` shows.

pub(crate) mod json;
mod sgf;
mod text;

use super::Shown;
use super::terminal::plain;
use crate::Game;
use crate::score::Score;
use crate::score::dispute::Dispute;

/// A counted game.
#[derive(Clone, Debug)]
pub struct Scored {
    pub(crate) game: Game,
    pub(crate) score: Score,
    pub(crate) dispute: Option<Dispute>,
}

impl Scored {
    /// The dead stones, the territory and the result.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// Whether the record's result or its marks of dead stones differ from this count.
    pub fn is_disputed(&self) -> bool {
        self.dispute.is_some()
    }

    /// The board, the groups and the arithmetic, in words.
    pub fn text(&self) -> String {
        plain(|out| self.write_full(out))
    }
}
