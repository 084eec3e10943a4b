//! What ends or narrows a search early without changing its answer.

mod benson;
mod death;
mod equivalent_moves;
mod links;
mod patterns;
mod race;
mod status;
mod switches;
mod zone;

pub(super) use death::Room;
pub(super) use equivalent_moves::EquivalentMoves;
pub(super) use patterns::Patterns;
pub(super) use race::Spaces;
pub(super) use status::{Analysis, Fact, Stake, Status};
pub use switches::Pruning;
pub(super) use zone::{Refutations, Zone, before_win};
