//! What to search first. Nothing here decides a proof.

mod forecasts;
mod guide;
pub(crate) mod input;
pub(crate) mod layout;
mod network;
mod view;

pub(super) use guide::Guide;
pub(crate) use network::Network;
pub(super) use view::{Focus, View};
