//! Finds the *slips*: the moves after which the ownership network sees stones pass from the mover to the
//! opponent. It often sees that only once the opponent has shown how, so the moves that follow count too.

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour, PointSet};
use goseki_life::nodes_of_network;
use goseki_ownership::Margins;

use crate::fight::History;
use crate::problem::sketch::swinging_groups;
use crate::walk::{Step, Walk, fight_for};

/// How many moves later the stones are looked at again, and how far a drop by then is believed. After an
/// even number the same side is to move, so that the drop is not just the worth of the move.
const HORIZONS: [(usize, f32); 3] = [(1, 0.6), (2, 1.0), (4, 0.6)];
/// Fewer stones are not followed.
const FEWEST_STONES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Slip {
    pub step: Step,
    /// The stones that seem to change hands, and the chain among them whose fate stands for that of all.
    pub stones: PointSet,
    pub stake: PointSet,
    /// By how much, from 0 to 1.
    pub drop: f32,
}

/// The slips of the moves that are `wanted`, and the number of positions that the budget let it see.
/// Where a side leaves a group alone again and again, only the last time is one.
pub(super) fn slips(
    walk: &Walk,
    wanted: impl Fn(&Step) -> bool,
    threads: usize,
    budget: &mut Budget,
) -> (Vec<Slip>, usize) {
    let pass = nodes_of_network(&walk.positions[0].board).max(1);
    let mut seen = Vec::from_iter(
        walk.settings
            .iter()
            .take((budget.left() / pass).try_into().unwrap_or(usize::MAX))
            .map(|it| (it, false)),
    );
    budget.each(&mut seen, threads, |(setting, is_seen), budget| {
        if !budget.is_spent() {
            budget.spend(pass);
            setting.ownership();
            *is_seen = true;
        }
    });
    let seen = seen.iter().take_while(|it| it.1).count();
    let mut slips: Vec<Slip> = Vec::new();
    for step in (0..seen.saturating_sub(1)).rev().filter_map(|at| walk.step(at)).filter(wanted) {
        for slip in of_step(walk, step, seen - 1) {
            match slips.iter_mut().rev().find(|later| slip.is_repeated_by(later, walk)) {
                Some(later) if later.worth() < slip.worth() => {
                    *later = Slip { step: later.step, ..slip }
                }
                Some(_) => {}
                None => slips.push(slip),
            }
        }
    }
    (slips, seen)
}

/// The losses that the history of the game's sekis and races proves. The network misjudges a seki, and no
/// stone need change hands in one.
pub(super) fn in_sekis_and_races(history: &History<'_>) -> impl Iterator<Item = Slip> {
    let slip = |(step, stones): (Step, PointSet)| {
        let board = &history.walk.positions[step.at].board;
        let stake = board.parts(board.whole_chains(&stones)).max_by_key(PointSet::len)?;
        (stake.len() >= FEWEST_STONES).then_some(Slip { step, stones: stake, stake, drop: 1.0 })
    };
    history.losses().filter_map(slip)
}

/// The slips of one move, as the positions up to `last` show them.
pub(super) fn of_step(walk: &Walk, step: Step, last: usize) -> Vec<Slip> {
    let slips = |(moves, weight)| between(walk, step, last.min(step.at + moves), weight);
    HORIZONS.into_iter().flat_map(slips).collect()
}

/// What slips from a move's player by a `later` position, with the drop believed by this `weight`.
pub(super) fn between(walk: &Walk, step: Step, later: usize, weight: f32) -> Vec<Slip> {
    let Step { at, player, .. } = step;
    let swing =
        |stones: &PointSet| walk.margin(at, player, stones) - walk.margin(later, player, stones);
    let groups = Colour::BOTH
        .into_iter()
        .flat_map(|it| swinging_groups(&walk.positions[at].board, it, swing));
    let slip = |(stake, stones)| Slip { step, stones, stake, drop: weight * swing(&stones) / 2.0 };
    groups.filter(|it| it.1.len() >= FEWEST_STONES).map(slip).collect()
}

/// Puts first those that are most worth reading.
pub(super) fn sort(slips: &mut [Slip]) {
    slips.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
}

impl Slip {
    /// How much it is worth reading, before any of that.
    pub fn worth(&self) -> f32 {
        self.drop * self.weight()
    }

    /// How much a player would want to hear of it, if it is real.
    pub fn weight(&self) -> f32 {
        (self.stones.len() as f32).sqrt()
    }

    fn is_repeated_by(&self, later: &Self, walk: &Walk) -> bool {
        (self.stake, self.step.player) == (later.stake, later.step.player)
            && (self.step == later.step
                || walk.stay(
                    &fight_for(&walk.positions[self.step.at].board, &self.stones),
                    self.step.at,
                    later.step.at + 1,
                ))
    }
}

/// The number of groups that slip, or whose fate seems to turn on the move in one of the first positions.
pub(super) fn count_groups(walk: &Walk, slips: &[Slip], positions: usize) -> usize {
    let mut stones: ByColour<PointSet> = ByColour::default();
    for slip in slips {
        stones[walk.settings[slip.step.at].owner(&slip.stake)] |= slip.stones;
    }
    for setting in &walk.settings[..positions] {
        for side in Colour::BOTH {
            let swing = |stones: &PointSet| {
                let [first, second] =
                    [side, !side].map(|it| setting.ownership().mean(side, it, stones));
                first - second
            };
            let groups = swinging_groups(&setting.board, side, swing).map(|it| it.1);
            stones[side] |= PointSet::union(groups.filter(|it| it.len() >= FEWEST_STONES));
        }
    }
    let all = walk.positions[0].board.size().points();
    Colour::BOTH.iter().map(|&it| stones[it].spread(1, &all).components().count()).sum()
}
