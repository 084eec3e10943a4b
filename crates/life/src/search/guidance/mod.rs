//! What to search first. Nothing here decides a proof.

mod forecasts;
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
