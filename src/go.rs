//! The board and its rules: points, stones, chains and captures.

pub use goseki_go::{
    Board, ByColour, Colour, HandicapBonus, IllegalMove, KoRule, Move, ParseError, Point, PointSet,
    RuleSet, Rules, Scoring, Shape, Size, Tax,
};
