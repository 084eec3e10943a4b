//! Which matrices a census is to list, and how it hands them over.

use std::io;

use super::canonical::canonical;
use crate::{Class, Game, Matrix};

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
pub type Sink<'a> = dyn FnMut(Vec<Found>, u64) -> io::Result<()> + Send + 'a;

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
    pub(super) fn admits(&self, matrix: &Matrix) -> bool {
        matrix.height() >= self.min_height.into()
            && matrix.row_sums().chain(matrix.column_sums()).all(|sum| sum <= self.max_sum)
            && self.idsm.is_none_or(|idsm| idsm == matrix.is_idsm())
            && (!self.prime_only || matrix.is_prime())
    }

    /// Whether a canonical matrix is left out because its transpose is listed instead.
    pub(super) fn yields_to_transpose(&self, found: &Found) -> bool {
        self.up_to_transposition
            && self.rows == self.columns
            && self.classes.contains(&found.class.transposed())
            && canonical(&found.matrix.transposed()) < found.matrix
    }
}
