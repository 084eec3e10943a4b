//! The two sides.

use std::ops::{Index, IndexMut, Not};
use std::str::FromStr;

use serde::Serialize;

use super::ParseError;

/// A side, or the colour of a stone. `!colour` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Colour {
    /// Moves first in an even game.
    Black,
    /// Moves second in an even game.
    White,
}

impl Colour {
    /// Black, then White.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The side as a player's name in a sentence.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Black => "Black",
            Self::White => "White",
        }
    }

    /// The players of a line in which this side moves first, without end.
    #[doc(hidden)]
    pub fn turns(self) -> impl Iterator<Item = Self> {
        [self, !self].into_iter().cycle()
    }

    /// 1 for Black and -1 for White, since counts give Black's lead.
    #[doc(hidden)]
    pub fn sign(self) -> i32 {
        if self == Self::Black { 1 } else { -1 }
    }
}

/// A stone, or none, as a text diagram shows it.
pub fn symbol(stone: Option<Colour>) -> char {
    match stone {
        Some(Colour::Black) => 'X',
        Some(Colour::White) => 'O',
        None => '.',
    }
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Self::Black),
            "w" | "white" => Ok(Self::White),
            _ => Err(ParseError::new(text, "a colour (black or white)")),
        }
    }
}

/// One value for each side, indexed by [`Colour`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct ByColour<T> {
    /// Black's value.
    pub black: T,
    /// White's value.
    pub white: T,
}

impl<T> ByColour<T> {
    #[doc(hidden)]
    pub fn from_fn(mut value: impl FnMut(Colour) -> T) -> Self {
        Self { black: value(Colour::Black), white: value(Colour::White) }
    }
}

impl<T> Index<Colour> for ByColour<T> {
    type Output = T;

    fn index(&self, colour: Colour) -> &T {
        match colour {
            Colour::Black => &self.black,
            Colour::White => &self.white,
        }
    }
}

impl<T> IndexMut<Colour> for ByColour<T> {
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        match colour {
            Colour::Black => &mut self.black,
            Colour::White => &mut self.white,
        }
    }
}
