//! Matrices whatever the order of their rows and columns: listing them, and finding one in a game.

use std::str::FromStr;

use goseki_matrix::Matrix;
use goseki_matrix::census::canonical;
pub(crate) use goseki_matrix::census::{Census, Found, Listing, MAX_SIDE, Table};

use crate::fight::Fight;

/// A matrix to look for among fights, with either side's chains as its rows.
#[derive(Clone)]
pub(crate) struct Wanted(Matrix);

impl FromStr for Wanted {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let matrix = text.parse::<Matrix>().map_err(|error| error.to_string())?;
        let (rows, columns) = matrix.size();
        let fits = rows.max(columns) <= MAX_SIDE && matrix.height() <= u8::MAX.into();
        fits.then(|| Self(canonical(&matrix))).ok_or_else(|| {
            format!("give at most {MAX_SIDE} rows and columns, and entries up to 255")
        })
    }
}

impl Wanted {
    pub fn is_matrix_of(&self, fight: &Fight) -> bool {
        let Self(wanted) = self;
        let is_wanted = |it: Matrix| {
            it.size() == wanted.size()
                && it.height() == wanted.height()
                && canonical(&it) == *wanted
        };
        fight.matrix.for_solver().is_some_and(|it| is_wanted(it.transposed()) || is_wanted(it))
    }
}
