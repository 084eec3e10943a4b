//! Whistette, the single-suit card game (section 4.2 of Gurvich's paper).
//!
//! Two players hold as many cards each, all face up. One leads, the other replies, and the higher
//! card takes the trick and the next lead. Each wants as many tricks as possible.
//!
//! ```
//! use goseki::Budget;
//! use goseki::whist::Deal;
//!
//! let deal = Deal::new(&[6, 4, 2], &[5, 3, 1])?;
//! let solution = deal.solve(&mut Budget::nodes(1000)).expect("three cards need few nodes");
//! assert_eq!(solution.tricks, 2);
//! assert_eq!(solution.leads, [(6, 1), (4, 2), (2, 2)]);
//! # Ok::<(), goseki::whist::Error>(())
//! ```

pub use goseki_matrix::whist::{Deal, Error, Solution};
