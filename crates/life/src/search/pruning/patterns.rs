//! A table of proofs, looked up by their relevance zones. A proof holds in every position that has
//! the same stones in its zone, which happens far more often than a transposition:
//!
//! ```text
//! O O O O O .      O O O O O O      X lives by a. The proof depends only on the long chain
//! X X X X O .      X X X X O .      and the three points inside it, so the proof of the
//! . a . X O .      . a . X O X      first position also decides the second.
//! ```

use goseki_dfpn::Solved;
use goseki_go::ByColour;

use super::zone::Zone;
use crate::search::rules::{Graph, MOST_NODES, Nodes, PASS, Position};

const MOST_BLOCKS: usize = 16;
const WORDS: usize = 4;
const PER_BLOCK: usize = 64 * WORDS;

/// One bit for each proof of a block.
type Bits = [u64; WORDS];

struct Pattern<N> {
    solved: Solved<u8, Zone<N>>,
    marked: N,
    threats: ByColour<u8>,
}

/// A batch of proofs that are matched together. For each node and each state of it (empty, Black,
/// White), `clashes` has the bits of the proofs that this state rules out.
struct Block<N> {
    clashes: Vec<[Bits; 3]>,
    patterns: Vec<Pattern<N>>,
}

/// The latest proofs, for each side to move.
#[derive(Default)]
pub struct Patterns<N> {
    blocks: ByColour<Vec<Block<N>>>,
}

#[inline]
fn state<N: Nodes>(position: &Position<N>, node: u8) -> usize {
    usize::from(position.stones.black.has(node)) + 2 * usize::from(position.stones.white.has(node))
}

impl<N: Nodes> Patterns<N> {
    pub fn insert(
        &mut self,
        graph: &Graph<N>,
        position: &Position<N>,
        mut solved: Solved<u8, Zone<N>>,
    ) {
        if position.ko != PASS || position.waiter.is_some() || graph.all.within(solved.zone.nodes) {
            return;
        }
        // A winning move outside the zone may be occupied in a matching position. The proof does
        // not use it, so a pass wins as well.
        solved.by =
            solved.by.map(|by| if by != PASS && solved.zone.nodes.has(by) { by } else { PASS });
        let blocks = &mut self.blocks[position.to_play];
        if blocks.last().is_none_or(|block| block.patterns.len() == PER_BLOCK) {
            if blocks.len() == MOST_BLOCKS {
                blocks.remove(0);
            }
            let clashes = vec![[[0; WORDS]; 3]; graph.all.count() as usize];
            blocks.push(Block { clashes, patterns: Vec::new() });
        }
        let Some(block) = blocks.last_mut() else { return };
        let slot = block.patterns.len();
        block.patterns.push(Pattern { solved, marked: position.marked, threats: position.threats });
        for node in (graph.all & solved.zone.nodes).each() {
            for other in (0..3).filter(|&other| other != state(position, node)) {
                block.clashes[usize::from(node)][other][slot / 64] |= 1 << (slot % 64);
            }
        }
        let winner = if solved.won { position.to_play } else { !position.to_play };
        for node in (solved.zone.eyes & !solved.zone.nodes).each() {
            block.clashes[usize::from(node)][1 + winner as usize][slot / 64] |= 1 << (slot % 64);
        }
    }

    pub fn find(&self, graph: &Graph<N>, position: &Position<N>) -> Option<Solved<u8, Zone<N>>> {
        let blocks = &self.blocks[position.to_play];
        if blocks.is_empty() {
            return None;
        }
        // Test the unmarked stones and the empty points first. They vary most, and so rule out a
        // whole block soonest.
        let (mut order, mut count) = ([(0_u8, 0_u8); MOST_NODES], 0);
        let (stones, empty) =
            (position.stones.black | position.stones.white, position.empty(graph));
        let (unmarked, marked) = (stones & !position.marked, stones & position.marked);
        for node in unmarked.each().chain(empty.each()).chain(marked.each()) {
            order[count] = (node, state(position, node) as u8);
            count += 1;
        }
        blocks.iter().rev().find_map(|block| {
            let mut out: Bits = [0; WORDS];
            for chunk in order[..count].chunks(8) {
                for &(node, state) in chunk {
                    let clashes = &block.clashes[usize::from(node)][usize::from(state)];
                    out.iter_mut().zip(clashes).for_each(|(out, clash)| *out |= clash);
                }
                if out == [u64::MAX; WORDS] {
                    return None;
                }
            }
            let slots = out
                .into_iter()
                .enumerate()
                .flat_map(|(word, out)| (!out).each().map(move |bit| 64 * word + usize::from(bit)));
            slots
                .map_while(|slot| block.patterns.get(slot))
                .find(|pattern| pattern.holds_in(position))
                .map(|pattern| pattern.solved)
        })
    }
}

impl<N: Nodes> Pattern<N> {
    /// Checks what the stones in the zone do not show: the marked stones, the ko ban and the
    /// threats.
    fn holds_in(&self, position: &Position<N>) -> bool {
        let Solved { won, zone: Zone { nodes: zone, .. }, .. } = self.solved;
        let winner = if won { position.to_play } else { !position.to_play };
        let has_the_threats = position.threats[winner] >= self.threats[winner]
            && position.threats[!winner] <= self.threats[!winner];
        let is_banned = won && position.ko != PASS && zone.has(position.ko);
        self.marked == position.marked
            && !is_banned
            && (!zone.meets(N::KO) || has_the_threats && position.waiter.is_none())
    }
}
