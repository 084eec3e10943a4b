//! Interchangeable liberties, which keep large capturing races small.
//!
//! ```text
//! O O O O O O      Each a touches the same two chains, and no empty point but another a. A stone
//! O a a a O O      on any of them takes one liberty from each chain and gains none, so they are
//! X X X X X X      one move, for as long as those chains stand.
//! ```

use arrayvec::ArrayVec;

use super::graph::Graph;
use super::nodes::Nodes;
use super::survey::Survey;
use crate::go::Colour;

/// Sets of two or more interchangeable moves. Any beyond the capacity are simply searched apart.
pub(super) type Twins<N> = ArrayVec<N, 8>;

/// `decisive` holds the stones whose capture ends the game, so that the shape they leave is no matter.
pub(super) fn twins<N: Nodes>(graph: &Graph<N>, survey: &Survey<N>, decisive: N) -> Twins<N> {
    let (mut candidates, mut sides) =
        (survey.empty & graph.playable, [Twins::<N>::new(), Twins::new()]);
    for (colour, sides) in Colour::BOTH.into_iter().zip(&mut sides) {
        // Points that touch exactly one chain of the colour, all anchored stones counting as one.
        let (mut once, mut twice) = (survey.shore[colour], N::NONE);
        sides.push(survey.shore[colour]);
        for chain in &survey.chains[colour] {
            twice |= once & chain.liberties;
            once |= chain.liberties;
            if chain.stones.meets(decisive) && !sides.is_full() {
                sides.push(chain.liberties);
            }
        }
        candidates &= !twice;
    }
    let mut twins = Twins::new();
    for &black in &sides[0] {
        for &white in &sides[1] {
            let class = black & white & candidates;
            if class.without_first().any() {
                let class = class & !graph.flood(graph.around(survey.empty & !class), class).nodes;
                if class.without_first().any() && !twins.is_full() {
                    twins.push(class);
                }
            }
        }
    }
    twins
}
