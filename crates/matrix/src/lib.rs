//! Gurvich's games Seki and Seki-I (*Games Seki and Seki-I*, RUTCOR report 15-2011).
//!
//! Two players take turns to lower an entry of a matrix by one, or to pass. [`Player::Row`] wins
//! when a row is all zeros, [`Player::Column`] when a column is, and two passes are a draw.

pub mod bitsliced;
#[cfg(feature = "census")]
pub mod census;
mod extend;
mod game;
pub mod layout;
pub mod liberty;
mod matrix;
mod parse;
mod position;
mod reason;
pub mod retrograde;
pub mod search;
mod search_or_table;
mod solver;
mod transpositions;
pub mod whist;

pub use extend::{Extension, Family};
pub use game::{Cell, Class, Game, Move, Outcome, Player};
pub use matrix::{Error, Matrix, Summand};
pub use reason::{Reason, reasons};
pub use solver::{Opening, Solution, Solver};
