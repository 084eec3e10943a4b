//! Which stones change hands with a stake, and what that is worth. Both are the ownership network's guess.

use goseki_go::{Board, PointSet};

/// Other stones and points share the stake's fate if they swing this far, from 0 to 2.
const SHARED: f32 = 0.8;
/// Points are the stones' own within this many steps.
const NEAR: usize = 2;
/// The enemy's stones are in a race if they are at least this many, and within a factor of two of the
/// owner's. Fewer are lost in passing, and more are held by cutting stones.
const RACERS: usize = 4;

pub(super) struct Swing {
    /// The stake, the chains that live and die with it, and those that race with it.
    pub stones: PointSet,
    /// How many points near them change hands with them.
    pub room: usize,
}

impl Swing {
    pub fn of(board: &Board, stake: &PointSet, swing: impl Fn(&PointSet) -> f32) -> Self {
        let moved = PointSet::union(board.parts(board.occupied()).filter(|it| swing(it) >= SHARED))
            | *stake;
        let friends = stake.first().and_then(|it| board.get(it)).map(|it| board.stones(it));
        let kin = moved & friends.unwrap_or_default();
        let own = stake.flood(&kin.spread(1, &(board.empty() | moved))) & kin;
        let theirs = stake.grown().flood(&(moved - kin));
        let is_race = (RACERS.max(own.len() / 2)..=2 * own.len()).contains(&theirs.len());
        let stones = if is_race { own | theirs } else { own };
        let room = (stones.spread(NEAR, &board.empty()) - stones)
            .iter()
            .filter(|&it| swing(&it.into()) >= SHARED);
        Self { stones, room: room.count() }
    }
}
