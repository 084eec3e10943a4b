//! Gurvich's games Seki and Seki-I (*Games Seki and Seki-I*, RUTCOR report 15-2011).
//!
//! Two players take turns to lower an entry of a matrix by one, or to pass. [`Player::Row`] wins
//! when a row is all zeros, [`Player::Column`] when a column is, and two passes are a draw.

mod below;
#[cfg(feature = "census")]
pub mod census;
mod entries;
mod extend;
mod game;
mod memo;
mod oracle;
#[cfg(test)]
mod paper;
mod parse;
#[cfg(test)]
mod plain;
mod position;
mod reason;
mod search;
mod solver;
pub mod whist;
mod word;

pub use entries::{Cell, Error, Matrix, Summand};
pub use extend::{Extension, Family};
pub use game::{Class, Game, Move, Outcome, Player};
pub use reason::{Reason, reasons};
pub use solver::{Opening, Solution, Solver};
