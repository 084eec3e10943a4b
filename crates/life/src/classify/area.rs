//! Where a problem is played, and which stones round it look alive.
//!
//! Most diagrams have gaps in the wall. The gaps stay open, and so do the liberties of wall stones
//! that are short of them.

use goseki_go::{Board, Chain, Colour, Point, PointSet, Size, hull, pass_alive};

/// How generous an area is.
#[derive(Clone, Copy, Debug)]
pub struct Width {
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
    /// Within this many steps of the stakes, a first-line point under the wall brings its
    /// neighbours on the edge into the area.
    pub crawl: usize,
    /// The same for a gap between two stones of the wall, on any line.
    pub gap: usize,
}

/// Stones this many steps from the stakes belong to the problem.
const NEIGHBOURHOOD: usize = 4;
/// An empty region smaller than this is a pocket, and not the open board.
const POCKET: usize = 7;

impl Width {
    /// The area that a diagram most likely means.
    pub fn usual(is_race: bool) -> Self {
        let (inside, crawl) = if is_race { (2, 0) } else { (4, 2) };
        Self { outside: 1, inside, wall_liberties: 4, enclosed: 3, chased: 2, crawl, gap: 0 }
    }

    /// One with room to close each gap from the outside.
    pub fn wide(is_race: bool) -> Self {
        let usual = Self::usual(is_race);
        Self { outside: 2, inside: usual.inside + 1, chased: 3, crawl: 3, gap: 2, ..usual }
    }

    /// For a fight whose usual area is too large to search.
    pub fn narrow(is_race: bool) -> Self {
        let usual = Self::usual(is_race);
        Self { inside: usual.inside - 1, wall_liberties: 3, chased: 0, crawl: 0, ..usual }
    }
}

/// The points of play, and the stones that look alive.
pub struct Area {
    pub points: PointSet,
    pub walls: PointSet,
}

fn first_line(size: Size) -> PointSet {
    size.points() - size.inner_points()
}

/// Whether a defender's chain stands outside the attacker's stones, so that joining it is life.
pub fn is_friend(chain: &Chain, surrounded: &PointSet) -> bool {
    (chain.liberties - *surrounded).len() >= 3
}

/// The area round the stones at stake. In a capturing race there is no `defender`.
pub fn infer(board: &Board, targets: PointSet, defender: Option<Colour>, width: Width) -> Area {
    let (size, empty) = (board.size(), board.empty());
    let chains: Vec<Chain> =
        board.chains().filter(|chain| !chain.stones.intersects(&targets)).collect();
    let local = targets.spread(NEIGHBOURHOOD, &size.points()) & board.occupied();
    let enclosed = hull(size, &local);
    let mut alive = (pass_alive(board, Colour::Black).stones
        | pass_alive(board, Colour::White).stones)
        - targets;
    let mut seeds = targets;
    if let Some(defender) = defender {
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
        seeds = seeds.spread(2, &(empty | kin)).flood(&kin) | targets;
    }
    let near = seeds.spread(width.outside, &empty);
    let mut area = near.spread(width.inside.saturating_sub(width.outside), &(empty & enclosed));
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
        area |= chain.stones.spread(steps, &empty);
    }
    // A chain that only the wider area touches joins it if it can be captured at once.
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
    // Otherwise a stone that captures under the wall would touch the rim and be in atari, which
    // would make a ko that the real board does not have.
    let first_line = first_line(size) & empty;
    area |=
        (seeds.spread(width.crawl, &empty) & area & first_line & wall.grown()).grown() & first_line;
    let is_gap =
        |&point: &Point| size.neighbours(point).filter(|&next| wall.contains(next)).count() > 1;
    let gaps: PointSet =
        (seeds.spread(width.gap, &empty) & area & empty).iter().filter(is_gap).collect();
    area |= gaps.grown() & empty;
    area |= (area.grown() & empty).flood(&(empty - area - open));
    let walls = PointSet::union(chains.iter().map(|chain| chain.stones)) - area;
    Area { points: area, walls }
}

/// The user's area, with the stakes and every chain that has all its liberties there.
pub fn given(board: &Board, targets: PointSet, points: &PointSet) -> Area {
    let mut area = (*points & board.empty()) | targets | board.liberties(&targets);
    for chain in board.chains() {
        if chain.liberties.is_subset(&area) {
            area |= chain.stones;
        }
    }
    Area { points: area, walls: board.occupied() - area }
}
