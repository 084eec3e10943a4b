//! The matrix itself: its entries, line sums and prime summands.

use std::fmt;
use std::ops::Index;

use super::{Cell, Game, Outcome, Player};

/// Why some rows or some text are not a matrix of the game. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no entry at all.
    #[error("the matrix has no entries")]
    NoEntries,
    /// There are too many rows or columns.
    #[error("a matrix may have at most {} rows and as many columns", Matrix::MAX_SIDE)]
    TooLarge,
    /// A row is not as long as the first.
    #[error("row {row} has length {found}, but row 1 has length {expected}")]
    #[non_exhaustive]
    Ragged {
        /// The row.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// This row has no positive entry, so the game is over.
    #[error("row {0} is empty: every row and column needs a positive entry")]
    EmptyRow(usize),
    /// This column has no positive entry, so the game is over.
    #[error("column {0} is empty: every row and column needs a positive entry")]
    EmptyColumn(usize),
    /// An entry is negative, too large, or no whole number.
    #[error("row {row}, column {column}: {cause}")]
    #[non_exhaustive]
    Entry {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The text starts as JSON or CSV, and is not.
    #[error("{0}")]
    Syntax(String),
}

impl Error {
    pub(super) fn at(cell: Cell, cause: String) -> Self {
        Self::Entry { row: cell.row + 1, column: cell.column + 1, cause }
    }

    pub(super) fn too_high(cell: Cell) -> Self {
        Self::at(cell, format!("an entry may be at most {}", Matrix::MAX_ENTRY))
    }
}

/// A matrix of non-negative integers with a positive entry in each row and each column.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Matrix {
    columns: usize,
    /// Row after row.
    entries: Vec<u32>,
}

/// The rows and columns of one prime summand (section 1.5).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summand {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Matrix {
    /// Makes a matrix of at most 64 rows and 64 columns, with entries up to 9999.
    pub fn from_rows<R: AsRef<[u32]>>(rows: &[R]) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        if rows.len().max(columns) > Self::MAX_SIDE {
            return Err(Error::TooLarge);
        }
        if rows.iter().all(|row| row.as_ref().is_empty()) {
            return Err(Error::NoEntries);
        }
        let mut entries = Vec::with_capacity(rows.len() * columns);
        for (index, row) in rows.iter().map(R::as_ref).enumerate() {
            if row.iter().all(|&entry| entry == 0) {
                return Err(Error::EmptyRow(index + 1));
            }
            if row.len() != columns {
                return Err(Error::Ragged { row: index + 1, found: row.len(), expected: columns });
            }
            if let Some(column) = row.iter().position(|&entry| entry > Self::MAX_ENTRY) {
                return Err(Error::too_high(Cell { row: index, column }));
            }
            entries.extend(row);
        }
        let matrix = Self { columns, entries };
        match (0..columns).find(|&column| matrix.column_sum(column) == 0) {
            Some(column) => Err(Error::EmptyColumn(column + 1)),
            None => Ok(matrix),
        }
    }

    /// The numbers of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        (self.entries.len() / self.columns, self.columns)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.entries.chunks_exact(self.columns)
    }

    /// The largest entry.
    pub fn height(&self) -> u32 {
        self.entries.iter().copied().max().unwrap_or(0)
    }

    /// The same game with the players' places changed.
    pub fn transposed(&self) -> Self {
        let (rows, columns) = self.size();
        Self::from_fn(columns, rows, |at| self[Cell { row: at.column, column: at.row }])
    }

    /// Whether all rows and columns have one sum: an *integer doubly stochastic matrix*.
    pub fn is_idsm(&self) -> bool {
        let sum = self.row_sum(0);
        self.row_sums().chain(self.column_sums()).all(|other| other == sum)
    }

    /// Whether this is no direct sum of smaller matrices.
    pub fn is_prime(&self) -> bool {
        let (rows, columns) = self.linked_to(0);
        (rows.count_ones() as usize, columns.count_ones() as usize) == self.size()
    }

    #[doc(hidden)]
    pub fn row_sum(&self, row: usize) -> u32 {
        self.entries[row * self.columns..][..self.columns].iter().sum()
    }

    pub(crate) fn column_sum(&self, column: usize) -> u32 {
        self.entries[column..].iter().step_by(self.columns).sum()
    }

    /// Whether `other` is of this size and has no larger entry.
    pub(super) fn covers(&self, other: &Self) -> bool {
        self.size() == other.size() && self.entries.iter().zip(&other.entries).all(|(a, b)| a >= b)
    }

    /// The rows and columns, as bit sets, that positive entries link to a row.
    fn linked_to(&self, start: usize) -> (u64, u64) {
        let (mut rows, mut columns) = (1 << start, 0);
        loop {
            let before = (rows, columns);
            for (index, row) in self.rows().enumerate() {
                let support = row.iter().rev().fold(0, |set, &x| set << 1 | u64::from(x > 0));
                if rows >> index & 1 == 1 || support & columns != 0 {
                    rows |= 1 << index;
                    columns |= support;
                }
            }
            if before == (rows, columns) {
                return before;
            }
        }
    }
}

#[doc(hidden)]
impl Matrix {
    pub const MAX_SIDE: usize = 64;
    pub const MAX_ENTRY: u32 = 9999;

    /// The caller sees to it that no line is empty.
    pub fn from_fn(rows: usize, columns: usize, entry: impl Fn(Cell) -> u32) -> Self {
        let mut entries = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            entries.extend((0..columns).map(|column| entry(Cell { row, column })));
        }
        Self { columns, entries }
    }

    pub fn row_sums(&self) -> impl Iterator<Item = u32> {
        self.rows().map(|row| row.iter().sum())
    }

    pub fn column_sums(&self) -> impl Iterator<Item = u32> {
        (0..self.columns).map(|column| self.column_sum(column))
    }

    /// The positive entries, row after row: the moves of either player.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.entries.len())
            .filter(|&index| self.entries[index] > 0)
            .map(|index| Cell { row: index / self.columns, column: index % self.columns })
    }

    /// The matrix after `mover` lowers a positive entry, or the outcome if that ends the game.
    pub fn after(&self, cell: Cell, mover: Player, game: Game) -> Result<Self, Outcome> {
        match (self.row_sum(cell.row) == 1, self.column_sum(cell.column) == 1) {
            (true, true) if game == Game::Seki => Err(Outcome::Win(mover)),
            (true, true) => Err(Outcome::Draw),
            (true, false) => Err(Outcome::Win(Player::Row)),
            (false, true) => Err(Outcome::Win(Player::Column)),
            (false, false) => {
                let mut next = self.clone();
                next.entries[cell.row * self.columns + cell.column] -= 1;
                Ok(next)
            }
        }
    }

    /// The prime summands, in the order of their first rows.
    pub fn summands(&self) -> Vec<Summand> {
        let members = |set: u64| (0..Self::MAX_SIDE).filter(|at| set >> at & 1 == 1).collect();
        let (mut summands, mut seen) = (Vec::new(), 0);
        for row in 0..self.size().0 {
            if seen >> row & 1 == 0 {
                let (rows, columns) = self.linked_to(row);
                seen |= rows;
                summands.push(Summand { rows: members(rows), columns: members(columns) });
            }
        }
        summands
    }

    /// The entries in these rows and columns, in the order given.
    pub fn select(&self, rows: &[usize], columns: &[usize]) -> Self {
        Self::from_fn(rows.len(), columns.len(), |at| {
            self[Cell { row: rows[at.row], column: columns[at.column] }]
        })
    }
}

impl Index<Cell> for Matrix {
    type Output = u32;

    fn index(&self, cell: Cell) -> &u32 {
        &self.entries[cell.row * self.columns..][..self.columns][cell.column]
    }
}

/// Writes `033/303/330`, or `10,2/2,10` if an entry has two digits. A single column of such
/// entries has a comma after each, so that it reads back the same.
impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.height() > 9 { "," } else { "" };
        let end = if self.columns == 1 { gap } else { "" };
        let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(gap) + end;
        f.pad(&self.rows().map(row).collect::<Vec<_>>().join("/"))
    }
}
