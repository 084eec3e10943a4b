//! Stones that are dead for want of room, however many moves their owner is given.
//!
//! The attacker can fill any point next to its anchored stones at no risk, so only the other points
//! can ever be eyes. Suppose that the owner gets all the rest. A block of that rest which touches
//! one eye point alone can be captured there, so that point is false:
//!
//! ```text
//! O O O O O O      a and b touch no O. The stone between b and the wall touches only b,
//! O X X X O O      so b is false. That leaves a: one eye, and no stone for a seki.
//! O X a X b X O
//! ```
//!
//! What is left is at most one eye if it is a point, two adjacent points, or an attacker's stone
//! and its neighbours (a nakade).

use super::graph::Graph;
use super::nodes::Nodes;
use super::position::Position;
use super::question::Need;
use super::survey::Survey;
use crate::go::Colour;

/// What room some stones have.
pub(super) struct Room<N> {
    /// If the stones are dead, the nodes that make them so.
    pub dead_zone: Option<N>,
    /// The nodes that they could join.
    pub reach: N,
    /// The nodes of `reach` that could still be eyes.
    pub eye_space: N,
}

/// The room of `stones`, which are dead if any or all of them are.
pub(super) fn room<N: Nodes>(
    graph: &Graph<N>,
    position: &Position<N>,
    survey: &Survey<N>,
    owner: Colour,
    stones: N,
    need: Need,
) -> Room<N> {
    let mut room = Room { dead_zone: None, reach: N::NONE, eye_space: N::NONE };
    let (mut dead, mut reasons) = (N::NONE, N::NONE);
    for region in graph.parts(stones, graph.all & !survey.anchored[!owner]) {
        room.reach |= region.nodes;
        let inside = region.nodes & !survey.shore[!owner] & graph.playable;
        let eyes = real_eye_space(graph, region.nodes, inside);
        room.eye_space |= eyes;
        if region.nodes.meets(survey.shore[owner] | survey.anchored[owner]) {
            continue;
        }
        let Some(nakade) = one_eye(graph, eyes, position.stones[!owner]) else { continue };
        // A captured piece outside the area is a liberty for good, so it must fall with the stones.
        let mut pieces = region.nodes & !graph.playable;
        if pieces.any() {
            let chain = graph.flood((stones & region.nodes).lowest(), position.stones[owner]).nodes;
            if !(pieces | (stones & region.nodes)).within(chain) {
                continue;
            }
            pieces = chain;
        }
        dead |= region.nodes;
        reasons |= nakade | pieces | region.border;
    }
    if if need == Need::Any { dead.meets(stones) } else { stones.within(dead) } {
        let anchored = graph.flood(reasons, survey.anchored[!owner]);
        room.dead_zone = Some(reasons | anchored.nodes | (survey.empty & !graph.playable));
    }
    room
}

/// Takes the false points out of `eyes`. Each joins the blocks round it, as filling it would.
fn real_eye_space<N: Nodes>(graph: &Graph<N>, region: N, mut eyes: N) -> N {
    loop {
        let mut falls = N::NONE;
        for block in graph.parts(region, region & !eyes) {
            let touched = block.border & eyes;
            if touched.is_single() {
                falls |= touched;
            }
        }
        if !falls.any() {
            return eyes;
        }
        eyes &= !falls;
    }
}

/// If the space is worth one eye at most, the attacker's stone that this depends on, if any.
fn one_eye<N: Nodes>(graph: &Graph<N>, space: N, attackers: N) -> Option<N> {
    let is_centre = |&node: &u8| space.within(graph.neighbours(node) | N::one(node));
    match space.count() {
        0 | 1 => Some(N::NONE),
        2 => is_centre(&space.first()).then_some(N::NONE),
        3..=5 => (space & attackers).each().find(is_centre).map(N::one),
        _ => None,
    }
}
