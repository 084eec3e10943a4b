//! Who owns the points that hold no living stone.

use super::eyes::Regions;
use super::judge::Judgement;
use super::protect::Defence;
use crate::Budget;
use crate::go::{Board, ByColour, Colour, PointSet};

pub(super) struct Ground {
    /// The points that each side's living stones enclose.
    pub enclosed: ByColour<PointSet>,
    /// Of those, the ones of groups without two eyes.
    pub seki_eyes: ByColour<PointSet>,
    /// Of the rest, the ones that must be filled.
    pub must_fill: ByColour<PointSet>,
    /// The neutral regions in which a side can still make territory.
    pub open: Vec<PointSet>,
    /// The points of those that the playouts give to a side.
    pub expected: ByColour<PointSet>,
    /// The other neutral points, but for the liberties of a seki.
    pub dame: PointSet,
}

/// The share of playouts from which an open point is expected to be a side's.
const LIKELY: f32 = 0.7;
/// A neutral region with this many expected points is more than dame.
const OPEN_POINTS: usize = 3;

pub(super) fn ground(board: &Board, judgement: &Judgement) -> Ground {
    let regions = Regions::new(board, &judgement.dead);
    let (mut seki_eyes, mut must_fill) = <(ByColour<PointSet>, ByColour<PointSet>)>::default();
    let seki = judgement.seki();
    let mut shared_life = seki;
    for colour in Colour::BOTH {
        let (living, enclosed) = (regions.living[colour], regions.enclosed[colour]);
        let eyes = regions.eyes(colour, &living);
        let mut eyeless = (seki & living).flood(&(living | enclosed));
        let mut suspects = (judgement.suspects & living) - eyeless;
        while let Some(stone) = suspects.first() {
            let group = eyes.group(&stone.into());
            suspects -= group;
            if !eyes.has_two(&group) {
                eyeless |= group;
            }
        }
        shared_life |= eyeless;
        seki_eyes[colour] = eyeless & enclosed;
        must_fill[colour] = eyes.must_fill() - eyeless;
    }

    let beside = ByColour::from_fn(|colour| regions.living[colour].grown());
    let mut expected: ByColour<PointSet> = ByColour::from_fn(|colour| {
        let quiet = (regions.neutral - beside[!colour]).iter();
        quiet.filter(|&point| judgement.survey.share(colour, point) >= LIKELY).collect()
    });
    let stands_alone = ByColour::from_fn(|colour| (regions.living[colour] - shared_life).grown());
    let is_open = |region: &PointSet| {
        region.intersects(&(stands_alone.black | stands_alone.white)) || seki.is_empty()
    };
    let has_room = |region: &PointSet| {
        (*region & (expected.black | expected.white)).len() >= OPEN_POINTS
            || (*region - beside.black - beside.white).len() >= OPEN_POINTS
            || region.intersects(&judgement.dead)
    };
    let open: Vec<_> = regions.neutral.components().filter(is_open).filter(has_room).collect();
    let all_open = open.iter().fold(PointSet::EMPTY, |all, &region| all | region);
    expected = ByColour::from_fn(|colour| expected[colour] & all_open);

    let in_seki = ByColour::from_fn(|colour| (shared_life & regions.living[colour]).grown());
    let shared = (in_seki.black & in_seki.white).flood(&(regions.neutral - all_open));
    let dame = regions.neutral - expected.black - expected.white - shared;
    Ground { enclosed: regions.enclosed, seki_eyes, must_fill, open, expected, dame }
}

impl Ground {
    /// Adds the protective moves to the points that must be filled.
    pub fn protect(&mut self, board: &Board, judgement: &Judgement, budget: &mut Budget) {
        let open = self.open.iter().fold(PointSet::EMPTY, |all, &region| all | region);
        for colour in Colour::BOTH {
            let stones = board.stones(colour)
                - judgement.dead
                - judgement.seki()
                - judgement.survey.pass_alive;
            let territory = self.enclosed[colour] - self.seki_eyes[colour];
            let filled = (self.dame - open) | self.must_fill[colour];
            self.must_fill[colour] |=
                Defence::new(board, colour, stones, territory, &filled).moves(budget);
        }
    }
}
