//! The nodes that the map of life and death may take.

/// A whole position. Verifying its proofs adds as many.
pub(crate) const POSITION: u64 = 500_000;
/// The one group that is asked about.
pub(crate) const ASKED: u64 = 250_000;
/// The proof of a group that the network is sure of.
pub(super) const CLEAR_GROUP: u64 = 400;
/// A group in doubt, with one side first.
pub(super) const DOUBTFUL_GROUP: u64 = 4_500;
/// The proof of each further chain of that group, with one side first.
pub(super) const FURTHER_CHAIN: u64 = 300;

/// The first try at a proof. Each round of a reading has four times as many as the last.
pub(super) const FIRST_PROOF: u64 = 300;
/// The rounds of proof in an area of more than `WIDE` empty points.
pub(super) const ROUNDS_IF_WIDE: u32 = 4;
pub(super) const WIDE: usize = 60;
/// The passes of the network in each round, and the rounds that have them.
pub(super) const PASSES: usize = 30;
pub(super) const ROUNDS_WITH_PASSES: u32 = 5;
/// The search in the frame for guesses, in the third round.
pub(super) const GUESS: u64 = 10_000;
/// Each estimate in that frame, if the search there and the first rounds of proof have not ended.
pub(super) const ESTIMATE: u64 = 14_000;
/// Whether a pass, or the network's move, is as good as the proof's.
pub(super) const OTHER_MOVE: u64 = 600;
/// Telling the kind of a ko, or choosing among equal moves.
pub(super) const ADVICE: u64 = 8_000;
