//! Which stones a diagram is about.

use std::cmp::Reverse;

use super::hull::hull;
use super::options::{NoProblem, Options};
use crate::go::{Board, ByColour, Chain, Colour, PointSet, pass_alive};

/// The stones at stake, as whole chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stakes {
    /// The defender succeeds if some of these stones live.
    Group { defender: Colour, stones: PointSet },
    /// Each side tries to capture the other's stones and keep its own.
    Race(ByColour<PointSet>),
}

impl Stakes {
    fn of(board: &Board, points: &PointSet) -> Option<Self> {
        let stones = ByColour::from_fn(|colour| points.flood(&board.stones(colour)));
        match (stones.black.is_empty(), stones.white.is_empty()) {
            (true, true) => None,
            (false, false) => Some(Self::Race(stones)),
            (false, true) => Some(Self::Group { defender: Colour::Black, stones: stones.black }),
            (true, false) => Some(Self::Group { defender: Colour::White, stones: stones.white }),
        }
    }

    pub fn stones(&self) -> PointSet {
        match *self {
            Self::Group { stones, .. } => stones,
            Self::Race(stones) => stones.black | stones.white,
        }
    }
}

/// Whether a defender's chain stands outside the attacker's stones, so that joining it is life.
pub(crate) fn is_friend(chain: &Chain, surrounded: &PointSet) -> bool {
    (chain.liberties - *surrounded).len() >= 3
}

/// At most this many single chains are tried, after the whole groups.
const MOST_CHAINS: usize = 4;

/// What the diagram may be about, likeliest first.
pub(crate) fn candidates(board: &Board, options: &Options) -> Result<Vec<Stakes>, NoProblem> {
    if let Some(point) = (options.targets - board.occupied()).first() {
        return Err(NoProblem::NoStone(point));
    }
    if let Some(named) = Stakes::of(board, &options.targets) {
        return Ok(vec![named]);
    }
    let mut colours = Colour::BOTH;
    colours.sort_by_key(|&colour| (exposure(board, colour), board.stones(colour).len()));
    let inner = colours.map(|colour| surrounded(board, colour));
    let groups =
        inner.iter().map(|chains| PointSet::union(chains.iter().map(|chain| chain.stones)));
    let mut chains: Vec<&Chain> =
        inner.iter().flatten().filter(|chain| chain.stones.len() > 1).collect();
    chains.sort_by_key(|chain| Reverse(chain.stones.len()));
    let singles = chains.into_iter().take(MOST_CHAINS).map(|chain| chain.stones);
    let mut all: Vec<Stakes> = Vec::new();
    for stakes in [options.marked]
        .into_iter()
        .chain(groups)
        .chain(singles)
        .filter_map(|stones| Stakes::of(board, &stones))
    {
        if !all.contains(&stakes) {
            all.push(stakes);
        }
    }
    if all.is_empty() { Err(NoProblem::NoTarget) } else { Ok(all) }
}

/// How many of a colour's stones face the open board: the attacker's do, the defender's do not.
fn exposure(board: &Board, colour: Colour) -> usize {
    let stones = board.occupied();
    let outside = board.size().points() - hull(board.size(), &stones);
    let seen = (outside.grown() & board.empty()).grown() | outside.grown();
    (seen & board.stones(colour)).len()
}

/// The chains of a colour that lie within the other's stones and may die.
fn surrounded(board: &Board, colour: Colour) -> Vec<Chain> {
    let within = hull(board.size(), &board.stones(!colour));
    let alive = pass_alive(board, colour).stones;
    let is_inner = |chain: &Chain| {
        chain.stones.intersects(&within)
            && !chain.stones.intersects(&alive)
            && !is_friend(chain, &within)
    };
    board.chains().filter(|chain| chain.colour == colour && is_inner(chain)).collect()
}
