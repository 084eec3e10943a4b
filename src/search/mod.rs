//! Proof-number search and its table. It knows no game.

mod budget;

pub use budget::Budget;
