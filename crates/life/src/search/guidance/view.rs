//! A position as the network sees it: in terms of attacker and defender.

use goseki_go::Colour;

use crate::search::pruning::Room;
use crate::search::rules::{Beyond, Chains, Effects, Graph, MOST_NODES, Nodes, Position};

/// The stones that the fight is about in this position.
#[derive(Clone, Copy)]
pub struct Focus<N> {
    /// The side whose life is most in question, its stones there, and their room.
    pub defender: Colour,
    pub stones: N,
    pub room: Room<N>,
    /// The points of captured stakes that nobody holds yet.
    pub vacated: N,
    /// The stones of both sides that can join a wall whoever is to move.
    pub linked: N,
    /// The nodes where a move may bear on an open stake.
    pub near: N,
    /// The aim, who presses, and whether stones are traded, packed into a number below 48.
    pub goal: u32,
}

pub struct View<'a, N> {
    pub graph: &'a Graph<N>,
    pub position: &'a Position<N>,
    pub chains: &'a Chains<N>,
    pub effects: &'a Effects<N>,
    pub focus: &'a Focus<N>,
    /// A hash of the points of the stakes.
    pub fight: u32,
}

/// The 16 kinds of cell that describe a point's surroundings. 0 is off the board. 1 is an empty
/// point by the attacker's wall, and 2 any other outside the eye space. 3 to 5 are in the eye
/// space, with up to one, two, or more neighbours there. Five kinds follow for the defender and
/// five for the attacker: a lone stone in atari, a chain with one, two or more liberties, and an
/// anchored stone.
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
        for colour in Colour::BOTH {
            let base = if colour == defender { cell::DEFENDER } else { cell::ATTACKER };
            cells[Beyond::wall(colour) as usize] = base + cell::ANCHORED;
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
