//! Eyes and outside liberties, as a larger matrix whose chains have hollows.
//!
//! Each chain gets a *wall*: an extra chain of the other colour, which lives by two eyes. The two share
//! the outside liberties, and one more that is filled at the end, so that they touch. Whoever captures
//! the chain can then join that wall, which keeps the proof short.

use goseki_go::{ByColour, Colour};

use super::{Error, Layout};
use crate::liberty::{Margin, Widened};
use crate::{Cell, Matrix};

/// The points of an eye, as steps from the first.
pub(super) type Hollow = &'static [[i8; 2]];

/// Those of each chain.
pub(super) type Hollows = ByColour<Vec<Vec<Hollow>>>;

/// The killing shapes of one to six points are the starts of this one, the rabbity six.
const EYE: Hollow = &[[0, 0], [1, 0], [0, 1], [1, 1], [-1, 0], [0, -1]];

/// Whether the owner could make two eyes on the first point. An enemy stone is put there, and the
/// liberty that it takes is given back outside.
pub(super) fn has_vital_point(hollow: Hollow) -> bool {
    matches!(hollow.len(), 3 | 5 | 6)
}

/// The matrix with the extra chains last, and each chain's hollows.
pub(super) fn plan(widened: &Widened) -> Result<(Matrix, Hollows), Error> {
    let (mut hollows, mut shared) = (Hollows::default(), Vec::new());
    for colour in Colour::BOTH {
        for &Margin { eye, .. } in &widened.margins[colour] {
            let hollow = EYE.get(..eye).ok_or(Error::EyeTooLarge(eye))?;
            hollows[colour].push(Vec::from_iter((eye > 0).then_some(hollow)));
        }
    }
    for (colour, line, wall) in walls(widened) {
        let Margin { eye, outside } = widened.margins[colour][line];
        let (row, column) = if colour == Colour::White { (line, wall) } else { (wall, line) };
        hollows[!colour].push(vec![&EYE[..1]; 2]);
        shared.push((
            Cell { row, column },
            outside as u32 + u32::from(has_vital_point(&EYE[..eye])) + 1,
        ));
    }
    let (rows, columns) = widened.matrix.size();
    let entry = |at: Cell| match shared.iter().find(|it| it.0 == at) {
        Some(&(_, outside)) => outside,
        None if at.row < rows && at.column < columns => widened.matrix[at],
        None => 0,
    };
    Ok((Matrix::from_fn(hollows.white.len(), hollows.black.len(), entry), hollows))
}

/// Each chain's colour and number, and the number of its wall. A plain matrix has none.
fn walls(widened: &Widened) -> impl Iterator<Item = (Colour, usize, usize)> {
    let lines = move |colour| {
        (0..widened.margins[colour].len())
            .map(move |line| (colour, line, widened.margins[!colour].len() + line))
    };
    Colour::BOTH.into_iter().filter(|_| widened.has_margins()).flat_map(lines)
}

/// Makes each wall touch its chain, and leaves the walls out of the layout's chains.
pub(super) fn close(widened: &Widened, Layout { board, chains }: &mut Layout) {
    for (colour, line, wall) in walls(widened) {
        let shared =
            board.liberties(&chains[colour][line]) & board.liberties(&chains[!colour][wall]);
        if let Some(point) = shared.first() {
            board.set(point, Some(!colour));
        }
    }
    for colour in Colour::BOTH {
        chains[colour].truncate(widened.margins[colour].len());
    }
}
