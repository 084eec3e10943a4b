//! Life and death on a part of the board.
//!
//! `search` answers one yes-or-no question, such as "can White kill these stones if Black has no ko
//! threat?". `classify` chooses the questions, and joins their answers into a kill, a ko, a seki or
//! life. docs/architecture.md works through an example.

mod classify;
pub mod search;

pub use classify::*;
pub use search::{Reader, Turn, guidance};
