//! The entry points of the targets in fuzz/. Each panics if a law of its reader is broken.

use crate::Budget;
use crate::matrix::{Game, Matrix, Solver};
use crate::sgf::laws;

/// Decoding, splitting, repair and replay.
pub fn sgf(bytes: &[u8]) {
    laws::reading(bytes);
}

/// Adding notes and stripping them.
pub fn splice(bytes: &[u8]) {
    laws::splicing(bytes);
}

/// Text diagrams.
pub fn diagram(text: &str) {
    laws::reading(text.replace(['[', ';'], "").as_bytes());
}

/// A matrix prints as text that reads as the same matrix, and can be searched.
pub fn matrix(text: &str) {
    let Ok(matrix) = text.parse::<Matrix>() else { return };
    assert_eq!(matrix.to_string().parse::<Matrix>().ok().as_ref(), Some(&matrix));
    for game in [Game::Seki, Game::SekiI] {
        let _ = Solver::new(game).solve(&matrix, &mut Budget::nodes(200));
    }
}
