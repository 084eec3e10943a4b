//! The ownership network: who will own each point, with Black to move and with White to move, and
//! where each side would play. It sees only the stones. tools/ownership has its recipe.

mod convolution;
pub mod forward;
pub mod recent;
pub mod weights;

use std::sync::Arc;

use goseki_go::{Board, Colour, Point, PointSet, Symmetry};

use self::forward::{ONE, Outputs};
use self::weights::Weights;
use crate::{Margins, exp};

/// What the network makes of one position.
#[derive(Clone, Debug)]
pub struct Ownership {
    /// The network reads a standard image of the board, so that a position's mirror images and its
    /// colour swap all get the same answer.
    symmetry: Symmetry,
    /// The colour that is Black in that image.
    first: Colour,
    columns: usize,
    /// For each point of the image, by rows.
    outputs: Arc<[Outputs]>,
}

impl Ownership {
    /// Runs the network once, unless it has lately seen this board.
    pub fn of(board: &Board) -> Self {
        recent::get_or(board, || Self::read(board))
    }

    fn read(board: &Board) -> Self {
        let (symmetry, first) = Symmetry::standard(board);
        let image = symmetry.of_board(board);
        let outputs = forward::run(Weights::trained(), &image, first).into();
        Self { symmetry, first, columns: image.size().width().into(), outputs }
    }

    /// These points with their log-odds as a move of `side`, the likeliest first.
    pub fn moves(&self, side: Colour, points: &PointSet) -> Vec<(Point, f32)> {
        let odds = |point| (point, self.output(point, 2 + usize::from(side != self.first)));
        let mut moves: Vec<(Point, f32)> =
            self.symmetry.sorted(points).into_iter().map(odds).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    fn output(&self, point: Point, which: usize) -> f32 {
        let image = self.symmetry.apply(point);
        let outputs = self.outputs[usize::from(image.y()) * self.columns + usize::from(image.x())];
        outputs[which] as f32 / f32::from(ONE)
    }
}

impl Margins for Ownership {
    fn at(&self, owner: Colour, to_play: Colour, point: Point) -> f32 {
        let lead = self.output(point, usize::from(to_play != self.first));
        let tanh = 1.0 - 2.0 / (1.0 + exp(2.0 * lead.abs()));
        if (lead > 0.0) == (owner == self.first) { tanh } else { -tanh }
    }
}
