//! From chances to episodes: one for each group or race.

use std::cmp::Reverse;

use goseki_go::{Colour, PointSet};

use super::hindsight::Hindsight;
use super::report::{Chance, Episode};

/// Two sets of stones are the same group if they share at least a third of the larger. For the same
/// reason, a proof about a third of a group is reported in place of a guess about all of it.
const PART: usize = 3;

pub(super) fn episodes(mut chances: Vec<Chance>, hindsight: &Hindsight) -> Vec<Episode> {
    let weight = |it: &Chance| it.stones.len() * if it.is_proved() { PART } else { 1 };
    chances.sort_by_key(|it| (it.move_number, Reverse(weight(it))));
    let mut stories: Vec<Vec<Chance>> = Vec::new();
    for chance in chances.chunk_by(|a, b| a.move_number == b.move_number).flat_map(distinct) {
        let goes_on = |story: &&mut Vec<Chance>| {
            story.last().is_some_and(|it| is_same_group(it, &chance, hindsight))
        };
        match stories.iter_mut().rev().find(goes_on) {
            Some(story) => story.push(chance),
            None => stories.push(vec![chance]),
        }
    }
    stories.into_iter().filter_map(|story| episode(story, hindsight)).collect()
}

/// The chances of one move, the weightiest first, with each stone in just one.
fn distinct(chances: &[Chance]) -> Vec<Chance> {
    let mut kept: Vec<Chance> = Vec::new();
    for chance in chances {
        if kept.iter().all(|it| !it.stones.intersects(&chance.stones)) {
            kept.push(chance.clone());
        }
    }
    kept
}

fn is_same_group(earlier: &Chance, later: &Chance, hindsight: &Hindsight) -> bool {
    let between = &hindsight.positions[earlier.move_number - 1..later.move_number];
    let stayed = between.iter().fold(earlier.stones, |stones, it| stones & it.board.occupied());
    earlier.move_number < later.move_number
        && PART * (stayed & later.stones).len() >= earlier.stones.len().max(later.stones.len())
}

fn episode(chances: Vec<Chance>, hindsight: &Hindsight) -> Option<Episode> {
    let last = chances.last()?;
    let (at, stones, points) = (last.move_number - 1, last.stones, last.points);
    let of = |side: Colour| -> PointSet { stones & hindsight.positions[at].board.stones(side) };
    let owner = Colour::BOTH.into_iter().find(|&side| of(side) == stones);
    let ending = hindsight.ending(at, &of(owner.unwrap_or(last.player)));
    Some(Episode { owner, stones, points, ending, chances })
}
