//! A position as the guides of the search see it: in terms of attacker and defender.

use crate::go::Colour;
use crate::life::pruning::Room;
use crate::life::rules::{Beyond, Chains, Effects, Graph, Nodes, Position};

pub struct View<'a, N> {
    pub graph: &'a Graph<N>,
    pub position: &'a Position<N>,
    pub chains: &'a Chains<N>,
    pub effects: &'a Effects<N>,
    pub room: &'a Room<N>,
    pub presser: Colour,
    /// The owner of the stones at stake.
    pub defender: Colour,
    /// The stones at stake.
    pub stakes: N,
}

/// What stands on a point: the edge; empty by the attacker's wall, or elsewhere, or in the eye
/// space with 1, 2 or more neighbours there; then for the defender and for the attacker, a lone
/// stone in atari, a chain of 1, 2 or more liberties, an anchored stone.
pub mod cell {
    pub const EDGE: u8 = 0;
    pub const SHORE: u8 = 1;
    pub const EMPTY: u8 = 2;
    pub const DEFENDER: u8 = 6;
    pub const ATTACKER: u8 = 11;
    pub const ANCHORED: u8 = 4;
    /// The same without liberties or the shape of the eye space.
    pub const COARSE: [u8; 16] = [0, 1, 2, 2, 2, 2, 6, 6, 6, 6, 6, 11, 11, 11, 11, 15];
}

/// Small counts packed into one word, each capped at its limit.
#[inline(always)]
pub fn pack<const K: usize>(counts: [(u32, u32); K]) -> u32 {
    counts.iter().fold(0, |word, &(count, most)| word * (most + 1) + count.min(most))
}

impl<N: Nodes> View<'_, N> {
    /// Three bits, from the lowest: the defender is to move; it is a race; the question is of
    /// independent life.
    #[inline(always)]
    pub fn goal(&self) -> u32 {
        let is_race = self.stakes.meets(self.position.stones[!self.defender]);
        u32::from(self.position.to_play == self.defender)
            + 2 * u32::from(is_race)
            + 4 * u32::from(self.presser == self.defender)
    }

    /// The eye space, less the defender's stones.
    #[inline(always)]
    pub fn space(&self) -> N {
        self.room.eye_space & !self.position.stones[self.defender]
    }

    /// The [`cell`] of each node, and of each [`Beyond`].
    #[inline(always)]
    pub fn cells(&self) -> [u8; 256] {
        let (Self { graph, chains, defender, .. }, space) = (self, self.space());
        let mut cells: [u8; 256] = [cell::EDGE; 256];
        for (colour, wall) in
            [(Colour::Black, Beyond::BlackWall), (Colour::White, Beyond::WhiteWall)]
        {
            let base = if colour == *defender { cell::DEFENDER } else { cell::ATTACKER };
            cells[wall as usize] = base + cell::ANCHORED;
            chains.anchored[colour]
                .each()
                .for_each(|node| cells[usize::from(node)] = base + cell::ANCHORED);
            for chain in &chains.mortal[colour] {
                let liberties = chain.liberties.count();
                let is_lone_in_atari = liberties == 1 && chain.stones.is_single();
                let state = if is_lone_in_atari { 0 } else { liberties.min(3) as u8 };
                chain.stones.each().for_each(|node| cells[usize::from(node)] = base + state);
            }
        }
        for node in chains.empty.each() {
            cells[usize::from(node)] = if space.has(node) {
                cell::EMPTY + (graph.neighbours(node) & space).count().clamp(1, 3) as u8
            } else if chains.anchors[!*defender].has(node) {
                cell::SHORE
            } else {
                cell::EMPTY
            };
        }
        cells
    }

    /// For each node, 1 if it is next to the last move, and 2 if diagonally so.
    #[inline(always)]
    pub fn nearness(&self) -> [u8; 256] {
        let mut nearness: [u8; 256] = [0; 256];
        let ring = self.graph.rings.get(usize::from(self.position.last));
        for (at, &next) in ring.into_iter().flatten().enumerate() {
            nearness[usize::from(next)] = 1 + at as u8 % 2;
        }
        nearness
    }

    /// The liberties of a stone played on an empty node, up to 4; 5 if it is anchored.
    #[inline(always)]
    pub fn liberties_after(&self, node: u8) -> u32 {
        if self.chains.anchors[self.position.to_play].has(node) {
            return 5;
        }
        let (around, effect) = (self.graph.neighbours(node), &self.effects[node]);
        let kept = (effect.liberties | around & self.chains.empty) & !N::one(node);
        (kept | around & effect.captured).count().min(4)
    }
}
