//! A position as the network sees it: in terms of attacker and defender.

use goseki_go::Colour;

use crate::search::pruning::Room;
use crate::search::rules::{Beyond, Chains, Effects, Graph, MOST_NODES, Nodes, Position};

/// What the question is about at present.
#[derive(Clone, Copy)]
pub struct Focus<N> {
    /// The side whose life is most in question, its stones there, and their room.
    pub defender: Colour,
    pub stones: N,
    pub room: Room<N>,
    /// The points of captured stakes that nobody holds yet.
    pub place: N,
    /// The stones of both sides that can join a wall whoever is to move.
    pub linked: N,
    /// A number below 48 for the kind of question.
    pub goal: u32,
}

pub struct View<'a, N> {
    pub graph: &'a Graph<N>,
    pub position: &'a Position<N>,
    pub chains: &'a Chains<N>,
    pub effects: &'a Effects<N>,
    pub focus: &'a Focus<N>,
}

/// What stands on a point: the edge; empty by the attacker's wall, or elsewhere, or in the eye
/// space with 1, 2 or more neighbours there; then for the defender and for the attacker, a lone
/// stone in atari, a chain of 1, 2 or more liberties, an anchored stone.
mod cell {
    pub const EDGE: u8 = 0;
    pub const BY_WALL: u8 = 1;
    pub const EMPTY: u8 = 2;
    pub const DEFENDER: u8 = 6;
    pub const ATTACKER: u8 = 11;
    pub const ANCHORED: u8 = 4;
}

impl<N: Nodes> View<'_, N> {
    /// The eye space, less the defender's stones.
    #[inline(always)]
    pub fn space(&self) -> N {
        self.focus.room.eye_space & !self.position.stones[self.focus.defender]
    }

    /// The [`cell`] of each node, and of each [`Beyond`].
    #[inline(always)]
    pub fn cells(&self) -> [u8; MOST_NODES] {
        let (Self { graph, chains, .. }, space, defender) =
            (self, self.space(), self.focus.defender);
        let mut cells: [u8; MOST_NODES] = [cell::EDGE; MOST_NODES];
        for (colour, wall) in
            [(Colour::Black, Beyond::BlackWall), (Colour::White, Beyond::WhiteWall)]
        {
            let base = if colour == defender { cell::DEFENDER } else { cell::ATTACKER };
            cells[wall as usize] = base + cell::ANCHORED;
            for node in chains.anchored[colour].each() {
                cells[usize::from(node)] = base + cell::ANCHORED;
            }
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
            } else if chains.anchors[!defender].has(node) {
                cell::BY_WALL
            } else {
                cell::EMPTY
            };
        }
        cells
    }
}
