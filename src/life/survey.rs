//! The chains of a position, worked out once for all who look at it.

use arrayvec::ArrayVec;

use super::graph::{Graph, MOST_NODES};
use super::nodes::Nodes;
use super::position::Position;
use crate::go::{ByColour, Colour};

/// A chain that can be captured.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chain<N> {
    pub stones: N,
    pub border: N,
    pub liberties: N,
}

#[derive(Default)]
pub(super) struct Survey<N> {
    pub empty: N,
    pub chains: ByColour<ArrayVec<Chain<N>, MOST_NODES>>,
    /// The stones that can never be captured, whatever their owner adds to them.
    pub anchored: ByColour<N>,
    /// The other nodes on which a stone would be anchored.
    pub shore: ByColour<N>,
}

impl<N: Nodes> Survey<N> {
    pub fn take(&mut self, graph: &Graph<N>, position: &Position<N>) {
        self.empty = position.empty(graph);
        let beside_lasting_liberty = graph.around(self.empty & !graph.playable);
        for colour in Colour::BOTH {
            let (stones, anchors) =
                (position.stones[colour], graph.anchors[colour] | beside_lasting_liberty);
            let anchored = graph.flood(anchors, stones);
            self.anchored[colour] = anchored.nodes;
            self.shore[colour] = (anchors | anchored.border) & !anchored.nodes;
            self.chains[colour].clear();
            for part in graph.parts(!anchored.nodes, stones) {
                self.chains[colour].push(Chain {
                    stones: part.nodes,
                    border: part.border,
                    liberties: part.border & self.empty,
                });
            }
        }
    }
}
