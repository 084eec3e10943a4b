//! The part of the board on which a chain's life is read.

use crate::go::{Board, Colour, PointSet};
use crate::status::Survey;

/// A place with more empty points is fenced.
const SMALL: usize = 12;
/// A wall with no more liberties than this is read as mortal, if that adds few points.
const WEAK_WALL: usize = 4;
const FEW_POINTS: usize = 3;
/// A wall with no more liberties than this always is.
const FRAIL_WALL: usize = 2;
/// The share of playouts from which a far point is taken for a side's territory.
const HELD: f32 = 0.8;

pub(super) struct Place {
    /// The position, with the fence on it.
    pub board: Board,
    /// The points that may be played. Walls enclose them.
    pub area: PointSet,
    pub walls: PointSet,
    /// Stones added in a territory that is too wide to read. They only help their owner, so a result
    /// that goes against the owner is still a proof.
    pub fence: PointSet,
}

impl Place {
    /// The place round `stones`, with room for all of `doubts` that lies there.
    pub fn round(board: &Board, survey: &Survey, stones: &PointSet, doubts: &PointSet) -> Self {
        let unwalled = board.size().points() - survey.alive;
        let mut place = Self {
            board: board.clone(),
            area: stones.flood(&unwalled),
            walls: survey.alive,
            fence: PointSet::EMPTY,
        };
        // In a race, the winner is among the stones that the playouts call alive.
        let touched = (*doubts & place.area).grown() & (survey.alive - survey.pass_alive);
        for colour in Colour::BOTH {
            for wall in touched.flood(&board.stones(colour)).components() {
                let liberties = board.liberties(&wall).len();
                if liberties > WEAK_WALL {
                    continue;
                }
                let added = wall.grown().flood(&unwalled) - place.area;
                if liberties <= FRAIL_WALL || (added & board.empty()).len() <= FEW_POINTS {
                    place.walls -= wall;
                    place.area |= wall | added;
                }
            }
        }
        if place.empty_points() > SMALL {
            place.fence_off(survey, stones, &(*doubts | (survey.alive - place.walls)));
        }
        place
    }

    pub fn empty_points(&self) -> usize {
        (self.area & self.board.empty()).len()
    }

    fn fence_off(&mut self, survey: &Survey, stones: &PointSet, doubts: &PointSet) {
        let step = |points: PointSet| points.grown() & self.area;
        let near = step(step(*doubts & self.area));
        let far = (self.area & self.board.empty()) - near - self.board.whole_chains(&near).grown();
        for colour in Colour::BOTH {
            let held = far.iter().filter(|&point| survey.share(colour, point) >= HELD).collect();
            let fence = (self.walls & self.board.stones(colour)).grown().flood(&held);
            self.board.set_all(&fence, Some(colour));
            self.fence |= fence;
        }
        self.area = stones.flood(&(self.area - self.fence));
        self.walls |= self.fence;
        self.fence &= self.area.grown();
    }
}
