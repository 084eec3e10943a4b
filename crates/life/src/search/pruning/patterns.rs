//! A table of proofs, looked up by their relevance zones. A proof holds in every position that has
//! the same stones in its zone, which happens far more often than a transposition:
//!
//! ```text
//! O O O O O .      O O O O O O      X lives by a. The proof depends only on the long chain
//! X X X X O .      X X X X O .      and the three points inside it, so the proof of the
//! . a . X O .      . a . X O X      first position also decides the second.
//! ```

use std::cmp::Reverse;

use goseki_dfpn::Solved;
use goseki_go::{ByColour, Colour};

use super::zone::Zone;
use crate::search::rules::{Graph, MOST_NODES, Nodes, PASS, Position};

const MOST_BLOCKS: usize = 32;
/// A proof that has been of use is worth so many times as much as one that has not.
const USED: u32 = 8;
const WORDS: usize = 4;
const PER_BLOCK: usize = 64 * WORDS;

/// One bit for each proof of a block.
type Bits = [u64; WORDS];

struct Pattern<N> {
    solved: Solved<u8, Zone<N>>,
    stones: ByColour<N>,
    marked: N,
    threats: ByColour<u8>,
    /// The nodes that the proof took.
    work: u32,
    /// A measure of those that it has saved of late, or is likely to.
    worth: u32,
}

/// A batch of proofs that are matched together. For each node and each state of it (empty, Black,
/// White), `clashes` has the bits of the proofs that this state rules out.
struct Block<N> {
    clashes: Vec<[Bits; 3]>,
    patterns: Vec<Pattern<N>>,
}

/// The latest proofs and the most useful, for each side to move.
#[derive(Default)]
pub struct Patterns<N> {
    blocks: ByColour<Vec<Block<N>>>,
}

#[inline]
fn state<N: Nodes>(stones: &ByColour<N>, node: u8) -> usize {
    usize::from(stones.black.has(node)) + 2 * usize::from(stones.white.has(node))
}

impl<N: Nodes> Patterns<N> {
    pub fn insert(
        &mut self,
        graph: &Graph<N>,
        position: &Position<N>,
        mut solved: Solved<u8, Zone<N>>,
        work: u32,
    ) {
        if position.ko != PASS || position.waiter.is_some() || graph.all.within(solved.zone.nodes) {
            return;
        }
        // A winning move outside the zone may be occupied in a matching position. The proof does
        // not use it, so a pass wins as well.
        solved.by =
            solved.by.map(|by| if by != PASS && solved.zone.nodes.has(by) { by } else { PASS });
        let Position { stones, marked, threats, to_play, .. } = *position;
        self.add(graph, to_play, Pattern { solved, stones, marked, threats, work, worth: work });
    }

    /// When the table is full, the oldest block makes room, and the better half of it starts the newest.
    fn add(&mut self, graph: &Graph<N>, to_play: Colour, pattern: Pattern<N>) {
        let blocks = &mut self.blocks[to_play];
        if blocks.last().is_none_or(|block| block.patterns.len() == PER_BLOCK) {
            let is_full = blocks.len() == MOST_BLOCKS;
            let mut oldest = if is_full { blocks.remove(0).patterns } else { Vec::new() };
            let clashes = vec![[[0; WORDS]; 3]; graph.all.count() as usize];
            blocks.push(Block { clashes, patterns: Vec::new() });
            oldest.sort_by_key(|it| Reverse(it.worth));
            for kept in oldest.into_iter().take(PER_BLOCK / 2) {
                self.add(graph, to_play, Pattern { worth: kept.worth / 2, ..kept });
            }
        }
        let Some(block) = self.blocks[to_play].last_mut() else { return };
        let (slot, Solved { won, zone, .. }) = (block.patterns.len(), pattern.solved);
        for node in (graph.all & zone.nodes).each() {
            for other in (0..3).filter(|&other| other != state(&pattern.stones, node)) {
                block.clashes[usize::from(node)][other][slot / 64] |= 1 << (slot % 64);
            }
        }
        let winner = if won { to_play } else { !to_play };
        for node in (zone.eyes & !zone.nodes).each() {
            block.clashes[usize::from(node)][1 + winner as usize][slot / 64] |= 1 << (slot % 64);
        }
        block.patterns.push(pattern);
    }

    pub fn find(
        &mut self,
        graph: &Graph<N>,
        position: &Position<N>,
    ) -> Option<Solved<u8, Zone<N>>> {
        let blocks = &mut self.blocks[position.to_play];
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
            order[count] = (node, state(&position.stones, node) as u8);
            count += 1;
        }
        blocks.iter_mut().rev().find_map(|block| {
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
            let mut filled = slots.take_while(|&slot| slot < block.patterns.len());
            let slot = filled.find(|&slot| block.patterns[slot].holds_in(position))?;
            let pattern = &mut block.patterns[slot];
            pattern.worth = pattern.worth.saturating_add(pattern.work.saturating_mul(USED));
            Some(pattern.solved)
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
