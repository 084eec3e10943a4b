//! Where a game comes from.

use crate::study::files::Source;

use crate::text::printable;

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// The path as the user gave it, or `archive!member`.
    pub file: String,
    /// The game's number in that file, from 1.
    pub game: usize,
    /// Whether the file holds other games.
    pub in_collection: bool,
    /// Whether this is the only game that the command was given.
    pub alone: bool,
}

impl Origin {
    pub(super) fn of_file(file: String) -> Self {
        Self { file, game: 1, in_collection: false, alone: false }
    }

    /// The file, and the game if there are others, safe for a terminal.
    pub(crate) fn title(&self) -> String {
        let file = printable(&self.file);
        if self.in_collection { format!("{file}, game {}", self.game) } else { file }
    }
}

/// A game, or why a game or a file could not be had.
pub(super) struct Item {
    pub origin: Origin,
    pub source: anyhow::Result<Source>,
}

impl Item {
    pub(super) fn size(&self) -> usize {
        self.source.as_ref().map_or(0, Source::size)
    }
}
