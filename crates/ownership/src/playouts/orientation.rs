//! The standard image of a position on the playouts' grid, so that its mirror images and its colour
//! swap get the same random playouts, and so the same guess.

use goseki_go::{Board, Colour, Point, Symmetry};

use super::grid::{Cell, Content, STRIDE};

#[derive(Clone, Copy)]
pub(super) struct Orientation {
    pub symmetry: Symmetry,
    /// The colour that plays as [`Content::Black`].
    first: Colour,
}

impl Orientation {
    pub fn standard(board: &Board) -> Self {
        let (symmetry, first) = Symmetry::standard(board);
        Self { symmetry, first }
    }

    #[inline]
    pub fn cell(self, point: Point) -> Cell {
        let image = self.symmetry.apply(point);
        STRIDE * (Cell::from(image.y()) + 1) + Cell::from(image.x()) + 1
    }

    pub fn content(self, colour: Colour) -> Content {
        if colour == self.first { Content::Black } else { Content::White }
    }
}
