//! The one model of life and death, which every command uses.
//!
//! A caller names *stakes*, the stones whose life is in question. [`Frames::round`] gives them an
//! *area* to play in, and *walls*: the chains round it that are safe in this position.
//! [`Inquiry::classify`] then says what best play comes to.
//!
//! The points just outside the area are its *rim*. To prove that a side wins, the search gives the
//! rim and everything beyond it to the other side. So a poor area may cost time or end in a
//! guess, but a proof assumes nothing except that its walls live.

mod area;
mod best_moves;
mod bounds;
mod choice;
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
mod lanes;
mod liberty_proof;
mod line;
mod other_stakes;
mod outcome;
mod partial;
mod poll;
mod price;
mod proof;
mod prove;
mod pure;
mod pure_proof;
mod race_count;
mod reach;
mod repetition;
mod safety;
mod setting;
mod survey;
mod verify;
mod walls;

pub use area::Frames;
pub use choice::{choose, plainest};
pub use classifier::{Classifier, Inquiry};
pub use cycle::{Cycle, CycleKind, through_large_kos};
pub use effort::of_network as nodes_of_network;
pub use estimate::Estimates;
pub use finding::Finding;
pub use frame::{Frame, Need, Proposal};
pub use japanese::{bent_four, last_liberty_pairs};
pub use ko::KoKind;
pub use other_stakes::Standing;
pub use outcome::{Fate, Outcome};
pub use partial::Partial;
pub use poll::Poll;
pub use proof::{BestPlay, Classified, Lemma, Open, Proof};
pub use pure::{Pure, is_pure};
pub use repetition::{Ko, kos, sends_two_returns_one};
pub use setting::Setting;
pub use survey::{Survey, is_diagram};
pub use walls::Walls;
