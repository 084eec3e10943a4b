//! From chances to episodes: one for each group or race.

use std::cmp::Reverse;

use goseki_go::{Colour, Move, PointSet};

use super::report::{Chance, Ending, Episode};
use crate::walk::Walk;

/// Two sets of stones are the same group if they share at least a third of the larger. For the same
/// reason, a proof about a third of a group is reported in place of a guess about all of it.
const PART: usize = 3;
/// At the end of the record, stones look dead if their owner's margin is below this.
const DEAD: f32 = -0.3;

pub(super) fn episodes(mut chances: Vec<Chance>, walk: &Walk) -> Vec<Episode> {
    let weight = |it: &Chance| it.stones.len() * if it.is_proved() { PART } else { 1 };
    chances.sort_by_key(|it| Reverse((it.move_number, weight(it))));
    // Each story is begun with its last chance, and every other is held against that one.
    let mut stories: Vec<Vec<Chance>> = Vec::new();
    for chance in chances.chunk_by(|a, b| a.move_number == b.move_number).flat_map(distinct) {
        let is_its = |story: &&mut Vec<Chance>| {
            story.last().is_some_and(|it| is_same_group(&chance, it, walk))
        };
        match stories.iter_mut().rev().find(is_its) {
            Some(story) => story.insert(0, chance),
            None => stories.push(vec![chance]),
        }
    }
    stories.into_iter().filter_map(|story| episode(story, walk)).collect()
}

/// The chances of one move, the weightiest first, with each stone and each better move in just one.
fn distinct(chances: &[Chance]) -> Vec<Chance> {
    let mut kept: Vec<Chance> = Vec::new();
    for chance in chances {
        if kept.iter().all(|it| {
            !it.stones.intersects(&chance.stones)
                && (it.better != chance.better || it.better == Move::Pass)
        }) {
            kept.push(chance.clone());
        }
    }
    kept
}

fn is_same_group(earlier: &Chance, later: &Chance, walk: &Walk) -> bool {
    let between = &walk.positions[earlier.move_number - 1..later.move_number];
    let stayed = between.iter().fold(earlier.stones, |stones, it| stones & it.board.occupied());
    // A chain may race with one neighbour and later with another, which are two stories.
    let is_about_one =
        (stayed & earlier.targets).intersects(&later.stones) || stayed.intersects(&later.targets);
    earlier.move_number < later.move_number
        && is_about_one
        && PART * (stayed & later.stones).len() >= earlier.stones.len().max(later.stones.len())
}

fn episode(chances: Vec<Chance>, walk: &Walk) -> Option<Episode> {
    let last = chances.last()?;
    let (at, stones, points) = (last.move_number - 1, last.stones, last.points);
    let of = |side: Colour| -> PointSet { stones & walk.positions[at].board.stones(side) };
    let owner = Colour::BOTH.into_iter().find(|&side| of(side) == stones);
    let ending = ending(walk, at, &of(owner.unwrap_or(last.player)));
    Some(Episode { owner, stones, points, ending, chances })
}

/// What became of most of these stones of a position.
fn ending(walk: &Walk, at: usize, stones: &PointSet) -> Ending {
    let mut left = *stones;
    for pair in walk.positions[at..].windows(2) {
        left -= pair[0].board.changed(&pair[1].board);
        if 2 * left.len() < stones.len() {
            return Ending::Captured(pair[1].move_number);
        }
    }
    let owner = walk.settings[at].owner(stones);
    if walk.margin(walk.positions.len() - 1, owner, stones) < DEAD {
        Ending::Dead
    } else {
        Ending::Standing
    }
}
