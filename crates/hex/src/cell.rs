//! Cells and their names.

use std::fmt;
use std::str::FromStr;

use super::{Board, Colour, Error};

/// The most columns or rows that a board may have.
pub(crate) const LONGEST_SIDE: usize = 19;

/// A cell, written as in HexGui: a column letter (`i` included), then a row number. `a1` is the
/// acute corner at the top left. Cells sort by column, then by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    column: u8,
    row: u8,
}

impl Cell {
    /// The cell in this column and row, both counted from 0, if the largest board has one.
    pub fn new(column: usize, row: usize) -> Option<Self> {
        (column.max(row) < LONGEST_SIDE).then_some(Self { column: column as u8, row: row as u8 })
    }

    /// The column, from 0.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The row, from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The cell with column and row exchanged.
    pub(crate) fn transposed(self) -> Self {
        Self { column: self.row, row: self.column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column), self.row + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_plain::derive_serialize_from_display!(Cell);

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let (letter, digits) = text.trim().split_at_checked(1)?;
            let column = letter.chars().next()?.to_digit(36)?.checked_sub(10)?;
            let row: usize = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
            Self::new(column as usize, row.checked_sub(1)?)
        };
        read().ok_or_else(|| Error::new(format!("{} is not a cell, such as c2", quoted(text))))
    }
}

/// A word from a file, cut short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(20).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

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
