//! The likeliest status of the stones that no search could settle.
//!
//! Players stop when the board makes sense: each living group has two eyes, and few points belong
//! to nobody. So the votes of the playouts are weighed together with how finished the board looks
//! under each choice of dead stones.

use super::eyes::Regions;
use super::reading::Doubts;
use crate::go::{Board, Colour, PointSet};
use crate::status::{Fate, Survey};

/// Every choice is tried among this many groups of one place; the clearer ones go by their votes.
const MOST_GROUPS: usize = 5;
/// Chains that share a liberty, with shares this close, stand or fall together.
const SAME_FATE: f32 = 0.1;

// Costs, as natural logarithms of odds.
const NEUTRAL_POINT: f32 = 0.5;
const LIFE_WITHOUT_EYES: f32 = 3.0;
const DEAD_BESIDE_DEAD: f32 = 3.0;
/// A choice that wins by less is in doubt.
const CLEAR_LEAD: f32 = 2.0;

struct Candidate {
    colour: Colour,
    stones: PointSet,
    fate: Fate,
}

impl Candidate {
    /// The cost of calling the group dead, less that of calling it alive, by the votes alone.
    fn odds_of_life(&self) -> f32 {
        ((self.fate.lives + 0.05) / (self.fate.dies + 0.05)).ln()
    }
}

/// The dead stones, and those whose status stays in doubt.
pub(super) fn dead_stones(board: &Board, survey: &Survey, doubts: &Doubts) -> (PointSet, PointSet) {
    let mut dead = (survey.dead - doubts.seki - doubts.alive) | doubts.dead;
    let mut unsure = PointSet::EMPTY;
    let undecided = doubts.stones - doubts.alive - doubts.dead;
    let unsafe_points = board.size().points() - survey.alive;
    for place in undecided.flood(&unsafe_points).components() {
        let mut groups = candidates(board, survey, &(place & undecided));
        groups.sort_by(|one, other| {
            let doubt =
                |group: &Candidate| group.odds_of_life().abs() / (group.stones.len() as f32).sqrt();
            doubt(one).total_cmp(&doubt(other))
        });
        for group in groups.drain(MOST_GROUPS.min(groups.len())..) {
            unsure |= group.stones;
            if group.odds_of_life() < 0.0 {
                dead |= group.stones;
            }
        }
        let chosen = |choice: usize| {
            let picked = groups.iter().enumerate().filter(|(index, _)| choice >> index & 1 == 1);
            picked.fold(dead, |all, (_, group)| all | group.stones)
        };
        let costs: Vec<f32> = (0..1 << groups.len())
            .map(|choice| cost(board, survey, &place, &groups, &chosen(choice)))
            .collect();
        let best = (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
        let rivals = (0..costs.len()).filter(|&choice| costs[choice] < costs[best] + CLEAR_LEAD);
        unsure |= chosen(rivals.fold(0, |differ, rival| differ | rival ^ best)) - dead;
        dead = chosen(best);
    }
    (dead, unsure)
}

fn candidates(board: &Board, survey: &Survey, stones: &PointSet) -> Vec<Candidate> {
    let mut groups: Vec<Candidate> = Vec::new();
    for colour in Colour::BOTH {
        for mut stones in (*stones & board.stones(colour)).components() {
            let (lives, near) =
                (survey.fate(colour, &stones).lives, board.liberties(&stones).grown());
            let is_tied = |other: &mut Candidate| {
                other.colour == colour
                    && other.stones.intersects(&near)
                    && (other.fate.lives - lives).abs() <= SAME_FATE
            };
            groups.extract_if(.., is_tied).for_each(|other| stones |= other.stones);
            groups.push(Candidate { colour, stones, fate: survey.fate(colour, &stones) });
        }
    }
    groups
}

fn cost(
    board: &Board,
    survey: &Survey,
    place: &PointSet,
    groups: &[Candidate],
    dead: &PointSet,
) -> f32 {
    let regions = Regions::new(board, dead);
    let mut cost = NEUTRAL_POINT * (regions.neutral & *place).len() as f32;
    for group in groups {
        if group.stones.intersects(dead) {
            cost += group.odds_of_life();
            if group.stones.grown().intersects(&(*dead & board.stones(!group.colour))) {
                cost += DEAD_BESIDE_DEAD;
            }
        } else {
            let eyes = regions.eyes(group.colour, &group.stones);
            let whole = eyes.group(&group.stones);
            if !whole.intersects(&survey.alive) && !eyes.has_two(&whole) {
                cost += LIFE_WITHOUT_EYES * (1.0 - 2.0 * group.fate.seki).max(0.0);
            }
        }
    }
    cost
}
