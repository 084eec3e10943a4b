//! A local Go position as a game for the proof search.
//!
//! The game is Go on the real board with play limited to an area. One side *presses*: it must
//! reach its aim, and endless play is its loss. The other side *holds*. Either may always pass.

mod death;
mod game;
mod graph;
mod guess;
mod nodes;
mod position;
mod question;
mod reader;
mod safety;
mod survey;
#[cfg(test)]
mod tests;
mod twins;
mod zone;

pub(crate) use guess::knob;
pub(crate) use question::{Aim, Need, Question, Scene, Threats};
pub(crate) use reader::{Candidate, Reader, Reading};
