//! The part of the board on which a chain's life is read.

use goseki_go::{Board, Colour, PointSet};
use goseki_ownership::Guess;

/// In a place with more empty points, the far parts of a territory are left out.
const SMALL: usize = 12;
/// The share of playouts from which a far point is taken for a side's territory.
const HELD: f32 = 0.8;

/// The points round `stones` up to the stones that look alive, with room for all of `doubts` there.
pub(super) fn area(board: &Board, guess: &Guess, stones: &PointSet, doubts: &PointSet) -> PointSet {
    let area = stones.flood(&(board.size().points() - guess.alive));
    if (area & board.empty()).len() <= SMALL {
        return area;
    }
    let near = (*doubts & area).spread(2, &area);
    let far = (area & board.empty()) - near - board.whole_chains(&near).grown();
    let territory = |colour: Colour| {
        let held = far.iter().filter(|&point| guess.share(colour, point) >= HELD).collect();
        (guess.alive & board.stones(colour)).grown().flood(&held)
    };
    stones.flood(&(area - territory(Colour::Black) - territory(Colour::White)))
}
