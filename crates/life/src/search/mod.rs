//! Yes-or-no questions about a part of the board, as a game for the proof search.
//!
//! The game is Go with play limited to an area. One side *presses*: it must reach its aim, and
//! endless play is its loss. The other side *holds*. Either may always pass.
//!
//! `rules` is the game, `pruning` what shortens a proof without changing it, and `guidance` what
//! orders the search and decides nothing.

mod count;
mod estimate;
mod game;
mod goal;
pub mod guidance;
mod pruning;
mod query;
mod question;
mod reader;
mod rules;
mod scene;
#[cfg(test)]
pub(crate) mod tests;
mod threads;

pub(crate) use estimate::Estimate;
pub(crate) use guidance::Network;
pub(crate) use pruning::Pruning;
pub(crate) use query::{Candidate, Query};
pub use question::Turn;
pub(crate) use question::{Aim, Question, THREATS, Threats};
pub use reader::Reader;
pub(crate) use scene::Scene;
