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

use super::links::Linked;
use crate::search::rules::{Chain, Graph, Nodes, Part};

/// What room some stones have.
#[derive(Clone, Copy, Default)]
pub struct Room<N> {
    /// The nodes that they could join.
    pub reach: N,
    /// The nodes of `reach` that could still be eyes.
    pub eye_space: N,
}

/// A part of the area that the attacker's linked stones enclose.
pub struct Enclosure<'a, N> {
    pub graph: &'a Graph<N>,
    pub attacker: &'a Linked<N>,
    pub region: Part<N>,
}

impl<N: Nodes> Enclosure<'_, N> {
    /// The points that could be eyes while the stones `kept` stand.
    #[inline]
    pub fn eye_space(&self, kept: N) -> N {
        let nodes = self.region.nodes;
        real_eye_space(self.graph, nodes, nodes & !self.attacker.border & !kept)
    }

    /// Whether the attacker can hold every point, whatever stands on them now.
    pub fn is_roomless(&self) -> bool {
        self.has_one_eye_at_most(N::NONE)
    }

    /// Whether the owner could make no two eyes, however often it played, while `kept` stands.
    pub fn has_one_eye_at_most(&self, kept: N) -> bool {
        one_eye(self.graph, self.eye_space(kept), N::NONE, N::NONE).is_some()
    }

    /// If `stones` can all be captured, the nodes inside the region that make it so. `main` is
    /// their longest chain, and `eyes` its eye space: the stones of a shorter chain count as room,
    /// since their capture would leave some. `inside` are the attacker's stones.
    #[inline]
    pub fn captures(&self, stones: N, main: &Chain<N>, eyes: N, inside: N, empty: N) -> Option<N> {
        let vital = one_eye(self.graph, eyes, inside, empty)?;
        // The main chain's points are room too, unless its capture is the end or it falls last.
        let falls_last = eyes.any() && (eyes & !vital.stone).within(main.border);
        (stones.within(main.stones) || falls_last || self.is_roomless())
            .then_some(vital.zone | main.stones)
    }
}

/// Takes the false points out of `eyes`, short of the last. Each joins the blocks round it, as
/// filling it would.
fn real_eye_space<N: Nodes>(graph: &Graph<N>, region: N, mut eyes: N) -> N {
    while eyes.has_several() {
        let touched = graph.parts(region, region & !eyes).map(|block| block.border & eyes);
        let falls = touched.filter(|it| it.is_single()).fold(N::NONE, N::bitor);
        if !falls.any() {
            break;
        }
        eyes = if falls == eyes { eyes.lowest() } else { eyes & !falls };
    }
    eyes
}

/// Why a space is one eye at most.
#[derive(Default)]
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
        0 | 1 => Some(Vital::default()),
        2 => (!beyond(space.first()).any()).then_some(Vital::default()),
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
