//! Views of a solved matrix: text for a terminal, and JSON.

pub(crate) mod json;
pub(crate) mod sgf;
pub(crate) mod text;
pub(crate) mod widened;

use goseki_matrix::{Class, Game, Matrix, Reason, Solution};

use super::terminal::plain;

/// A solved matrix, with the results of the paper that apply to it.
pub struct SolvedMatrix {
    pub(crate) matrix: Matrix,
    pub(crate) game: Game,
    pub(crate) solution: Solution,
    pub(crate) reasons: Vec<Reason>,
}

impl SolvedMatrix {
    /// The class, and each first move.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The same in words, with the reasons.
    pub fn text(&self) -> String {
        plain(|out| text::write_report(out, self))
    }
}

pub(crate) fn class_name(class: Option<Class>) -> String {
    class.map_or("unknown".to_owned(), |it| it.to_string())
}

/// The result's name in the paper.
fn source(reason: &Reason) -> &'static str {
    match reason {
        Reason::Lemma1 { .. } => "Lemma 1",
        Reason::Lemma2 { .. } => "Lemma 2",
        Reason::Lemma3 { .. } => "Lemma 3",
        Reason::Lemma4 { .. } => "Lemma 4",
        Reason::Theorem1 => "Theorem 1",
        Reason::Theorem2 => "Theorem 2",
        Reason::Theorem3 => "Theorem 3",
        Reason::Proposition1 { .. } => "Proposition 1",
        Reason::Proposition3 { .. } => "Proposition 3",
    }
}
