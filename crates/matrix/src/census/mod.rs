//! Every matrix of a size up to a height, once for each class under row and column permutations.
//!
//! There are two methods. The [`Table`] decides all the matrices at
//! once, 64 to a word, and needs memory for it. The [`Listing`] searches them one by one: it is far
//! slower, but runs in any memory, splits into shards, and can go straight to the IDSMs.
//! Both work on the current rayon pool, and give the same order at any number of threads.

mod canonical;
mod lanes;
mod listing;
mod prefix;
mod table;
#[cfg(test)]
mod tests;

use std::io;

pub use canonical::canonical;
pub use listing::Listing;
pub use table::Table;

use super::{Class, Game, Matrix};

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 8;

/// A row, padded with zeros.
type Line = [u8; MAX_SIDE];

fn line_sum(line: &Line) -> u32 {
    line.iter().map(|&entry| u32::from(entry)).sum()
}

/// The matrix with these rows, unless a row or a column is empty.
fn to_matrix(rows: &[Line], width: usize) -> Option<Matrix> {
    let live = rows.iter().all(|row| line_sum(row) > 0)
        && (0..width).all(|column| rows.iter().any(|row| row[column] > 0));
    live.then(|| Matrix::from_fn(rows.len(), width, |at| rows[at.row][at.column].into()))
}

/// Which matrices to list.
#[derive(Clone, Debug)]
pub struct Census {
    pub game: Game,
    pub rows: usize,
    pub columns: usize,
    pub height: u8,
    pub min_height: u8,
    /// No row or column has a larger sum.
    pub max_sum: u32,
    pub classes: Vec<Class>,
    pub prime_only: bool,
    /// Only IDSMs, or only the others.
    pub idsm: Option<bool>,
    /// Lists one of a square matrix and its transpose, where both would be listed.
    pub up_to_transposition: bool,
}

/// A matrix of the census, in its canonical form.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    pub matrix: Matrix,
    pub class: Class,
}

/// Takes the matrices found since the last call, and the number of steps that they took.
pub(crate) type Sink<'a> = dyn FnMut(Vec<Found>, u64) -> io::Result<()> + Send + 'a;

impl Census {
    /// The complete and semi-complete sekis.
    pub fn new(game: Game, (rows, columns): (usize, usize), height: u8) -> Self {
        Self {
            game,
            rows,
            columns,
            height,
            min_height: 0,
            max_sum: u32::MAX,
            classes: vec![Class::CompleteSeki, Class::SemiCompleteSeki],
            prime_only: false,
            idsm: None,
            up_to_transposition: false,
        }
    }

    /// Whether a matrix passes the filters that need no solving.
    fn admits(&self, matrix: &Matrix) -> bool {
        matrix.height() >= self.min_height.into()
            && matrix.row_sums().chain(matrix.column_sums()).all(|sum| sum <= self.max_sum)
            && self.idsm.is_none_or(|idsm| idsm == matrix.is_idsm())
            && (!self.prime_only || matrix.is_prime())
    }

    /// Whether a canonical matrix gives way to its transpose.
    fn yields_to_transpose(&self, found: &Found) -> bool {
        self.up_to_transposition
            && self.rows == self.columns
            && self.classes.contains(&found.class.transposed())
            && canonical(&found.matrix.transposed()) < found.matrix
    }
}
