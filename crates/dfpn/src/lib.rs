//! Proof-number search and its table. It knows no game.

mod budget;
mod dfpn;
mod game;
mod path;
mod shared;
mod table;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use dfpn::Search;
pub use game::{Child, Game, Key, Numbers, Solved, Visit, Way};
