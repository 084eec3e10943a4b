//! What a search has learnt about the moves of its own fight.
//!
//! The network misjudges a move in the same way in thousands of like positions. So each proof corrects
//! its policy, by one step of gradient descent towards the move that won. The corrections go by the
//! points of the board, and so serve every area and every question about the same stones.

use goseki_ownership::exp;

use super::network::UNIT;
use super::view::View;
use crate::search::rules::{MOST_NODES, Nodes, PASS};

const SLOT_BITS: u32 = 15;
/// The size of a step for each context of a move: none, the move before it, and the stones round it. A longer proof takes a
/// longer step.
const RATES: [f32; 3] = [0.15, 0.5, 1.0];
/// The network is too sure of itself on hard positions, so its log-odds are divided by this.
const TEMPERATURE: f32 = 2.0;

/// A move's slot for each of its contexts.
type Slots = [u16; RATES.len()];

#[derive(Default)]
pub struct Experience {
    /// What is added to a move's log-odds in a context, in the network's `UNIT`s. It is empty until
    /// something is learnt.
    corrections: Vec<f32>,
    /// Those of each move in the position that was last looked at.
    slots: Vec<Slots>,
}

#[inline]
fn slot(hash: u32) -> u16 {
    (hash.wrapping_mul(0x9E37_79B1) >> (u32::BITS - SLOT_BITS)) as u16
}

impl Experience {
    /// Looks at the moves of a position.
    #[inline]
    pub fn look<N: Nodes>(&mut self, view: &View<N>, moves: impl Iterator<Item = u8>) {
        let View { graph, position, focus, .. } = *view;
        let mover = position.to_play;
        let mut stones = [0_u32; MOST_NODES];
        for (colour, turn) in [(mover, 7), (!mover, 19)] {
            for node in position.stones[colour].each() {
                stones[usize::from(node)] = graph.name(node).rotate_left(turn);
            }
        }
        let side = view.fight.wrapping_add(u32::from(mover == focus.defender));
        let last = !graph.name(position.last).rotate_left(13);
        self.slots.clear();
        self.slots.extend(moves.map(|by| {
            let ring = if by == PASS { &[][..] } else { &graph.rings[usize::from(by)] };
            let round = ring.iter().fold(0x5bd1_e995, |hash, &it| hash ^ stones[usize::from(it)]);
            [0, last, round].map(|context| slot(side ^ graph.name(by) ^ context))
        }));
    }

    /// The correction for each of those moves.
    #[inline]
    pub fn corrections(&self) -> impl Iterator<Item = f32> + Clone {
        let of_slot = |&slot: &u16| self.corrections.get(usize::from(slot)).unwrap_or(&0.0);
        self.slots.iter().map(move |slots| slots.iter().map(of_slot).sum())
    }

    /// Learns that the move at `winner` won, in a proof of `work` nodes. `odds` are the corrected
    /// log-odds of all the moves.
    pub fn learn(&mut self, odds: &[i32], winner: usize, work: u32) {
        self.corrections.resize(1 << SLOT_BITS, 0.0);
        let weights = odds.iter().map(|&it| exp(it as f32 / UNIT as f32 / TEMPERATURE));
        let (total, step) = (weights.clone().sum::<f32>(), (work as f32).sqrt().sqrt());
        for (at, (slots, weight)) in self.slots.iter().zip(weights).enumerate() {
            let error = f32::from(at == winner) - weight / total;
            for (&slot, rate) in slots.iter().zip(RATES) {
                self.corrections[usize::from(slot)] += step * rate * error;
            }
        }
    }
}
