//! A Go position whose fights are exactly a given matrix (section 4.1 of the paper).
//!
//! Each prime summand fills a tile of the board with its chains: a rough `sketch` settles which
//! chain lies where, and the `tile` enlarges it and opens the liberties. Between tiles runs a
//! black wall with two eyes, which only white chains touch.

mod margins;
pub mod planar;
mod sketch;
pub mod tile;

use std::ops::Range;

use goseki_go::{Board, ByColour, Colour, Point, PointSet, Size};
use tile::Tile;

use self::margins::{Hollow, Hollows};
use crate::liberty::Widened;
use crate::{Matrix, Summand};

/// The sides of the boards that are tried, in turn.
pub const USUAL_SIDES: [u8; 4] = [9, 13, 19, Size::MAX];

/// The wall between two rows of tiles has room for eyes; that between two tiles of a row has none.
const THICK_WALL: usize = 3;
const THIN_WALL: usize = 1;

pub struct Layout {
    pub board: Board,
    /// White's chains in the order of the rows, and Black's in the order of the columns.
    pub chains: ByColour<Vec<PointSet>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the graph of {0} is not planar, so no Go position has this matrix")]
    NotPlanar(Matrix),
    #[error("the graph is planar, but no layout was found on a {0}x{0} board")]
    NotFound(u8),
    #[error("on a board, a space of {0} points is not one eye")]
    EyeTooLarge(usize),
}

/// Lays the matrix out on the first of these square boards that will do. The search is seeded, so
/// a matrix always gives the same position.
pub fn lay_out(widened: &Widened, sides: &[u8]) -> Result<Layout, Error> {
    let given = &widened.matrix;
    let mut parts =
        given.summands().into_iter().map(|part| given.select(&part.rows, &part.columns));
    if let Some(part) = parts.find(|part| !planar::is_planar(part)) {
        return Err(Error::NotPlanar(part));
    }
    let (matrix, hollows) = &margins::plan(widened)?;
    let summands = matrix.summands();
    let found = sides.iter().find_map(|&side| on_board(matrix, hollows, &summands, side));
    let mut layout = found.ok_or(Error::NotFound(sides.last().copied().unwrap_or(0)))?;
    margins::close(widened, &mut layout);
    Ok(layout)
}

fn on_board(matrix: &Matrix, hollows: &Hollows, summands: &[Summand], side: u8) -> Option<Layout> {
    let size = Size::new(side, side)?;
    let (rows, columns) = matrix.size();
    let chains =
        ByColour { white: vec![PointSet::EMPTY; rows], black: vec![PointSet::EMPTY; columns] };
    let mut layout = Layout { board: Board::new(size), chains };
    layout.board.set_all(&size.points(), Some(Colour::Black));
    let side = usize::from(side);
    let bands = (1..).find(|bands| bands * bands >= summands.len())?;
    let mut left = summands;
    for (band, ys) in divide(side, bands, THICK_WALL)?.enumerate() {
        let here;
        (here, left) = left.split_at(left.len() / (bands - band));
        for (summand, xs) in here.iter().zip(divide(side, here.len(), THIN_WALL)?) {
            let walled = [&xs, &ys].map(|span| [span.start > 0, span.end < side]);
            let part = matrix.select(&summand.rows, &summand.columns);
            let hollows: Vec<&[Hollow]> =
                lines(summand).map(|(colour, line)| &hollows[colour][line][..]).collect();
            let tile = Tile::find(&part, &hollows, [xs.len(), ys.len()], walled)?;
            layout.place(&tile, summand, [xs.start, ys.start]);
        }
        if ys.end < side {
            for x in [side / 2 - 1, side / 2 + 1] {
                layout.board.set(Point::at(x as u8, ys.end as u8 + 1), None);
            }
        }
    }
    Some(layout)
}

/// Cuts a length into nearly equal parts with a gap between each two.
fn divide(length: usize, parts: usize, gap: usize) -> Option<impl Iterator<Item = Range<usize>>> {
    let start = move |part: usize| part * (length + gap) / parts;
    (length + gap >= parts * (gap + 1))
        .then(|| (0..parts).map(move |part| start(part)..start(part + 1) - gap))
}

/// A summand's chains in the order of a tile's.
fn lines(summand: &Summand) -> impl Iterator<Item = (Colour, usize)> {
    let rows = summand.rows.iter().map(|&row| (Colour::White, row));
    rows.chain(summand.columns.iter().map(|&column| (Colour::Black, column)))
}

impl Layout {
    fn place(&mut self, tile: &Tile, summand: &Summand, [left, bottom]: [usize; 2]) {
        let moved = |point: Point| Point::at(point.x() + left as u8, point.y() + bottom as u8);
        for ((colour, line), stones) in lines(summand).zip(&tile.chains) {
            self.chains[colour][line] = stones.iter().map(moved).collect();
            self.board.set_all(&self.chains[colour][line], Some(colour));
        }
        tile.liberties.iter().for_each(|liberty| self.board.set(moved(liberty), None));
        for ((colour, _), point) in lines(summand).zip(&tile.vital_points) {
            point.iter().for_each(|&it| self.board.set(moved(it), Some(!colour)));
        }
    }
}
