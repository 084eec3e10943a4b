//! Whistette, the single-suit card game.
