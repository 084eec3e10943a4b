//! Stones that cannot be captured if their owner answers: anchored ones, and chains that have two
//! ways to join those, each way serving one chain only.

use arrayvec::ArrayVec;
use goseki_go::Colour;

use crate::search::rules::{Chains, Graph, Nodes};

const MOST_LINKS: usize = 16;

pub struct Linked<N> {
    pub stones: N,
    /// The nodes next to those stones, where their owner can play at no risk.
    pub border: N,
    /// The empty nodes that are kept for connecting.
    pub ways: N,
    anchored: N,
    /// Each chain with its two ways, which join it to anchored stones or to earlier chains.
    links: ArrayVec<(N, N), MOST_LINKS>,
}

impl<N: Nodes> Linked<N> {
    /// Just the anchored stones.
    #[inline]
    pub fn anchored(chains: &Chains<N>, owner: Colour) -> Self {
        let (anchored, border) = (chains.anchored[owner], chains.anchors[owner]);
        Self { stones: anchored, border, ways: N::NONE, anchored, links: ArrayVec::new() }
    }

    #[inline]
    pub fn add_links(&mut self, chains: &Chains<N>, owner: Colour) {
        loop {
            let before = self.stones;
            for chain in chains.mortal[owner].iter().filter(|chain| !chain.stones.meets(before)) {
                let ways = chain.liberties & self.border & !self.ways;
                let pair = ways.lowest() | ways.without_first().lowest();
                if ways.has_several() && self.links.try_push((chain.stones, pair)).is_ok() {
                    self.stones |= chain.stones;
                    self.border |= chain.border;
                    self.ways |= pair;
                }
            }
            if self.stones == before {
                return;
            }
        }
    }

    /// Takes all the owner's chains for linked, which they are not: see `Statics::confinement`.
    pub fn assuming_all(chains: &Chains<N>, owner: Colour) -> Self {
        let mut all = Self::anchored(chains, owner);
        for chain in &chains.mortal[owner] {
            all.stones |= chain.stones;
            all.border |= chain.border;
        }
        all
    }

    /// The nodes that keep the linked stones among `needed` safe.
    pub fn zone(&self, graph: &Graph<N>, mut needed: N) -> N {
        let mut zone = N::NONE;
        for &(chain, pair) in self.links.iter().rev() {
            if chain.meets(needed) {
                zone |= chain | pair;
                needed |= graph.around(pair);
            }
        }
        zone | graph.flood(needed, self.anchored).nodes
    }
}
