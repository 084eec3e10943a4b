//! Guesses about the whole board. None of them is a proof.
//!
//! [`guess`] plays a finished game out at random, which is quick and sees sekis. [`Ownership`] is one
//! pass of a network, which also judges the middle game, and [`Lookahead`] plays on with that network
//! round one group. [`Margins`] is what the first two have in common.

mod lookahead;
mod margins;
pub mod network;
pub mod playouts;

pub use lookahead::Lookahead;
pub use margins::Margins;
pub use network::Ownership;
pub use playouts::{Effort, Guess, Shares, guess};

/// Roughly e to the power of `x`. Unlike `f32::exp`, it gives the same bits on every machine.
pub fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.clamp(-30.0, 30.0) / 256.0, |power, _| power * power)
}
