//! Stones that are dead for want of room, whoever is to move.
//!
//! The attacker can fill any point next to its safe stones at no risk, so only the other points
//! can ever be eyes. Suppose that the owner gets all the rest. A block of that rest which touches
//! one eye point alone can be captured there, so that point is false:
//!
//! ```text
//! O O O O O O O      a and b touch no O. The stone between b and the wall touches only b,
//! O X X X X O O      so b is false. That leaves a: one eye, and no room for a seki.
//! O X a X b X O
//! ```
//!
//! What is left is at most one eye if it is a point, two adjacent points, or a nakade with the
//! attacker on its vital point.

use arrayvec::ArrayVec;

use super::graph::{Graph, Part};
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

/// The attacker's stones that cannot be captured: anchored ones, and chains that have two ways to
/// join those, each way serving one chain only.
struct Fence<N> {
    stones: N,
    shore: N,
    /// Each such chain with its two ways, which join it to anchored stones or to earlier chains.
    links: ArrayVec<(N, N), 16>,
}

impl<N: Nodes> Fence<N> {
    fn new(graph: &Graph<N>, survey: &Survey<N>, attacker: Colour) -> Self {
        let mut fence = Self {
            stones: survey.anchored[attacker],
            shore: survey.shore[attacker],
            links: ArrayVec::new(),
        };
        let mut free = graph.playable;
        loop {
            let before = fence.stones;
            for chain in survey.chains[attacker].iter().filter(|chain| !chain.stones.meets(before))
            {
                let ways = chain.liberties & fence.shore & free;
                let pair = ways.lowest() | ways.without_first().lowest();
                if ways.without_first().any() && fence.links.try_push((chain.stones, pair)).is_ok()
                {
                    fence.stones |= chain.stones;
                    fence.shore |= chain.border;
                    free &= !pair;
                }
            }
            if fence.stones == before {
                return fence;
            }
        }
    }

    /// The nodes that keep these stones of the fence safe.
    fn zone(&self, graph: &Graph<N>, anchored: N, mut needed: N) -> N {
        let mut zone = N::NONE;
        for &(chain, pair) in self.links.iter().rev() {
            if chain.meets(needed) {
                zone |= chain | pair;
                needed |= graph.around(pair);
            }
        }
        zone | graph.flood(needed, anchored).nodes
    }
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
    let fence = Fence::new(graph, survey, !owner);
    let mut room = Room { dead_zone: None, reach: N::NONE, eye_space: N::NONE };
    let (mut dead, mut reasons, mut border) = (N::NONE, N::NONE, N::NONE);
    for region in graph.parts(stones, graph.all & !fence.stones) {
        let stones = stones & region.nodes;
        // The stones of a smaller chain count as room, since their capture would leave some.
        let chains = survey.chains[owner].iter().filter(|chain| chain.stones.meets(stones));
        let main = chains
            .max_by_key(|chain| chain.stones.count())
            .map(|chain| Part { nodes: chain.stones, border: chain.border });
        let main = main.unwrap_or(Part { nodes: N::NONE, border: N::NONE });
        let eyes = real_eye_space(
            graph,
            region.nodes,
            region.nodes & graph.playable & !fence.shore & !main.nodes,
        );
        room.reach |= region.nodes;
        room.eye_space |= eyes;
        if region.nodes.meets(survey.shore[owner] | survey.anchored[owner]) {
            continue;
        }
        let Some(vital) = one_eye(graph, eyes, position.stones[!owner], survey.empty) else {
            continue;
        };
        // The main chain's points are room too, unless its capture is the end or it falls last. A
        // piece outside the area would be a liberty for good.
        let falls_last = eyes.any() && (eyes & !vital.stone).within(main.border);
        let pieces = region.nodes & !graph.playable;
        let is_dead = if stones.within(main.nodes) {
            pieces.within(main.nodes)
        } else {
            let whole_room = || real_eye_space(graph, region.nodes, region.nodes & !fence.shore);
            !pieces.any()
                && (falls_last || one_eye(graph, whole_room(), N::NONE, N::NONE).is_some())
        };
        if is_dead {
            dead |= region.nodes;
            reasons |= vital.zone | main.nodes;
            border |= region.border;
        }
    }
    if if need == Need::Any { dead.meets(stones) } else { stones.within(dead) } {
        room.dead_zone = Some(
            reasons
                | fence.zone(graph, survey.anchored[!owner], border)
                | (survey.empty & !graph.playable),
        );
    }
    room
}

/// Takes the false points out of `eyes`, short of the last. Each joins the blocks round it, as
/// filling it would.
fn real_eye_space<N: Nodes>(graph: &Graph<N>, region: N, mut eyes: N) -> N {
    while eyes.without_first().any() {
        let blocks = graph.parts(region, region & !eyes).map(|block| block.border & eyes);
        let falls = blocks
            .filter(|touched| touched.is_single())
            .fold(N::NONE, |falls, touched| falls | touched);
        if !falls.any() {
            break;
        }
        eyes = if falls == eyes { eyes.lowest() } else { eyes & !falls };
    }
    eyes
}

/// Why a space is one eye at most.
struct Vital<N> {
    /// The attacker's stone on the vital point, if one is needed.
    stone: N,
    zone: N,
}

/// The nakade shapes are a stone with its neighbours, and perhaps one empty corner between two of
/// those that the owner does not hold:
///
/// ```text
/// . a d      X at a is answered at b, and the reverse. Whatever X then captures is a shape
/// . O b      of the same kind, and O plays on its vital point again.
///   .
/// ```
fn one_eye<N: Nodes>(graph: &Graph<N>, space: N, attackers: N, empty: N) -> Option<Vital<N>> {
    let beyond = |node: u8| space & !(graph.neighbours(node) | N::one(node));
    match space.count() {
        0 | 1 => Some(Vital { stone: N::NONE, zone: N::NONE }),
        2 => (!beyond(space.first()).any()).then_some(Vital { stone: N::NONE, zone: N::NONE }),
        3..=6 => (space & attackers).each().find_map(|node| {
            let (stone, corner) = (N::one(node), beyond(node));
            if !corner.any() {
                return Some(Vital { stone, zone: stone });
            }
            let sides = graph.neighbours(corner.first()) & space;
            let is_corner = corner.is_single()
                && corner.within(empty)
                && sides.count() == 2
                && sides.within(empty | attackers);
            is_corner.then_some(Vital { stone, zone: stone | corner | sides })
        }),
        _ => None,
    }
}
