//! The nodes that reviewing a game may take.

/// A whole game.
pub(super) const GAME: u64 = 600_000;
/// A game whose proofs are verified.
pub(super) const VERIFIED_GAME: u64 = 2_000_000;
/// Finding the dead stones at the end.
pub(super) const FINAL_STATUS: u64 = 20_000;
/// For each round of the search for mistakes: the nodes for one position, and how likely a loss
/// must look for the move to stay a suspect.
pub(super) const SUSPECT_ROUNDS: [(u64, f32); 4] =
    [(96, 0.07), (500, 0.15), (ENOUGH, 0.4), (10_000, 0.65)];
/// A move is reported only if the positions before and after it were solved, or had this many.
pub(super) const ENOUGH: u64 = 2_400;
/// For each round of proofs: the position before a move, or the one after.
pub(super) const PROOF_ROUNDS: [u64; 3] = [1_000, 6_000, 30_000];
/// Choosing a move, or showing a line.
pub(super) const LINE: u64 = 1_000;

/// Playouts search no nodes, so the budget is charged this for finding a position's weak groups,
pub(super) const SURVEY_COST: u64 = 150;
/// and this for playing out the two lines of a chance.
pub(super) const SWING_COST: u64 = 300;
