//! The form in which a census shows a matrix: the least of its permutations, read row by row.

use super::line::{Line, MAX_SIDE};
use crate::Matrix;

/// The least permutation of a matrix that a census could hold.
pub fn canonical(matrix: &Matrix) -> Matrix {
    let line = |row: &[u32]| std::array::from_fn(|at| row.get(at).map_or(0, |&entry| entry as u8));
    let rows: Vec<Line> = matrix.rows().map(line).collect();
    let width = matrix.size().1;
    let least = least_rows(&rows, width);
    Matrix::from_fn(rows.len(), width, |at| least[at.row][at.column].into())
}

/// Some of the rows, put in an order.
#[derive(Clone, Copy, Default)]
struct Start {
    used: u8,
    /// Each column's entries in those rows, a byte each, so that numeric order is reading order.
    columns: [u64; MAX_SIDE],
}

/// Picks the rows one at a time, and keeps every way to pick them that is least so far.
pub(super) fn least_rows(rows: &[Line], width: usize) -> Vec<Line> {
    let (mut starts, mut longer, mut least) = (vec![Start::default()], Vec::new(), Vec::new());
    for _ in rows {
        let mut best = [u8::MAX; MAX_SIDE];
        for start in starts.drain(..) {
            let unused = |index: &usize| start.used >> index & 1 == 0;
            for index in (0..rows.len()).filter(unused) {
                if (0..index).filter(unused).any(|twin| rows[twin] == rows[index]) {
                    continue;
                }
                let columns =
                    std::array::from_fn(|at| start.columns[at] << 8 | u64::from(rows[index][at]));
                let mut sorted = columns;
                sorted[..width].sort_unstable();
                let row = sorted.map(|column| column as u8);
                if row < best {
                    best = row;
                    longer.clear();
                }
                if row == best {
                    longer.push(Start { used: start.used | 1 << index, columns });
                }
            }
        }
        least.push(best);
        std::mem::swap(&mut starts, &mut longer);
    }
    least
}
