//! Depth-first proof-number search with a transposition table, for any game that implements
//! [`Game`].

mod budget;
mod dfpn;
mod game;
mod outlook;
mod path;
mod patience;
mod shared_table;
mod table;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use dfpn::Search;
pub use game::{Child, Game, Key, Numbers, Solved, Visit, Way};
pub use patience::Patience;
