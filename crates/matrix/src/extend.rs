//! Larger matrices from smaller ones (section 3.3), and the families that have one of each size.

use super::{Cell, Matrix};

/// A new first row and column that meet in a 3, tied to one old entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// The (3,1,1,-1)-extension.
    ByOne = 1,
    /// The (3,2,2,-2)-extension.
    ByTwo = 2,
}

impl Extension {
    pub const BOTH: [Self; 2] = [Self::ByOne, Self::ByTwo];

    pub fn name(self) -> &'static str {
        match self {
            Self::ByOne => "3,1,1,-1",
            Self::ByTwo => "3,2,2,-2",
        }
    }

    /// The extension at an entry, unless the entry is too small or the result too large.
    pub fn of(self, matrix: &Matrix, at: Cell) -> Option<Matrix> {
        let (moved, (rows, columns)) = (self as u32, matrix.size());
        let entry = |cell: Cell| match (cell.row.checked_sub(1), cell.column.checked_sub(1)) {
            (None, None) => 3,
            (None, Some(column)) => moved * u32::from(column == at.column),
            (Some(row), None) => moved * u32::from(row == at.row),
            (Some(row), Some(column)) => {
                let old = Cell { row, column };
                matrix[old] - moved * u32::from(old == at)
            }
        };
        (matrix[at] >= moved && rows.max(columns) < Matrix::MAX_SIDE)
            .then(|| Matrix::from_fn(rows + 1, columns + 1, entry))
    }
}

/// A square matrix for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// `220/202/022`: Theorem 3.
    TwoCycle,
    /// `440/044/404`, with entries of this height.
    Ring(u32),
    /// `3200/2120/0212/0023`.
    Tridiagonal,
    /// `3100/1210/0112/0022`: `22/22` extended by (3,1,1,-1) at the newest corner, again and again.
    Corner,
}

impl Family {
    pub fn smallest_side(self) -> usize {
        match self {
            Self::TwoCycle | Self::Tridiagonal => 3,
            Self::Ring(_) | Self::Corner => 2,
        }
    }

    /// The member with this many rows, if there is one.
    pub fn member(self, side: usize) -> Option<Matrix> {
        if !(self.smallest_side()..=Matrix::MAX_SIDE).contains(&side) {
            return None;
        }
        let band = |ends: u32, diagonal: u32| {
            Matrix::from_fn(side, side, |Cell { row, column }| match row.abs_diff(column) {
                0 if row == 0 || row == side - 1 => ends,
                0 => diagonal,
                1 => 2,
                _ => 0,
            })
        };
        match self {
            Self::TwoCycle => Some(band(2, 0)),
            Self::Tridiagonal => Some(band(3, 1)),
            Self::Ring(height) => (1..=Matrix::MAX_ENTRY).contains(&height).then(|| {
                Matrix::from_fn(side, side, |at| {
                    height * u32::from((side + at.column - at.row) % side < 2)
                })
            }),
            Self::Corner => (2..side).try_fold(Matrix::from_fn(2, 2, |_| 2), |matrix, _| {
                Extension::ByOne.of(&matrix, Cell { row: 0, column: 0 })
            }),
        }
    }
}
