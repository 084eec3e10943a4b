//! Where a problem is played, and what is taken to be alive round it.
//!
//! Most diagrams have gaps in the wall. The gaps stay open, and so do the liberties of wall stones
//! that are short of them. A little way beyond, the open board is given to whoever's wall is
//! nearest, as a diagram means it to be.

use super::hull::hull;
use super::stakes::Stakes;
use crate::go::{Board, ByColour, Chain, Colour, Point, PointSet, Size, pass_alive};

/// How generous an area is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Width {
    /// The steps from the stones at stake to the rim, outside the hull of the wall.
    pub outside: usize,
    /// The same inside the hull.
    pub inside: usize,
    /// A chain that reaches the open board is a wall if it has this many liberties.
    pub wall_liberties: usize,
    /// A chain that does not is a wall if it has more liberties than this outside the area.
    pub enclosed: usize,
    /// A chain with at most this many liberties may be chased, and gets room to run.
    pub chased: usize,
    /// A point under the wall on the first line keeps its outer liberty if it is within this many steps.
    pub crawl: usize,
    /// The same for a point between two stones of the wall, on any line.
    pub gap: usize,
}

/// Stones this many steps from the stakes belong to the problem.
const NEIGHBOURHOOD: usize = 4;
/// Stones cover the open board for this many steps, and two more along the edge.
const COVER: usize = 3;
/// A captured chain of this many stones leaves room for two eyes.
pub(super) const LARGE_CHAIN: usize = 7;
/// An empty region smaller than this is a pocket, and not the open board.
const POCKET: usize = 7;

pub(super) struct Staging {
    pub framed: Board,
    pub area: PointSet,
    pub walls: PointSet,
    pub rim: PointSet,
}

/// Whether a defender's chain stands outside the attacker's stones, so that joining it is life.
pub(super) fn is_friend(chain: &Chain, surrounded: &PointSet) -> bool {
    (chain.liberties - *surrounded).len() >= 3
}

/// The points within this many steps of `from`, through `through`.
fn spread(from: PointSet, steps: usize, through: &PointSet) -> PointSet {
    (0..steps).fold(from, |reached, _| reached | (reached.grown() & *through))
}

fn first_line(size: Size) -> PointSet {
    size.points().iter().filter(|&point| size.neighbours(point).count() < 4).collect()
}

pub(super) fn infer(board: &Board, stakes: &Stakes, width: Width) -> Staging {
    let (size, empty, targets) = (board.size(), board.empty(), stakes.stones());
    let chains: Vec<Chain> =
        board.chains().filter(|chain| !chain.stones.intersects(&targets)).collect();
    let local = spread(targets, NEIGHBOURHOOD, &size.points()) & board.occupied();
    let enclosed = hull(size, &local);
    let mut alive = (pass_alive(board, Colour::Black).stones
        | pass_alive(board, Colour::White).stones)
        - targets;
    let mut seeds = targets;
    if let Stakes::Group { defender, .. } = *stakes {
        let surrounded = hull(size, &(local & board.stones(!defender)));
        // A few liberties on the first two lines lead nowhere.
        let low = first_line(size).grown();
        let has_room = |chain: &Chain| {
            !chain.stones.is_subset(&low) || (chain.liberties - surrounded).len() >= 5
        };
        for chain in chains.iter().filter(|chain| {
            chain.colour == defender && is_friend(chain, &surrounded) && has_room(chain)
        }) {
            alive |= chain.stones;
        }
        let kin = board.stones(defender) - alive;
        seeds = spread(seeds, 2, &(empty | kin)).flood(&kin) | targets;
    }
    let near = spread(seeds, width.outside, &empty);
    let mut area = spread(near, width.inside.saturating_sub(width.outside), &(empty & enclosed));
    let open = PointSet::union((empty - area).components().filter(|region| region.len() >= POCKET));

    let is_wall = |chain: &Chain| {
        let is_out =
            chain.liberties.intersects(&open) && chain.liberties.len() >= width.wall_liberties;
        is_out || chain.stones.intersects(&alive) || (chain.liberties - area).len() > width.enclosed
    };
    let touched = area.grown();
    let weak: Vec<&Chain> = chains
        .iter()
        .filter(|chain| chain.stones.intersects(&touched) && !is_wall(chain))
        .collect();
    for chain in weak {
        let steps =
            if chain.liberties.len() <= width.chased && chain.stones.grown().intersects(&seeds) {
                2
            } else {
                1
            };
        area |= spread(chain.stones, steps, &empty);
    }
    // Beyond those, only a chain that can be taken at once is in play.
    let touched = area.grown();
    for chain in chains
        .iter()
        .filter(|chain| chain.stones.intersects(&touched) && !chain.stones.intersects(&alive))
    {
        if chain.liberties.len() <= 1
            || chain.liberties.is_subset(&area) && chain.liberties.len() <= 2
        {
            area |= chain.stones | chain.liberties;
        }
    }
    let wall = board.occupied() - targets;
    // Without this a stone that captures under the wall would stand in atari, a ko that is not there.
    let first_line = first_line(size) & empty;
    area |= (spread(seeds, width.crawl, &empty) & area & first_line & wall.grown()).grown()
        & first_line;
    let is_gap =
        |&point: &Point| size.neighbours(point).filter(|&next| wall.contains(next)).count() > 1;
    let gaps: PointSet =
        (spread(seeds, width.gap, &empty) & area & empty).iter().filter(is_gap).collect();
    area |= gaps.grown() & empty;
    area |= (area.grown() & empty).flood(&(empty - area - open));
    frame(board, stakes, area)
}

/// The user's area, with the stakes and every chain that has all its liberties there.
pub(super) fn given(board: &Board, stakes: &Stakes, points: &PointSet) -> Staging {
    let mut area = (*points & board.empty()) | stakes.stones() | board.liberties(&stakes.stones());
    for chain in board.chains() {
        if chain.liberties.is_subset(&area) {
            area |= chain.stones;
        }
    }
    frame(board, stakes, area)
}

pub(super) fn frame(board: &Board, stakes: &Stakes, mut area: PointSet) -> Staging {
    let border = (area.grown() & board.size().points()) - area;
    let walls = board.whole_chains(&border);
    let attacker = match *stakes {
        Stakes::Group { defender, .. } => !defender,
        Stakes::Race(_) => Colour::Black,
    };
    // The walls spread a step at a time, the attacker's first. Its weak stones follow, so that they
    // do not win ground from a wall of the defender's.
    let mut held = ByColour::from_fn(|colour| {
        if matches!(stakes, Stakes::Group { .. }) {
            board.stones(colour) & walls
        } else {
            board.stones(colour) - stakes.stones()
        }
    });
    for step in 0..2 * NEIGHBOURHOOD {
        if step == 2 {
            held[attacker] |= board.stones(attacker) - stakes.stones();
        }
        for colour in [attacker, !attacker] {
            let gained = (held[colour].grown() & board.empty()) - held[!colour];
            held[colour] |= gained;
        }
    }
    // Where no stone is near, the board stays open, and a chain that gets there has escaped.
    let others = board.occupied() - stakes.stones();
    let everywhere = board.size().points();
    let covered = spread(others, COVER, &everywhere)
        | (spread(others, COVER + 2, &everywhere) & first_line(board.size()));
    let rim = border & board.empty() & covered;
    let mut framed = board.clone();
    for point in rim.iter() {
        framed.set(point, Some(if held[!attacker].contains(point) { !attacker } else { attacker }));
    }
    if let Stakes::Race(_) = stakes {
        // Nobody plays on in the space of a large captured chain.
        for chain in board.chains().filter(|chain| {
            chain.stones.len() >= LARGE_CHAIN && chain.stones.intersects(&stakes.stones())
        }) {
            area -= chain.stones;
        }
    }
    Staging { framed, area, walls, rim }
}
