//! `--eyes` and `--outside`, which make a matrix a position of the liberty game.

use crate::cli::exit::Usage;
use crate::go::{ByColour, Colour};
use crate::matrix::Matrix;
use crate::study::matrix::{Margin, Widened};

type Numbers = ByColour<Vec<usize>>;

#[derive(clap::Args)]
pub(super) struct Margins {
    /// The points of each chain's eye, for the rows and then the columns, such as 0/1,1
    #[arg(long, value_name = "ROWS/COLUMNS", value_parser = numbers, requires = "matrix")]
    eyes: Option<Numbers>,
    /// Each chain's outside liberties, in the same way
    #[arg(long, value_name = "ROWS/COLUMNS", value_parser = numbers, requires = "matrix")]
    outside: Option<Numbers>,
}

fn numbers(text: &str) -> Result<Numbers, &'static str> {
    let read = || {
        let (rows, columns) = text.split_once('/')?;
        let list = |text: &str| {
            text.split(',')
                .map(|it| it.trim().parse::<u8>().ok().map(usize::from))
                .collect::<Option<Vec<usize>>>()
        };
        Some(ByColour { white: list(rows)?, black: list(columns)? })
    };
    read().ok_or(
        "give a number up to 255 for each row, a slash, and one for each column, such as 0/1,1",
    )
}

impl Margins {
    pub fn are_given(&self) -> bool {
        self.eyes.is_some() || self.outside.is_some()
    }

    pub fn widen(&self, matrix: Matrix) -> Result<Widened, Usage> {
        let (rows, columns) = matrix.size();
        let lengths = ByColour { white: rows, black: columns };
        let fits = |it: &Numbers| Colour::BOTH.iter().all(|&side| it[side].len() == lengths[side]);
        if !self.eyes.iter().chain(&self.outside).all(fits) {
            return Err(Usage(format!(
                "a {rows}x{columns} matrix needs {rows} before the slash and {columns} after it"
            )));
        }
        if self
            .eyes
            .iter()
            .flat_map(|it| it.black.iter().chain(&it.white))
            .any(|&it| it > Margin::LARGEST_EYE)
        {
            return Err(Usage(format!(
                "a space of more than {} points is not one eye",
                Margin::LARGEST_EYE
            )));
        }
        let margins = ByColour::from_fn(|side| {
            let number = |given: &Option<Numbers>, index: usize| {
                given.as_ref().map_or(0, |it| it[side][index])
            };
            (0..lengths[side])
                .map(|it| Margin {
                    eye: number(&self.eyes, it),
                    outside: number(&self.outside, it),
                })
                .collect()
        });
        Ok(Widened { matrix, margins })
    }
}
