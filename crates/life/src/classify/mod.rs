//! The one model of life and death, which every command uses.
//!
//! A caller proposes *stakes*, the stones whose life is in question; an *area* to play in; and
//! *walls*, the stones round it that look alive. [`Classifier::frame`] drops the walls that can be
//! captured, and [`Inquiry::classify`] says what best play comes to.
//!
//! The points just outside the area are its *rim*. To prove that a side wins, the search gives the
//! rim and everything beyond it to the other side. So a poor proposal may cost time or end in a
//! guess, but a proof assumes nothing except that its walls live.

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
mod proof;
mod prove;
mod pure;
mod pure_proof;
mod repetition;
#[cfg(test)]
mod tests;
mod verify;
mod walls;

pub use classifier::{Classifier, Inquiry};
pub use cycle::{Cycle, CycleKind};
pub use estimate::{Estimates, Outlook};
pub use finding::Finding;
pub use frame::{Frame, Need, Proposal, Setting};
pub use japanese::{bent_four, last_liberty_pairs};
pub use ko::KoKind;
pub use other_stakes::Standing;
pub use outcome::{Fate, Outcome};
pub use proof::{BestPlay, Classified, Proof};
pub use pure::{Pure, is_pure};
pub use repetition::{Ko, kos, sends_two_returns_one};
