//! What a player sees of one move at a glance: eyes, cuts, snapbacks and nakade.

use arrayvec::ArrayVec;

use super::grid::{Cell, Content, Grid, Liberties, diagonals, holds, neighbours, those};

pub(super) const LARGEST_NAKADE: usize = 6;

type Shape = ArrayVec<Cell, LARGEST_NAKADE>;

impl Grid {
    /// The vital point of a small eye space that the stone at `last` has just shaped.
    pub fn nakade_after(&self, last: Cell) -> Option<Cell> {
        if self.is_strong(last) {
            return None;
        }
        let owner = self.at(last);
        let may_be_eye = |next| {
            let sides = self.sides(next);
            (self.at(next) == Content::Empty)
                & (sides.count(Content::Empty) > 0)
                & (sides.count(owner.opponent()) == 0)
        };
        those(neighbours(last), may_be_eye)
            .find_map(|next| vital_point(&self.eye_space(owner, next)?))
    }

    /// The empty cells joined to the empty `start`, if they are few and `owner` encloses them.
    fn eye_space(&self, owner: Content, start: Cell) -> Option<Shape> {
        let mut space = Shape::new();
        space.push(start);
        let mut done = 0;
        while let Some(&cell) = space.get(done) {
            done += 1;
            if self.sides(cell).count(owner.opponent()) > 0 {
                return None;
            }
            for next in self.beside(cell, Content::Empty) {
                if !holds(&space, next) {
                    space.try_push(next).ok()?;
                }
            }
        }
        Some(space)
    }

    /// Whether a move captures one stone, and can be captured in turn with more.
    pub fn is_snapback(&self, side: Content, cell: Cell) -> bool {
        let prospect = self.prospect(side, cell);
        prospect.captures == 1 && prospect.stones > 1 && prospect.liberties.none()
    }

    /// Whether two chains meet at the cell, with an enemy stone between them.
    pub fn is_cutting_point(&self, side: Content, cell: Cell) -> bool {
        let (sides, corners) = (neighbours(cell), diagonals(cell));
        let parted = |one, other, between| {
            (self.at(one) == side)
                & (self.at(other) == side)
                & (self.at(between) == side.opponent())
                & (self.head(one) != self.head(other))
        };
        (0..4).fold(false, |is_cut, i| {
            let (beside, opposite) = (sides[(i + 1) % 4], sides[(i + 2) % 4]);
            is_cut | parted(sides[i], beside, corners[i]) | parted(sides[i], opposite, beside)
        })
    }

    /// Whether a stone there would have two liberties, captures apart.
    pub fn has_room(&self, side: Content, cell: Cell) -> bool {
        self.sides(cell).count(Content::Empty) >= 2
            || !self.prospect(side, cell).liberties.at_most_one()
    }

    /// The owner of a false eye that is better filled now than under atari.
    pub fn connector(&self, eye: Cell) -> Option<Content> {
        let is_black = self.sides(eye).count(Content::Black) > 0;
        let owner = if is_black { Content::Black } else { Content::White };
        (self.is_false_eye(owner, eye) && self.connects_safely(owner, eye)).then_some(owner)
    }

    /// Whether a move only takes a liberty from a weak chain of one's own. In a race such moves
    /// come after the outside liberties.
    pub fn is_late(&self, side: Content, cell: Cell) -> bool {
        if self.sides(cell).count(Content::Empty) > 0 {
            return false;
        }
        let mut own = self.beside(cell, side);
        own.next().is_some_and(|first| {
            !self.is_strong(first)
                && own.all(|next| self.head(next) == self.head(first))
                && self.ataris(cell, side.opponent()).next().is_none()
        })
    }

    /// Whether one colour surrounds the cell, with no chain in atari.
    pub fn is_quiet_eye(&self, cell: Cell) -> bool {
        let around = self.sides(cell);
        around.count(Content::Empty) == 0
            && (around.count(Content::Black) == 0 || around.count(Content::White) == 0)
            && those(neighbours(cell), |next| self.at(next).is_stone() & self.in_atari(next))
                .next()
                .is_none()
    }

    pub fn is_false_eye(&self, owner: Content, cell: Cell) -> bool {
        let corners = self.corners(cell);
        corners.count(owner.opponent()) + corners.count(Content::Edge).min(1) >= 2
    }

    /// Whether a self-atari of several stones leaves their capturer one eye at most.
    pub fn is_sacrifice(&self, side: Content, cell: Cell, liberty: Cell) -> bool {
        let Some(stones) = self.joined_by(side, cell).filter(is_nakade) else { return false };
        let mut walls = stones
            .iter()
            .flat_map(|&stone| neighbours(stone))
            .filter(|&next| self.at(next) == side.opponent());
        // A wall with an eye of its own elsewhere would capture and live.
        let must_capture = |wall| {
            let rest = self.liberties_but(wall, cell);
            rest.at_most_one() && rest.last() == liberty
        };
        if stones.len() == 2 && stones.iter().any(|&s| self.is_false_eye(side.opponent(), s)) {
            return walls.any(must_capture);
        }
        self.sides(liberty).count(Content::Empty) <= 1 && walls.all(must_capture)
    }

    /// Where `cell` would be self-atari, the connection that makes it playable.
    pub fn approach(&self, side: Content, cell: Cell) -> Option<Cell> {
        let liberties = self.prospect(side, cell).liberties;
        if liberties.none() || !liberties.at_most_one() {
            return None;
        }
        let other = liberties.last();
        let is_eye =
            self.sides(other).count(side.opponent()) == 0 && !self.is_false_eye(side, other);
        let mut rest = self.prospect(side, other).liberties;
        for next in neighbours(cell) {
            if self.at(next) == side && self.in_atari(next) {
                return None;
            }
            if self.at(next) == side || next == other {
                rest -= Liberties::of(cell);
            }
        }
        (!is_eye && !rest.at_most_one()).then_some(other)
    }

    /// Whether a stone in this eye would join a weak chain to another, and leave three liberties.
    fn connects_safely(&self, side: Content, eye: Cell) -> bool {
        let mut heads = ArrayVec::<Cell, 4>::new();
        for next in neighbours(eye) {
            if self.at(next) == side && !holds(&heads, self.head(next)) {
                heads.push(self.head(next));
            }
        }
        let strong = heads.iter().filter(|&&head| self.is_strong(head)).count();
        if heads.len() < 2 || strong > 0 {
            return strong > 0 && strong < heads.len();
        }
        let mut found = ArrayVec::<Cell, 2>::new();
        let mut around = heads.iter().flat_map(|&head| self.chain(head)).flat_map(neighbours);
        around.any(|next| {
            self.at(next) == Content::Empty
                && next != eye
                && !holds(&found, next)
                && found.try_push(next).is_err()
        })
    }

    /// The stones of the chain that a move would make, if it is small enough to be a nakade.
    fn joined_by(&self, side: Content, cell: Cell) -> Option<Shape> {
        let mut stones = Shape::new();
        stones.push(cell);
        for next in neighbours(cell) {
            if self.at(next) == side && !holds(&stones, next) {
                for stone in self.chain(next) {
                    stones.try_push(stone).ok()?;
                }
            }
        }
        Some(stones)
    }
}

fn neighbours_in(shape: &[Cell], cell: Cell) -> usize {
    neighbours(cell).iter().filter(|next| holds(shape, **next)).count()
}

/// The point that decides whether an eye space of this shape is one eye or two.
pub(super) fn vital_point(shape: &[Cell]) -> Option<Cell> {
    if !(3..=LARGEST_NAKADE).contains(&shape.len()) {
        return None;
    }
    let links = shape.iter().map(|&cell| neighbours_in(shape, cell)).sum::<usize>() / 2;
    // The vital point touches every other cell, except the far corner if the shape holds a 2x2
    // square.
    let arms = if links == shape.len() { shape.len() - 2 } else { shape.len() - 1 };
    shape.iter().copied().find(|&cell| neighbours_in(shape, cell) == arms)
}

fn is_nakade(shape: &Shape) -> bool {
    shape.len() <= 3 || vital_point(shape).is_some()
}
