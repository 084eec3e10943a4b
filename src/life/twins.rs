//! Interchangeable liberties, which keep large capturing races small.
//!
//! ```text
//! O O O O O O      Each a touches the same two chains, and no empty point but another a. A stone
//! O a a a O O      on any of them takes one liberty from each chain and gains none, so they are
//! X X X X X X      one move, for as long as those chains stand. If O is a wall, X only loses by it.
//! ```

use arrayvec::ArrayVec;

use super::graph::Graph;
use super::nodes::Nodes;
use super::survey::Survey;
use crate::go::Colour;

const MOST: usize = 6;

#[derive(Clone, Default)]
pub(super) struct Twins<N> {
    /// Sets of two or more moves that are one. Any beyond the capacity are simply searched apart.
    classes: ArrayVec<N, MOST>,
    /// The mover's own outside liberties, where a move is no better than a pass.
    pub wasted: N,
}

impl<N: Nodes> Twins<N> {
    /// `decisive` holds the stones whose capture ends the game, so that the shape they leave is no matter.
    pub fn find(graph: &Graph<N>, survey: &Survey<N>, mover: Colour, decisive: N) -> Self {
        let mut candidates = survey.empty & graph.playable;
        // For each colour, the points by its anchored stones, then those by each decisive chain.
        let [ours, theirs] = [mover, !mover].map(|colour| {
            let mut sides: ArrayVec<N, MOST> = [survey.shore[colour]].into_iter().collect();
            let mut touched = survey.shore[colour];
            for chain in &survey.chains[colour] {
                candidates &= !(touched & chain.liberties);
                touched |= chain.liberties;
                if chain.stones.meets(decisive) && !sides.is_full() {
                    sides.push(chain.liberties);
                }
            }
            sides
        });
        let mut twins = Self::default();
        for &our in &ours {
            for (place, &their) in theirs.iter().enumerate() {
                let class = our & their & candidates;
                let leaky = class
                    .each()
                    .filter(|&node| graph.neighbours(node).meets(survey.empty & !class));
                let class = class
                    & !graph
                        .flood(leaky.fold(N::NONE, |all, node| all | N::one(node)), class)
                        .nodes;
                if place == 0 {
                    twins.wasted |= class;
                } else if class.without_first().any() && !twins.classes.is_full() {
                    twins.classes.push(class);
                }
            }
        }
        twins
    }

    /// The moves that need no search. The sides fill a class from opposite ends, so that the same
    /// counts give the same position.
    pub fn spare(&self, mover: Colour) -> N {
        let kept = |class: N| {
            if mover == Colour::Black {
                class.lowest()
            } else {
                class.each().last().map_or(class, N::one)
            }
        };
        self.classes.iter().fold(self.wasted, |spare, &class| spare | class & !kept(class))
    }

    /// The moves that the move at this node stands for, if there are several.
    #[inline]
    pub fn of(&self, node: u8) -> N {
        self.classes.iter().copied().find(|class| class.has(node)).unwrap_or_default()
    }
}
