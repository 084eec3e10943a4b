//! The ladder and the net.

use goseki_go::{Board, Chain, Point, PointSet};

use super::{Play, Theme, captures, played};

/// The stones must run so many steps, or it is just an atari that cannot be escaped.
const SHORTEST_LADDER: usize = 3;
/// No chase is followed through more positions.
const POSITIONS: usize = 400;

impl Play<'_> {
    pub(super) fn chase(&self) -> Option<Theme> {
        self.victims().find_map(|chain| {
            let is_touched = chain.stones.grown().contains(self.point);
            if is_touched && chain.liberties.len() == 1 {
                let run = Chase(POSITIONS).run(self.after, &chain)?;
                let (low, high) = run.bounds()?;
                let is_zigzag = low.x() != high.x() && low.y() != high.y();
                (run.len() >= SHORTEST_LADDER && is_zigzag).then_some(Theme::Ladder)
            } else {
                (!is_touched && self.is_net(&chain)).then_some(Theme::Net)
            }
        })
    }

    /// The move stands in front of two liberties of stones that could run before it, and now cannot.
    fn is_net(&self, chain: &Chain) -> bool {
        let is_shut = |board: &Board| Chase(POSITIONS).run(board, chain).is_some();
        (2..=3).contains(&chain.liberties.len())
            && (PointSet::from(self.point).grown() & chain.liberties).len() == 2
            && self.after.size().inner_points().contains(self.point)
            && is_shut(self.after)
            && !is_shut(self.before)
    }
}

/// Whether the chain on a point is captured by ataris alone, with its opponent to move.
pub(super) fn is_caught(board: &Board, stone: Point) -> bool {
    Chase(POSITIONS).catch(board, stone).is_some()
}

/// Reads a chain that is chased by ataris alone, in so many more positions.
struct Chase(usize);

impl Chase {
    /// With its owner to move, the points along which it runs furthest before it is captured. None if it gets away.
    fn run(&mut self, board: &Board, chain: &Chain) -> Option<PointSet> {
        let stone = chain.stones.first()?;
        let mut longest = PointSet::EMPTY;
        for point in (chain.liberties | captures(board, chain)).iter() {
            let Some((board, _)) = played(board, chain.colour, point) else { continue };
            self.0 = self.0.checked_sub(1)?;
            let run = self.catch(&board, stone)? | (chain.liberties & point.into());
            longest = if run.len() > longest.len() { run } else { longest };
        }
        Some(longest)
    }

    /// The same with the opponent to move, who takes the shortest way.
    fn catch(&mut self, board: &Board, stone: Point) -> Option<PointSet> {
        let chain = board.chain(stone).filter(|it| it.liberties.len() <= 2)?;
        if chain.liberties.len() == 1 {
            return Some(PointSet::EMPTY);
        }
        let ataris = chain.liberties.iter().filter_map(|it| played(board, !chain.colour, it));
        ataris
            .filter_map(|(board, _)| self.run(&board, &board.chain(stone)?))
            .min_by_key(PointSet::len)
    }
}
