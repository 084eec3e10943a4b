//! Move ordering by a neural network. It decides what is searched first, and never a result.
//!
//! `view` and `input` turn a position into features, `network` evaluates them with the weights that
//! `layout` describes, `experience` corrects the outputs, and `guide` turns them into initial proof numbers.

mod cache;
mod experience;
mod guide;
pub mod input;
pub mod layout;
mod network;
mod trainer;
mod view;

pub(super) use guide::Guide;
pub use network::Network;
pub(super) use network::UNIT;
pub use trainer::{Example, Trainer};
pub(super) use view::{Focus, View};
