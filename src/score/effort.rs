//! The nodes that scoring a game may take, beside those for its fights.

/// A whole game. Verifying its proofs takes six times as many.
pub(super) const GAME: u64 = 550_000;
/// All single chains together. This and the next three are tripled where the record ends with no pass,
/// unless it ends in the middle game.
pub(super) const ALL_CHAINS: u64 = 40_000;
/// A chain that could well go either way, or that lies in a small region inside pass-alive stones.
pub(super) const CLOSE_CALL: u64 = 10_000;
/// Any other chain that the playouts leave in doubt.
pub(super) const DOUBTFUL_CHAIN: u64 = 1_500;
/// A large chain that the playouts call dead, or any whose likeliest status the network seconds.
pub(super) const CLEAR_CHAIN: u64 = 600;
/// The most for a chain in a wide area, where a longer search seldom ends or changes the guess.
pub(super) const WIDE_AREA: u64 = 5_000;
/// Proving what a search has guessed, where a wall of the guess is not safe and leaves a gap.
pub(super) const OPEN_PROOF: u64 = 600;
/// Whether one chain needs a protective move once the dame are filled.
pub(super) const PROTECTION: u64 = 400;
/// Whether such a move gains the point that it costs.
pub(super) const WORTH_OF_PROTECTION: u64 = 1_200;
