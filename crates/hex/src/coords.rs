//! The two ways to name cells and sides.

use super::{Board, Cell, Colour};

/// A way to name cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coords {
    /// Black joins the first and last numbers.
    #[default]
    HexGui,
    /// As in Hayward's "Berge and the Art of Hex": capitals, and Black joins the first and last
    /// letters.
    Berge,
}

impl Coords {
    /// From the board's own columns and rows to these letters and numbers, or back.
    pub fn turn(self, cell: Cell) -> Cell {
        match self {
            Self::HexGui => cell,
            Self::Berge => cell.transposed(),
        }
    }

    /// How many letters and numbers a board has.
    pub fn size(self, board: &Board) -> (usize, usize) {
        match self {
            Self::HexGui => (board.columns(), board.rows()),
            Self::Berge => (board.rows(), board.columns()),
        }
    }

    pub fn letter(self, index: usize) -> char {
        char::from(if self == Self::Berge { b'A' } else { b'a' } + index as u8)
    }

    /// The name of a player's first or second side: the article's, or where it is drawn.
    pub fn side(self, colour: Colour, side: usize) -> &'static str {
        (match (self, colour) {
            (Self::HexGui, Colour::Black) => ["top", "bottom"],
            (Self::HexGui, Colour::White) => ["left", "right"],
            (Self::Berge, Colour::Black) => ["West", "East"],
            (Self::Berge, Colour::White) => ["South", "North"],
        })[side]
    }

    pub fn name(self, cell: Cell) -> String {
        match self {
            Self::HexGui => cell.to_string(),
            Self::Berge => cell.transposed().to_string().to_ascii_uppercase(),
        }
    }
}
