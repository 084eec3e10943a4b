//! Hex puzzles, solved by virtual connections and the mustplay region.
//!
//! Black joins the first row to the last, and White the first column to the last.
//!
//! ```
//! use goseki::hex::{self, Board, Colour, Options};
//!
//! let board: Board = "
//!     . . X
//!      . . .
//!       . . .".parse()?;
//! let mut budget = hex::default_budget(&board);
//! let solution = hex::solve(&board, Colour::White, &Options::default(), &mut budget);
//! assert_eq!(solution.winner, Some(Colour::Black));
//!
//! let mut options = Options::default();
//! options.all_moves = true;
//! let empty = Board::new(4, 4)?;
//! let solution = hex::solve(&empty, Colour::Black, &options, &mut goseki::Budget::nodes(10_000));
//! assert_eq!(format!("{:?}", solution.winning), "[a4, b3, c2, d1]");
//! # Ok::<(), hex::Error>(())
//! ```

mod board;
mod cell;
mod diagram;
mod engine;
pub(crate) mod explanation;
mod record;
mod solve;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use cell::Cell;
pub(crate) use cell::Coords;
pub(crate) use diagram::draw;
pub(crate) use record::Pick;
pub use record::Record;
pub use solve::{Options, Solution, default_budget, solve};

pub use crate::go::Colour;
pub use crate::sgf::Error;
