//! Gurvich's games Seki and Seki-I (*Games Seki and Seki-I*, RUTCOR report 15-2011).
//!
//! Two players take turns to lower an entry of a matrix by one, or to pass. [`Player::Row`] wins
//! when a row is all zeros, [`Player::Column`] when a column is, and two passes are a draw.
//!
//! ```
//! use goseki::Budget;
//! use goseki::matrix::{Class, Game, Matrix, Outcome, Player, Solver};
//!
//! let mut solver = Solver::new(Game::Seki);
//! let mut budget = Budget::nodes(100_000);
//!
//! let matrix: Matrix = "033/303/330".parse()?;
//! assert_eq!(solver.class(&matrix, &mut budget), Some(Class::CompleteSeki));
//!
//! let solution = solver.solve(&"21/11".parse()?, &mut budget);
//! assert_eq!(solution.row_first.outcome, Some(Outcome::Win(Player::Row)));
//! assert_eq!(solution.row_first.winning[0].to_string(), "(2,1)");
//! # Ok::<(), goseki::matrix::Error>(())
//! ```

pub use goseki_matrix::{
    Cell, Class, Error, Game, Matrix, Move, Opening, Outcome, Player, Solution, Solver,
};
