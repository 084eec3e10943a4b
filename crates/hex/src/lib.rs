//! Hex puzzles, solved by virtual connections and the mustplay region.
//!
//! Black joins the first row to the last, and White the first column to the last.

mod board;
mod cell;
mod coords;
mod diagram;
pub mod engine;
pub mod explanation;
mod record;
mod solve;

pub use board::Board;
pub use cell::Cell;
pub use coords::Coords;
pub use diagram::draw;
pub use goseki_go::Colour;
pub use goseki_record::Error;
pub use record::{Pick, Record};
pub use solve::{Options, Solution, default_budget, solve};
