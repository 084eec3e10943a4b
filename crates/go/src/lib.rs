//! The board and its rules: points, stones, chains and captures.

mod board;
mod colour;
mod hull;
mod pass_alive;
mod point;
mod point_set;
mod rule_set;
mod rules;
mod shape;
mod symmetry;

pub use board::{Board, Chain, IllegalMove};
pub use colour::{ByColour, Colour, symbol};
pub use hull::hull;
pub use pass_alive::pass_alive;
pub use point::{Move, Point, Size};
pub use point_set::PointSet;
pub use rule_set::{HandicapBonus, KoRule, RuleSet, Scoring, Tax};
pub use rules::Rules;
pub use shape::{Shape, fnv};
pub use symmetry::Symmetry;

/// Text that does not name a point, a colour, a rule set or a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

impl ParseError {
    fn new(text: &str, expected: &'static str) -> Self {
        Self { text: text.to_owned(), expected }
    }
}
