//! Life-and-death problems, as [`Game::check`](crate::Game::check) reports them: what a bare diagram
//! asks, and its answer.

mod alternative;
pub(crate) mod doubt;
pub(crate) mod effort;
mod goal;
mod grade;
mod guess;
mod inference;
mod options;
mod posed;
pub(crate) mod sketch;
mod solver;
mod stakes;
#[cfg(test)]
mod tests;

pub use goal::{Goal, ParseGoalError};
pub use goseki_life::KoKind;
pub use grade::Grade;
pub(crate) use options::{NoProblem, Options};
pub use posed::{Alternative, Problem, Solution};
pub(crate) use solver::Solver;
