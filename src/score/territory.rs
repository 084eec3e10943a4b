//! Who owns the points that hold no living stone.

use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, PointSet};

use super::eyes::{Eyes, Regions};
use super::likeliest::is_wild;
use super::protect::Defence;
use super::stones::StoneStatus;

#[derive(Default)]
pub(super) struct Ground {
    /// The points that each side's living stones enclose.
    pub enclosed: ByColour<PointSet>,
    /// Of those, the ones of groups without two eyes.
    pub seki_eyes: ByColour<PointSet>,
    /// Of the rest, the ones that must be filled.
    pub must_fill: ByColour<PointSet>,
    /// The number of groups that live with two eyes.
    pub living_groups: ByColour<usize>,
    /// The regions in which territory can still be made or broken.
    pub open: Vec<PointSet>,
    /// The points of those that the playouts give to a side, unless the game is over.
    pub expected: ByColour<PointSet>,
    /// The other neutral points, but for the liberties of a seki.
    pub dame: PointSet,
}

/// The share of playouts from which an open point is expected to be a side's.
const LIKELY: f32 = 0.7;
/// Further from a side's stones, that share is only the chance of the playouts.
const REACH: usize = 6;
/// A neutral region with this many expected points is more than dame.
const OPEN_POINTS: usize = 3;

/// With `is_over`, the players have ended the game, so a region counts only if it is enclosed.
pub(super) fn ground(board: &Board, statuses: &StoneStatus, is_over: bool) -> Ground {
    let mut regions = Regions::new(board, &statuses.dead);
    let wilderness = statuses.guess.wilderness(board);
    let far = wilderness.flood(&(regions.enclosed.black | regions.enclosed.white)).components();
    let mut open: Vec<PointSet> = far.filter(|region| is_wild(region, &wilderness)).collect();
    let wild = PointSet::union(open.iter().copied());
    if !is_over {
        regions.reopen(&wild);
    }

    let mut ground = Ground { enclosed: regions.enclosed, ..Ground::default() };
    let mut eyeless: ByColour<PointSet> = ByColour::default();
    for colour in Colour::BOTH {
        let eyes = regions.eyes(colour, &regions.living[colour]);
        eyeless[colour] = without_two_eyes(&regions, &eyes, colour, statuses);
        ground.seki_eyes[colour] = eyeless[colour] & regions.enclosed[colour];
        ground.must_fill[colour] = eyes.must_fill() - eyeless[colour];
        ground.living_groups[colour] =
            eyes.count_groups(regions.enclosed[colour] - eyeless[colour]);
    }

    let beside = ByColour::from_fn(|colour| regions.living[colour].grown());
    let likely: ByColour<PointSet> = ByColour::from_fn(|colour| {
        let near = regions.living[colour].spread(REACH, &board.size().points());
        let quiet = ((regions.neutral & near) - beside[!colour]).iter();
        quiet.filter(|&point| statuses.guess.share(colour, point) >= LIKELY).collect()
    });
    let is_open = |region: &PointSet| {
        let is_inside_seki = region.grown().intersects(&statuses.seki())
            && (region.grown() & board.occupied()).is_subset(&(statuses.seki() | statuses.dead));
        let has_room = (*region & (likely.black | likely.white)).len() >= OPEN_POINTS
            || (*region - beside.black - beside.white).len() >= OPEN_POINTS;
        !is_inside_seki && (has_room || region.intersects(&statuses.dead))
    };
    open.extend((regions.neutral - wild).components().filter(is_open));
    let all_open = PointSet::union(open.iter().copied());
    if !is_over {
        ground.expected = ByColour::from_fn(|colour| likely[colour] & all_open);
    }

    let between = eyeless.black.grown() & eyeless.white.grown();
    let shared = between.flood(&(regions.neutral - all_open));
    ground.dame = regions.neutral - ground.expected.black - ground.expected.white - shared;
    Ground { open, ..ground }
}

/// The stones and enclosed points of one side's groups that are in seki or have too few eyes.
fn without_two_eyes(
    regions: &Regions,
    eyes: &Eyes<'_>,
    colour: Colour,
    statuses: &StoneStatus,
) -> PointSet {
    let living = regions.living[colour];
    let mut eyeless = statuses.seki().flood(&(living | regions.enclosed[colour]));
    let mut suspects = (statuses.suspects & living) - eyeless;
    while let Some(stone) = suspects.first() {
        let group = eyes.group(&stone.into());
        suspects -= group;
        if !eyes.has_two(&group) {
            eyeless |= group;
        }
    }
    eyeless
}

impl Ground {
    /// Adds the protective moves to the points that must be filled.
    pub fn protect(&mut self, board: &Board, statuses: &StoneStatus, budget: &mut Budget) {
        let open = PointSet::union(self.open.iter().copied());
        for colour in Colour::BOTH {
            let stones =
                board.stones(colour) - statuses.dead - statuses.seki() - statuses.guess.pass_alive;
            let territory = self.enclosed[colour] - self.seki_eyes[colour];
            let filled = (self.dame - open) | self.must_fill[colour];
            let (mut board, territory) = (board.clone(), territory - filled);
            board.set_all(&filled, Some(colour));
            self.must_fill[colour] |= Defence { board, colour, stones, territory }.moves(budget);
        }
    }
}
