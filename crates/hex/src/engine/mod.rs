//! The solver proper. It works on sets of as few machine words as the empty cells need.

pub mod bits;
pub mod connections;
pub mod game;
pub mod graph;
mod inferior;
mod link_structure;
mod normal;
mod prover;
mod resistance;
mod reverse;
pub mod survey;
pub mod templates;
mod win_sets;

use normal::NormalProver;
pub(super) use prover::{Proof, Prover, Reasoner};
use reverse::ReverseProver;

use super::{Board, Colour};

/// A solver of normal Hex, with tables of at most this many bytes.
pub(super) fn normal(board: &Board, to_play: Colour, bytes: usize) -> Box<dyn Reasoner> {
    match board.holding(None).count() {
        0..=64 => Box::new(NormalProver::<1>::new(board, to_play, bytes)),
        65..=128 => Box::new(NormalProver::<2>::new(board, to_play, bytes)),
        129..=192 => Box::new(NormalProver::<3>::new(board, to_play, bytes)),
        _ => Box::new(NormalProver::<6>::new(board, to_play, bytes)),
    }
}

/// The same for Reverse Hex.
pub(super) fn reverse(board: &Board, to_play: Colour, bytes: usize) -> Box<dyn Prover> {
    match board.holding(None).count() {
        0..=64 => Box::new(ReverseProver::<1>::new(board, to_play, bytes)),
        _ => Box::new(ReverseProver::<6>::new(board, to_play, bytes)),
    }
}
