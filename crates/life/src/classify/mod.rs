//! The one model of life and death, which every command asks.
//!
//! A caller proposes the stones at stake, an area and some walls. [`Classifier::frame`] screens the
//! walls, and [`Classifier::classify`] says what best play comes to. Heuristics choose the question
//! and order the search, so a poor proposal may cost time or end in a guess. It cannot end in a
//! wrong proof: each side's half of a result is proved with all that lies beyond the area given to
//! the other side, and the walls are the only assumption.

pub mod area;
mod best_moves;
mod bounds;
mod classifier;
mod conclude;
mod count;
mod cycle;
mod effort;
mod estimate;
mod finding;
mod frame;
mod japanese;
mod ko;
mod other_stakes;
mod outcome;
mod price;
mod prove;
mod pure;
mod pure_proof;
mod repetition;
#[cfg(test)]
mod tests;
mod verify;
mod walls;

pub use classifier::Classifier;
pub use cycle::{Cycle, CycleKind};
pub use estimate::{Estimates, Outlook};
pub use finding::{Finding, Proof};
pub use frame::{Frame, Need, Proposal, Setting};
pub use japanese::{bent_four, last_liberty_pairs};
pub use ko::KoKind;
pub use other_stakes::Standing;
pub use outcome::{Fate, Outcome};
pub use pure::{Pure, is_pure};
pub use repetition::{Ko, kos, sends_two_returns_one};
