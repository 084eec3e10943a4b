//! Interchangeable liberties, which are searched as one move.
//!
//! ```text
//! O O O O O O      Each a touches the same two chains, and no empty point but another a. A stone
//! O a a a O O      on any of them takes one liberty from each chain and gains none, so they are
//! X X X X X X      one move, for as long as those chains stand.
//! ```
//!
//! Once a chain is captured it matters where its stones were. So the refutation of one such move
//! holds for the others only if it does not depend on any of those points after a capture.

use arrayvec::ArrayVec;
use goseki_go::Colour;

use super::zone::Zone;
use crate::search::rules::{Chains, Graph, Nodes, PASS, Position};

const MOST_CLASSES: usize = 4;

#[derive(Clone, Default)]
pub struct EquivalentMoves<N> {
    /// The classes of two or more equivalent moves. If there are more, their moves are searched one
    /// by one.
    classes: ArrayVec<N, MOST_CLASSES>,
    /// The moves that are not searched, because another move stands for their class.
    pub spare: N,
}

impl<N: Nodes> EquivalentMoves<N> {
    /// The classes among the `candidates`, which are legal moves on no point of a stake.
    #[inline]
    pub fn find(graph: &Graph<N>, chains: &Chains<N>, mover: Colour, mut candidates: N) -> Self {
        let sides = |colour: Colour| {
            let liberties = chains.mortal[colour].iter().map(|chain| chain.liberties);
            liberties.chain([chains.anchors[colour]])
        };
        // Keep the points that touch exactly one chain of each colour, counting the walls as one.
        for colour in Colour::BOTH {
            let mut touched = N::NONE;
            for side in sides(colour) {
                candidates &= !(touched & side);
                touched |= side;
            }
            candidates &= touched;
        }
        let mut found = Self::default();
        for ours in sides(mover).map(|side| side & candidates).filter(|it| it.has_several()) {
            for class in sides(!mover).map(|theirs| ours & theirs).filter(|it| it.has_several()) {
                let leaks = graph.around(graph.around(class) & chains.empty & !class);
                let class = class & !graph.flood(leaks, class).nodes;
                if class.has_several() && found.classes.try_push(class).is_ok() {
                    // Black fills a class from one end and White from the other, so that lines with
                    // the same number of moves by each side transpose.
                    let last = class.each().last().map_or(class, N::one);
                    found.spare |=
                        class & !if mover == Colour::Black { class.lowest() } else { last };
                }
            }
        }
        found
    }

    /// The moves that the move at this node stands for, itself among them.
    #[inline]
    pub fn of(&self, node: u8) -> N {
        let class = self.classes.iter().copied().find(|class| class.has(node));
        class.filter(|class| class.meets(self.spare)).unwrap_or(N::one(node))
    }

    /// Records the refutation of a move. If it holds for the whole class, returns the nodes that
    /// make the moves equivalent, for the zone. If not, the class's other moves must be searched
    /// too.
    pub fn refute(
        &mut self,
        graph: &Graph<N>,
        position: &Position<N>,
        node: u8,
        after: Zone<N>,
    ) -> N {
        if node == PASS {
            return N::NONE;
        }
        let class = self.of(node);
        if class.is_single() || class.meets(after.shaped()) {
            self.spare &= !class;
            return N::NONE;
        }
        let around = graph.around(class);
        class
            | graph.flood(around, position.stones.black).nodes
            | graph.flood(around, position.stones.white).nodes
    }
}
