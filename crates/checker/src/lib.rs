//! A second opinion on a proof. It asks the solver for nothing but the winner's moves, and plays
//! the defences against them on the real board.
//!
//! It shares no code with the search. It works out for itself who has won, and which defences need
//! no answer because the winner's play never comes near them.

mod claim;
mod replay;
mod rules;
mod status;
mod zone;

pub use claim::{Aim, Claim, Strategy, Threats, Verified};
pub use replay::verify;
