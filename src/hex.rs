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

pub use goseki_hex::{
    Board, Cell, Colour, Error, Options, Record, Solution, default_budget, solve,
};
