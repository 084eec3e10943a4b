//! What each move would do at once, worked out for all moves together from the chains.

use std::ops::Index;

use super::chains::Chains;
use super::graph::Graph;
use super::nodes::{MOST_NODES, Nodes};
use super::position::Position;

#[derive(Clone, Copy, Default)]
pub struct Effect<N> {
    pub captured: N,
    /// The mover's mortal stones that the move joins, their liberties before it, and how many
    /// chains they form.
    pub joined: N,
    pub liberties: N,
    pub joined_chains: u8,
    /// The enemy's mortal stones that it touches.
    pub touched: N,
    /// If the enemy played here instead: how many chains it would join, their liberties, and the
    /// mover's stones that it would capture.
    pub touched_chains: u8,
    pub enemy_liberties: N,
    pub in_atari: N,
}

/// Indexed by an empty node.
pub struct Effects<N>([Effect<N>; MOST_NODES]);

impl<N: Nodes> Effects<N> {
    pub fn new() -> Self {
        Self([Effect::default(); MOST_NODES])
    }

    /// Works out the effects, and returns the moves that are not suicide.
    #[inline(always)]
    pub fn find(&mut self, graph: &Graph<N>, position: &Position<N>, chains: &Chains<N>) -> N {
        let (mover, empty) = (position.to_play, chains.empty);
        let mut legal = chains.anchors[mover];
        for node in empty.each() {
            self.0[usize::from(node)] = Effect::default();
            legal |= graph.neighbours(node);
        }
        for chain in &chains.mortal[mover] {
            if chain.liberties.is_single() {
                self.0[usize::from(chain.liberties.first())].in_atari |= chain.stones;
            } else {
                legal |= chain.liberties;
            }
            for node in chain.liberties.each() {
                let effect = &mut self.0[usize::from(node)];
                effect.joined |= chain.stones;
                effect.joined_chains += 1;
                effect.liberties |= chain.liberties;
            }
        }
        for chain in &chains.mortal[!mover] {
            if chain.liberties.is_single() {
                self.0[usize::from(chain.liberties.first())].captured |= chain.stones;
                legal |= chain.liberties;
            }
            for node in chain.liberties.each() {
                let effect = &mut self.0[usize::from(node)];
                effect.touched |= chain.stones;
                effect.touched_chains += 1;
                effect.enemy_liberties |= chain.liberties;
            }
        }
        legal & empty
    }
}

impl<N> Index<u8> for Effects<N> {
    type Output = Effect<N>;

    #[inline]
    fn index(&self, node: u8) -> &Effect<N> {
        &self.0[usize::from(node)]
    }
}
