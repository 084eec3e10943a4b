//! Stones that cannot be captured even if their owner passes for ever: anchored ones, and Benson's
//! pass-alive ones.

use arrayvec::ArrayVec;

use super::graph::{Graph, MOST_NODES, Part};
use super::nodes::Nodes;
use super::position::Position;
use super::question::Need;
use super::survey::Survey;
use crate::go::Colour;

/// If any or all of `stones` are safe, the nodes that make them so.
pub(super) fn safe_zone<N: Nodes>(
    graph: &Graph<N>,
    position: &Position<N>,
    survey: &Survey<N>,
    owner: Colour,
    stones: N,
    need: Need,
) -> Option<N> {
    let chosen = |safe: N| match need {
        Need::Any => safe.meets(stones).then(|| (stones & safe).lowest()),
        Need::All => stones.within(safe).then_some(stones),
    };
    let (own, anchored) = (position.stones[owner], survey.anchored[owner]);
    let mut eyes: ArrayVec<Part<N>, MOST_NODES> = ArrayVec::new();
    let mut wanted = match chosen(anchored) {
        Some(wanted) => wanted,
        None => chosen(pass_alive(graph, position, survey, owner, &mut eyes))?,
    };
    let mut zone = N::NONE;
    while wanted.any() {
        let chain = graph.flood(wanted.lowest(), own);
        zone |= chain.nodes | (chain.border & survey.empty & !graph.playable);
        if !chain.nodes.meets(anchored) {
            for eye in eyes.iter().filter(|eye| is_vital(eye, chain.border, survey.empty)).take(2) {
                zone |= eye.nodes;
                wanted |= eye.border;
            }
        }
        wanted &= !zone;
    }
    Some(zone)
}

fn is_vital<N: Nodes>(region: &Part<N>, chain_border: N, empty: N) -> bool {
    region.nodes.meets(chain_border) && (region.nodes & empty).within(chain_border)
}

/// The safe stones. `eyes` is left with the regions that they enclose.
fn pass_alive<N: Nodes>(
    graph: &Graph<N>,
    position: &Position<N>,
    survey: &Survey<N>,
    owner: Colour,
    eyes: &mut ArrayVec<Part<N>, MOST_NODES>,
) -> N {
    let (chains, anchored) = (&survey.chains[owner], survey.anchored[owner]);
    let others = graph.all & !position.stones[owner];
    let liberties = chains.iter().fold(N::NONE, |all, chain| all | chain.liberties);
    // An enemy stone that is anchored needs no liberty, so it can fill the whole region.
    let spoilt = survey.shore[!owner] | survey.anchored[!owner] | (survey.empty & !liberties);
    if (liberties & !spoilt).count() < 2 {
        return anchored;
    }
    let enclosed = others & !graph.flood(spoilt, others).nodes;
    eyes.extend(graph.parts(liberties, enclosed));
    while eyes.len() >= 2 {
        let has_two_eyes = |border: N| {
            eyes.iter().filter(|eye| is_vital(eye, border, survey.empty)).nth(1).is_some()
        };
        let alive = chains
            .iter()
            .filter(|chain| has_two_eyes(chain.border))
            .fold(anchored, |alive, chain| alive | chain.stones);
        let before = eyes.len();
        eyes.retain(|eye| eye.border.within(alive));
        if eyes.len() == before {
            return alive;
        }
    }
    anchored
}
