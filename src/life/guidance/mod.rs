//! What to search first. Nothing here decides a proof.

mod features;
mod guess;
mod network;
mod view;

pub(super) use guess::{Guesser, Guide, WEIGHTS};
pub(super) use network::Network;
pub(super) use view::View;
