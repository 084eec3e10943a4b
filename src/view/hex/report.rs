//! A solved position, with the names of its cells.

use goseki_hex::{Board, Cell, Colour, Coords, Options, Solution};
use goseki_record::Warning;

/// A solved position, and how the user wants it told.
pub(crate) struct Report {
    pub board: Board,
    pub to_play: Colour,
    pub options: Options,
    pub solution: Solution,
    pub nodes: u64,
    pub coords: Coords,
    pub warnings: Vec<Warning>,
}

impl Report {
    pub(super) fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.coords.name(cell)).collect()
    }

    /// The names of a set of cells, in the order of those names.
    pub(super) fn sorted_names(&self, cells: &[Cell]) -> Vec<String> {
        let mut cells = cells.to_vec();
        cells.sort_by_key(|&cell| self.coords.turn(cell));
        self.names(&cells)
    }
}
