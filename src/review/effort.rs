//! The nodes that reviewing a game may take.

/// A whole game.
pub(super) const GAME: u64 = 560_000;
/// A game whose proofs are verified.
pub(super) const VERIFIED_GAME: u64 = 2_000_000;

/// One round of reading.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// At most so many slips are read.
    pub slips: usize,
    /// How much the drop that the game itself showed counts, beside how likely the loss now looks.
    pub trust: f32,
    /// The least sum of those two.
    pub least: f32,
    /// For each question: the passes of the network on a large board, and the nodes for a proof.
    pub passes: u64,
    pub proof: u64,
    /// The share of what is left of the budget that all may take.
    pub share: f64,
}

pub(super) const ROUNDS: [Round; 5] = [
    Round { slips: 64, trust: 9.0, least: 0.0, passes: 3, proof: 0, share: 0.25 },
    Round { slips: 36, trust: 1.0, least: 0.2, passes: 7, proof: 300, share: 0.45 },
    Round { slips: 16, trust: 1.0, least: 0.45, passes: 20, proof: 2_000, share: 0.6 },
    Round { slips: 9, trust: 0.8, least: 0.55, passes: 36, proof: WIDE_PROOF, share: 0.8 },
    Round { slips: 2, trust: 0.5, least: 0.6, passes: 0, proof: 16_000, share: 1.0 },
];
/// With fewer, no chance is told that lacks a proof.
pub(super) const NEEDED_ROUNDS: usize = 3;
/// The last try at a proof in a wide area.
pub(super) const WIDE_PROOF: u64 = 6_000;

/// What a pass of the network costs on a large board.
pub(super) const LARGE_PASS: u64 = 90;
/// Finding the walls of a fight takes short searches of its own, for which the budget is charged this.
pub(super) const FRAMING: u64 = 500;
/// Choosing the move to show, and showing its line.
pub(super) const MOVE: u64 = 3_000;
pub(super) const LINE: u64 = 1_500;
