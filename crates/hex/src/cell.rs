//! Cells and their names.

use std::fmt;
use std::str::FromStr;

use super::Error;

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
    #[doc(hidden)]
    pub fn transposed(self) -> Self {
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
