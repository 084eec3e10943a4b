//! A row of a small matrix, in eight bytes.

use crate::Matrix;

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 8;

/// A row, padded with zeros.
pub(super) type Line = [u8; MAX_SIDE];

pub(super) fn line_sum(line: &Line) -> u32 {
    line.iter().map(|&entry| u32::from(entry)).sum()
}

/// The matrix with these rows, unless a row or a column is empty.
pub(super) fn to_matrix(rows: &[Line], width: usize) -> Option<Matrix> {
    let live = rows.iter().all(|row| line_sum(row) > 0)
        && (0..width).all(|column| rows.iter().any(|row| row[column] > 0));
    live.then(|| Matrix::from_fn(rows.len(), width, |at| rows[at.row][at.column].into()))
}
