//! One standard way to turn a position, so that its mirror images and its colour swap get the
//! same random playouts, and so the same guess.

use super::grid::{Cell, Content, STRIDE};
use crate::go::{Board, Colour, Point};

#[derive(Clone, Copy)]
pub(super) struct Orientation {
    origin: i16,
    across: i16,
    up: i16,
    /// The colour that plays as [`Content::Black`].
    first: Colour,
}

impl Orientation {
    pub fn standard(board: &Board) -> Self {
        let (width, height) = (board.size().width(), board.size().height());
        let stride = STRIDE.cast_signed();
        let stones = Colour::BOTH.map(|colour| board.stones(colour).iter().collect::<Vec<_>>());
        let turned = |turn: u8| {
            let (across, up) = if turn & 4 == 0 { (1, stride) } else { (stride, 1) };
            let flip = |flipped: bool, step: i16, length: u8| {
                if flipped { (step * i16::from(length - 1), -step) } else { (0, step) }
            };
            let (left, across) = flip(turn & 1 != 0, across, width);
            let (bottom, up) = flip(turn & 2 != 0, up, height);
            let mut view =
                Self { origin: stride + 1 + left + bottom, across, up, first: Colour::Black };
            let [black, white] = stones.each_ref().map(|stones| view.digest(stones));
            if white < black {
                view.first = Colour::White;
            }
            let columns = if turn & 4 == 0 { width } else { height };
            ((columns, black.min(white), black.max(white)), view)
        };
        (1..8).map(turned).fold(turned(0), |best, next| if next.0 < best.0 { next } else { best }).1
    }

    fn digest(self, stones: &[Point]) -> u32 {
        let scatter = |cell: Cell| {
            let product = u32::from(cell).wrapping_mul(0x9E37_79B1);
            (product ^ product >> 15).wrapping_mul(0x85EB_CA6B)
        };
        stones.iter().fold(0, |sum, &stone| sum.wrapping_add(scatter(self.cell(stone))))
    }

    pub fn cell(self, point: Point) -> Cell {
        (self.origin + self.across * i16::from(point.x()) + self.up * i16::from(point.y()))
            .cast_unsigned()
    }

    pub fn content(self, colour: Colour) -> Content {
        if colour == self.first { Content::Black } else { Content::White }
    }
}
