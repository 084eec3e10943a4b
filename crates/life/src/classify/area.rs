//! From some stones to their frame: where their fight is played.
//!
//! Most diagrams have gaps in the wall. The gaps stay open, and so do the liberties of wall stones
//! that are short of them. The area only decides where a search starts, since it grows when it must.

use goseki_go::{Board, ByColour, Chain, Colour, Point, PointSet, hull};

use super::frame::{Frame, Need, Proposal};
use super::pure::is_pure;
use super::setting::Setting;
use super::walls::Walls;

/// How generous an area is.
#[derive(Clone, Copy, Debug)]
struct Width {
    /// The steps from the stones at stake to the rim, outside the hull of the wall.
    outside: usize,
    /// The same inside the hull.
    inside: usize,
    /// A chain with at most this many liberties may be chased, and gets room to run.
    chased: usize,
    /// Within this many steps of the stakes, a first-line point under the wall brings its
    /// neighbours on the edge into the area.
    crawl: usize,
    /// The same for a gap between two stones of the wall, on any line.
    gap: usize,
}

/// Stones this many steps from the stakes belong to the problem.
const NEIGHBOURHOOD: usize = 4;
/// An empty region smaller than this is a pocket, and not the open board.
const POCKET: usize = 7;

impl Width {
    /// The area that a diagram most likely means.
    fn usual(is_race: bool) -> Self {
        let (inside, crawl) = if is_race { (2, 0) } else { (4, 2) };
        Self { outside: 1, inside, chased: 2, crawl, gap: 0 }
    }

    /// One with room to close each gap from the outside.
    fn wide(is_race: bool) -> Self {
        Self { outside: 2, inside: Self::usual(is_race).inside + 1, chased: 3, crawl: 3, gap: 2 }
    }

    /// For a fight whose other areas are too large to search.
    const NARROW: Self = Self { outside: 1, inside: 1, chased: 0, crawl: 0, gap: 0 };
}

/// The two frames of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frames {
    pub for_proofs: Frame,
    /// It is the same one if the walls leave no gap.
    pub for_guesses: Frame,
}

impl Frames {
    /// The frames for some whole chains, with the position's safe chains for walls. Each colour's
    /// stones are one stake. `None` if the fight is too large to search.
    pub fn round(setting: &Setting, stones: PointSet, need: Need) -> Option<Self> {
        let mut proposal = proposal(&setting.board, stones, need);
        let bare = Frame::new(setting, &proposal)?;
        let is_race = proposal.stakes.len() > 1;
        [[Width::usual(is_race), Width::wide(is_race)], [Width::NARROW; 2]].into_iter().find_map(
            |widths| {
                let [usual, wide] = widths.map(|width| infer(&bare, width));
                // The attacker gets the wider area, since it needs room outside the stones to shut them in.
                let attacks = |side: Colour| stones.intersects(&setting.board.stones(!side));
                proposal.areas = ByColour::from_fn(|side| if attacks(side) { wide } else { usual });
                Some(Self::of(Frame::new(setting, &proposal)?, &usual))
            },
        )
    }

    /// The same in the user's area. It takes in every chain that has all its liberties there, and all
    /// other stones are walls.
    pub fn within(
        setting: &Setting,
        stones: PointSet,
        need: Need,
        points: &PointSet,
    ) -> Option<Self> {
        let board = &setting.board;
        let mut area = (*points & board.empty()) | stones | board.liberties(&stones);
        for chain in board.chains() {
            if chain.liberties.is_subset(&area) {
                area |= chain.stones;
            }
        }
        let (areas, walls) = (ByColour::from_fn(|_| area), Walls::Named(board.occupied() - area));
        let proposal = Proposal { areas, walls, is_fixed: true, ..proposal(board, stones, need) };
        Some(Self::of(Frame::new(setting, &proposal)?, &area))
    }

    fn of(frame: Frame, usual: &PointSet) -> Self {
        let has_rim = !frame.rim(&frame.area()).is_empty();
        Self {
            for_guesses: if has_rim { frame.likely_in(usual) } else { frame.clone() },
            for_proofs: frame,
        }
    }
}

fn proposal(board: &Board, stones: PointSet, need: Need) -> Proposal {
    let parts = Colour::BOTH.into_iter().map(|side| stones & board.stones(side));
    let chains: Vec<PointSet> = board.parts(stones).collect();
    let stakes =
        if is_pure(board, &chains) { chains } else { parts.filter(|it| !it.is_empty()).collect() };
    Proposal { stakes, is_named: true, need, ..Proposal::default() }
}

/// The area round a frame's stakes.
fn infer(frame: &Frame, width: Width) -> PointSet {
    let (board, targets) = (&frame.setting.board, frame.stones());
    let (size, empty) = (board.size(), board.empty());
    let weak_chains = |near: PointSet| -> Vec<Chain> {
        let weak = board.whole_chains(&near) - frame.walls_at(&near) - targets;
        board.chains().filter(|chain| chain.stones.intersects(&weak)).collect()
    };
    let enclosed = hull(size, &(targets.spread(NEIGHBOURHOOD, &size.points()) & board.occupied()));
    let mut seeds = targets;
    if let [stake] = frame.stakes() {
        let own = board.stones(frame.owner(stake));
        let kin = weak_chains(targets.spread(2, &(empty | own)) & own);
        let kin = PointSet::union(kin.iter().map(|it| it.stones));
        seeds |= targets.spread(2, &(empty | kin)).flood(&kin);
    }
    let near = seeds.spread(width.outside, &empty);
    let mut area = near.spread(width.inside - width.outside, &(empty & enclosed));
    let open = PointSet::union((empty - area).components().filter(|region| region.len() >= POCKET));
    for chain in weak_chains(area.grown() - seeds) {
        let is_chased =
            chain.liberties.len() <= width.chased && chain.stones.grown().intersects(&seeds);
        area |= chain.stones.spread(1 + usize::from(is_chased), &empty);
    }
    // A chain that only the wider area touches joins it if it can be captured at once.
    for Chain { stones, liberties, .. } in weak_chains(area.grown()) {
        if liberties.len() <= 1 || liberties.is_subset(&area) && liberties.len() <= 2 {
            area |= stones | liberties;
        }
    }
    let wall = board.occupied() - targets;
    // Otherwise a stone that captures under the wall would touch the rim and be in atari, which
    // would make a ko that the real board does not have.
    let first_line = empty - size.inner_points();
    area |=
        (seeds.spread(width.crawl, &empty) & area & first_line & wall.grown()).grown() & first_line;
    let is_gap =
        |&point: &Point| size.neighbours(point).filter(|&next| wall.contains(next)).count() > 1;
    let gaps: PointSet =
        (seeds.spread(width.gap, &empty) & area & empty).iter().filter(is_gap).collect();
    area |= gaps.grown() & empty;
    area | (area.grown() & empty).flood(&(empty - area - open))
}
