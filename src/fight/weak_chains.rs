//! Sorts the chains, with no search, into *firm* ones, which plainly live, and *weak* ones, which
//! may be in a fight.
//!
//! This proves nothing. A firm chain is only proposed as a wall: it is then screened, checked
//! against the playouts, and named in the verdict.

use goseki_go::{Board, ByColour, Chain, Colour, Point, PointSet};

use super::site::Member;

/// An empty region of at most this many points is *closed*, and is searched whole.
pub(super) const ROOM: usize = 10;
/// A chain is firm if it touches a larger region and its liberties add up to this, counting each
/// liberty in that region three times. It can then run, or has territory.
const OPEN_SCORE: usize = 9;
/// A space of this size inside one colour makes two eyes.
const TWO_EYE_SPACE: usize = 7;

/// The empty points of a board, sorted by the spaces that they lie in.
pub(super) struct WeakChains<'a> {
    board: &'a Board,
    chains: Vec<Chain>,
    /// The spaces of at most `room` points, those in which each point touches both sides, and the
    /// gaps in bamboo joints.
    closed: PointSet,
    /// The spaces that touch one colour only.
    enclosed: ByColour<PointSet>,
}

/// The gaps in bamboo joints that an enemy stone touches. Each is a liberty of that stone, but no
/// way out.
///
/// ```text
/// X . X
/// X * X
/// O O O
/// ```
fn joints(board: &Board) -> PointSet {
    let empty = board.empty();
    let of_side = |side: Colour| {
        let wall = board.stones(side);
        let is_joint = |gap: &Point| {
            let holds = |set: &PointSet, step| gap.offset(step).is_some_and(|it| set.contains(it));
            [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().any(|(x, y)| {
                let sides = [(y, x), (-y, -x), (x + y, y + x), (x - y, y - x)];
                holds(&empty, (x, y)) && sides.into_iter().all(|it| holds(&wall, it))
            })
        };
        (wall.grown() & board.stones(!side).grown() & empty).iter().filter(is_joint).collect()
    };
    PointSet::union(Colour::BOTH.map(of_side))
}

impl<'a> WeakChains<'a> {
    pub fn new(board: &'a Board, room: usize) -> Self {
        let empty = board.empty();
        let joints = joints(board);
        let dame = board.stones(Colour::Black).grown() & board.stones(Colour::White).grown();
        let small =
            (empty - joints).components().filter(|it| it.len() <= room || it.is_subset(&dame));
        Self {
            board,
            chains: board.chains().collect(),
            closed: PointSet::union(small) | joints,
            enclosed: ByColour::from_fn(|side| empty - board.stones(!side).grown().flood(&empty)),
        }
    }

    /// The chains that may be in a fight. Those with a stone in `doubted` always are.
    pub fn members(&self, doubted: &PointSet) -> Vec<Member> {
        let trusted = |chain: &Chain| !chain.stones.intersects(doubted);
        let (mut firm, mut weak): (Vec<&Chain>, Vec<&Chain>) = self
            .chains
            .iter()
            .partition(|chain| trusted(chain) && (self.is_open(chain) || self.has_two_eyes(chain)));
        while let Some(anchor) = firm.pop() {
            firm.extend(
                weak.extract_if(.., |chain| self.are_linked(anchor, chain) && trusted(chain)),
            );
        }
        weak.into_iter().map(|chain| self.member(chain)).collect()
    }

    fn member(&self, chain: &Chain) -> Member {
        let open = chain.liberties - self.closed;
        let reach = chain.liberties.flood(&self.closed) | open.grown() & self.board.empty();
        let eyes = chain.liberties.flood(&self.enclosed[chain.colour]);
        Member {
            chain: *chain,
            reach,
            leaks: !open.is_empty(),
            has_eye: !eyes.is_empty(),
            has_real_eye: eyes.components().any(|space| self.is_eye(chain, &space)),
        }
    }

    fn is_open(&self, chain: &Chain) -> bool {
        let open = (chain.liberties - self.closed).len();
        open > 0 && chain.liberties.len() + 2 * open >= OPEN_SCORE
    }

    fn has_two_eyes(&self, chain: &Chain) -> bool {
        let enclosed = self.enclosed[chain.colour];
        if (chain.liberties & enclosed).len() < 2 {
            return false;
        }
        let eyes = |space: PointSet| match space.len() {
            TWO_EYE_SPACE.. => 2,
            _ => usize::from(self.is_eye(chain, &space)),
        };
        chain.liberties.flood(&enclosed).components().map(eyes).sum::<usize>() >= 2
    }

    /// Whether a space inside the chain's colour is a real eye.
    fn is_eye(&self, chain: &Chain, space: &PointSet) -> bool {
        let border = space.grown() & self.board.occupied();
        border.is_subset(&chain.stones) || space.iter().any(|point| self.holds(chain.colour, point))
    }

    /// Whether a point stays a real eye even if the opponent gets all its neutral diagonals.
    fn holds(&self, colour: Colour, point: Point) -> bool {
        let size = self.board.size();
        let is_lost = |&corner: &Point| {
            self.board.get(corner) != Some(colour) && !self.enclosed[colour].contains(corner)
        };
        let allowed = usize::from(size.diagonals(point).count() == 4);
        size.diagonals(point).filter(is_lost).count() <= allowed
    }

    /// Whether `chain` can join `anchor` even if the opponent moves first.
    fn are_linked(&self, anchor: &Chain, chain: &Chain) -> bool {
        if anchor.colour != chain.colour || !anchor.liberties.intersects(&chain.liberties) {
            return false;
        }
        let common = anchor.liberties & chain.liberties;
        let guarded = |point: Point| {
            let near = PointSet::from(point).grown();
            !near.intersects(&self.board.stones(!chain.colour))
                && (near & self.board.empty()).len() <= 2
        };
        common.len() >= 2 || chain.liberties.len() >= 2 && common.iter().any(guarded)
    }
}
