//! Life-and-death problems: what a bare diagram asks, and its answer.
//!
//! ```
//! use goseki::Budget;
//! use goseki::problem::{Options, Outcome, Solver};
//! use goseki::sgf::Record;
//!
//! let record: Record = "(;SZ[9]AW[ah][bh][ch][dh][di]AB[ag][bg][cg][dg][eg][eh][ei]PL[B])".parse()?;
//! let mut solver = Solver::new(16 << 20);
//! let solution = solver.solve(&record.start(), &Options::default(), &mut Budget::nodes(100_000))?;
//! assert_eq!((solution.grade.outcome, solution.grade.proved), (Outcome::Kill, true));
//! assert_eq!(solution.grade.best, Some("B1".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod choice;
pub(crate) mod doubt;
mod goal;
mod grade;
mod inference;
mod options;
mod posed;
mod solver;
mod stakes;
#[cfg(test)]
mod tests;

pub use goal::{Goal, ParseGoalError};
pub use goseki_life::KoKind;
pub use grade::{Grade, Ko, Outcome};
pub use options::{NoProblem, Options};
pub use posed::{Problem, Solution};
pub use solver::Solver;
