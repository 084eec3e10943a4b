//! The eight ways to turn and mirror a board.

use super::{Board, Colour, Point, PointSet, Size};

/// One of the eight. Work that goes through points in the order of [`Symmetry::standard`] gives the
/// same result however the position was turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    /// Bit 0 mirrors the columns, bit 1 the rows, and bit 2 then exchanges the two.
    turn: u8,
}

impl Symmetry {
    /// The identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        (0..8).map(move |turn| Self { size, turn })
    }

    /// The symmetry that takes a position and all its images to the same one, and the colour that
    /// comes first there, which is exchanged when the colours are.
    pub fn standard(board: &Board) -> (Self, Colour) {
        let size = board.size();
        let stones = Colour::BOTH.map(|colour| board.stones(colour).iter().collect::<Vec<_>>());
        let ranked = Self::all(size).map(|symmetry| {
            let [black, white] = stones.each_ref().map(|stones| symmetry.digest(stones));
            let first = if white < black { Colour::White } else { Colour::Black };
            let columns = if symmetry.turn & 4 == 0 { size.width() } else { size.height() };
            ((columns, black.min(white), black.max(white)), (symmetry, first))
        });
        let best = ranked.min_by_key(|&(rank, _)| rank);
        best.map_or((Self { size, turn: 0 }, Colour::Black), |(_, standard)| standard)
    }

    fn digest(self, stones: &[Point]) -> u32 {
        let scatter = |point: Point| {
            let cell = 32 * u32::from(point.y()) + u32::from(point.x()) + 33;
            let product = cell.wrapping_mul(0x9E37_79B1);
            (product ^ product >> 15).wrapping_mul(0x85EB_CA6B)
        };
        stones.iter().fold(0, |sum, &stone| sum.wrapping_add(scatter(self.apply(stone))))
    }

    #[inline]
    pub fn apply(self, point: Point) -> Point {
        let x = if self.turn & 1 == 0 { point.x() } else { self.size.width() - 1 - point.x() };
        let y = if self.turn & 2 == 0 { point.y() } else { self.size.height() - 1 - point.y() };
        if self.turn & 4 == 0 { Point::at(x, y) } else { Point::at(y, x) }
    }

    pub fn of_points(self, points: &PointSet) -> PointSet {
        points.iter().map(|point| self.apply(point)).collect()
    }

    pub fn of_board(self, board: &Board) -> Board {
        let turned =
            Size::new(self.size.height(), self.size.width()).filter(|_| self.turn & 4 != 0);
        let mut image = Board::new(turned.unwrap_or(self.size));
        for colour in Colour::BOTH {
            image.set_all(&self.of_points(&board.stones(colour)), Some(colour));
        }
        image
    }

    /// The points, in the order of their images.
    pub fn sorted(self, points: &PointSet) -> Vec<Point> {
        let mut sorted: Vec<Point> = points.iter().collect();
        sorted.sort_unstable_by_key(|&point| self.apply(point));
        sorted
    }

    /// The least image of some points, by which to break ties between sets.
    pub fn rank(self, points: &PointSet) -> Option<Point> {
        points.iter().map(|point| self.apply(point)).min()
    }
}
