//! What the network and the playouts can both say of a point.

use goseki_go::{Colour, Point, PointSet};

pub trait Margins {
    /// From 1 if `owner` is sure to end with the point, to -1 if the opponent is.
    fn at(&self, owner: Colour, to_play: Colour, point: Point) -> f32;

    /// The mean of that over some points.
    fn mean(&self, owner: Colour, to_play: Colour, points: &PointSet) -> f32 {
        // Whole numbers add up the same in any order, and so on any image of the board.
        let sum: i32 = points.iter().map(|it| (1024.0 * self.at(owner, to_play, it)) as i32).sum();
        sum as f32 / 1024.0 / points.len().max(1) as f32
    }

    /// The points among `within` that `owner` has by at least `margin`.
    fn held(&self, owner: Colour, to_play: Colour, margin: f32, within: &PointSet) -> PointSet {
        within.iter().filter(|&it| self.at(owner, to_play, it) >= margin).collect()
    }
}
