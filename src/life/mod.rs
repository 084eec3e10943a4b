//! A local Go position as a game for the proof search.
//!
//! The game is Go on the real board with play limited to an area. One side *presses*: it must
//! reach its aim, and endless play is its loss. The other side *holds*. Either may always pass.

mod check;
mod death;
mod effects;
mod estimate;
mod features;
mod game;
mod goal;
mod graph;
mod guess;
mod network;
mod nodes;
mod patterns;
mod position;
mod question;
mod reader;
mod recent;
mod safety;
mod survey;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod twins;
mod view;
mod zone;

pub(crate) use check::{Verified, verify};

pub(crate) use estimate::Estimate;
pub(crate) use question::{Aim, Need, Question, Scene, THREATS, Threats};
pub(crate) use reader::{Candidate, Reader, Reading};
