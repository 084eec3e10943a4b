//! `seki matrix`, for a caller.

#[cfg(feature = "cli")]
pub(crate) mod census;
mod opponent;

use goseki_dfpn::Budget;
use goseki_matrix::layout::{USUAL_SIDES, lay_out};
pub(crate) use goseki_matrix::liberty::{Margin, Widened};
pub(crate) use goseki_matrix::{Extension, Family};
use goseki_matrix::{Matrix, Solver, reasons};
use goseki_record::Record;
pub(crate) use opponent::{Opponent, cell_of};

use crate::error::{Error, ErrorKind};
pub(crate) use crate::view::matrix::json::listed;
pub(crate) use crate::view::matrix::text::{census_line, outcome_words};
use crate::view::matrix::{SolvedMatrix, sgf};
pub(crate) use crate::view::matrix::{class_name, widened};

/// The usual nodes for a matrix, and for a deal of Whistette.
pub(crate) const NODES: u64 = 50_000_000;
/// The most positions of a liberty game. Each takes about 200 bytes.
pub(crate) const LIBERTY_POSITIONS: u64 = 2_000_000;

/// Solves the solver's game on a matrix.
pub fn solve_matrix(matrix: Matrix, solver: &mut Solver, budget: &mut Budget) -> SolvedMatrix {
    budget.job((NODES, 1.0), |budget| {
        let solution = solver.solve(&matrix, budget);
        let reasons = reasons(&matrix, solver, budget);
        SolvedMatrix { matrix, game: solver.game(), solution, reasons }
    })
}

/// A Go position that has this matrix, as SGF.
///
/// # Errors
/// No position has it, or none was found on the largest board.
pub fn matrix_record(matrix: &Matrix) -> Result<String, Error> {
    record_on(&matrix.clone().into(), None)
}

/// The same on a board of this side, or on the smallest usual one that will do.
pub(crate) fn record_on(widened: &Widened, side: Option<u8>) -> Result<String, Error> {
    let sides = if side.is_some() { side.as_slice() } else { &USUAL_SIDES };
    let layout = lay_out(widened, sides).map_err(|it| Error::new(ErrorKind::Matrix, it))?;
    Ok(sgf::record(widened, &layout))
}

/// Whether a file is just what [`record_on`] writes for some matrix with no margins.
pub(crate) fn is_record(bytes: &[u8]) -> bool {
    let written_again = || {
        let record = Record::read(bytes).ok()?;
        record_on(&sgf::matrix_in(&record.info("C")?)?.into(), Some(record.size().width())).ok()
    };
    written_again().is_some_and(|text| text.as_bytes() == bytes)
}
