//! `seki matrix solve` and `seki matrix board`, for a caller.

use goseki_dfpn::Budget;
use goseki_matrix::{Matrix, Solution, Solver, reasons};
use serde::{Serialize, Serializer};

use super::error::{Error, ErrorKind};
use crate::layout::{USUAL_SIDES, lay_out};
use crate::view::matrix::{Report, json, sgf, text};
use crate::view::terminal::plain;

/// The usual nodes for a matrix.
pub(crate) const MATRIX_NODES: u64 = 50_000_000;

/// A solved matrix, with the results of the paper that apply to it.
pub struct SolvedMatrix(pub(crate) Report);

/// Solves the solver's game on a matrix.
pub fn solve_matrix(matrix: Matrix, solver: &mut Solver, budget: &mut Budget) -> SolvedMatrix {
    budget.job((MATRIX_NODES, 1.0), |budget| {
        let solution = solver.solve(&matrix, budget);
        let reasons = reasons(&matrix, solver, budget);
        SolvedMatrix(Report { matrix, game: solver.game(), solution, reasons })
    })
}

/// A Go position that has this matrix, as SGF.
///
/// # Errors
/// No position has it, or none was found on the largest board.
pub fn matrix_record(matrix: &Matrix) -> Result<String, Error> {
    let layout = lay_out(matrix, &USUAL_SIDES).map_err(|it| Error::new(ErrorKind::Matrix, it))?;
    Ok(sgf::record(matrix, &layout))
}

impl SolvedMatrix {
    /// The class, and each first move.
    pub fn solution(&self) -> &Solution {
        &self.0.solution
    }

    /// The same in words, with the reasons.
    pub fn text(&self) -> String {
        plain(|out| text::write_report(out, &self.0))
    }
}

impl Serialize for SolvedMatrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::report(&self.0).serialize(serializer)
    }
}
