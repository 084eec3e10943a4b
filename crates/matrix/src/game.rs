//! The words of the game: its two versions, the players, moves, outcomes and classes.

use std::fmt;

use serde::Serialize;
use strum::{Display, EnumString, VariantArray, VariantNames};

/// The place of an entry. It counts from 0, and is shown from 1 as in the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row + 1, self.column + 1)
    }
}

/// The two versions differ in one case: a move that empties a row and a column at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[derive(Serialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Game {
    /// That move wins, as a capture does in Go.
    #[default]
    Seki,
    /// That move draws.
    SekiI,
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Player {
    /// R, who wins by emptying a row. In Go, Black.
    Row,
    /// C, who wins by emptying a column. In Go, White.
    Column,
}

impl Player {
    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Row => Self::Column,
            Self::Column => Self::Row,
        }
    }

    /// The entry where one of this player's lines crosses one of the opponent's.
    pub(super) fn cell(self, own: usize, other: usize) -> Cell {
        match self {
            Self::Row => Cell { row: own, column: other },
            Self::Column => Cell { row: other, column: own },
        }
    }
}

#[doc(hidden)]
impl Player {
    pub const BOTH: [Self; 2] = [Self::Row, Self::Column];

    /// The paper's name for the player.
    pub fn letter(self) -> char {
        match self {
            Self::Row => 'R',
            Self::Column => 'C',
        }
    }
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Lowers this entry by one.
    Reduce(Cell),
    /// Leaves the matrix as it is.
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reduce(cell) => cell.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
pub enum Outcome {
    /// This player wins.
    #[strum(transparent)]
    Win(Player),
    /// Neither does.
    #[strum(to_string = "draw")]
    Draw,
}

/// The value of a matrix: who wins with each player first and, in a seki, who has a safe move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "MatrixClass"))]
#[derive(Serialize, Display, EnumString, VariantArray, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Class {
    /// A draw in which every move but a pass loses.
    CompleteSeki,
    /// A draw in which one player must pass and the other has a safe move.
    SemiCompleteSeki,
    /// A draw in which both players have a safe move.
    Seki,
    /// R wins, first or second.
    RowWins,
    /// C wins, first or second.
    ColumnWins,
    /// Whoever moves first wins.
    FirstWins,
    /// R wins moving first; otherwise it is a draw.
    RowWinsOrDraw,
    /// C wins moving first; otherwise it is a draw.
    ColumnWinsOrDraw,
}

impl Class {
    /// Whether neither player wins even moving first: the paper's *seki matrix*.
    pub fn is_seki(self) -> bool {
        matches!(self, Self::CompleteSeki | Self::SemiCompleteSeki | Self::Seki)
    }

    /// The class of the transposed matrix, in which the players change places.
    #[cfg(feature = "census")]
    #[doc(hidden)]
    pub fn transposed(self) -> Self {
        match self {
            Self::RowWins => Self::ColumnWins,
            Self::ColumnWins => Self::RowWins,
            Self::RowWinsOrDraw => Self::ColumnWinsOrDraw,
            Self::ColumnWinsOrDraw => Self::RowWinsOrDraw,
            _ => self,
        }
    }

    /// The class of a seki, from whether each player has a safe move.
    #[doc(hidden)]
    pub fn of_seki(row_may_move: bool, column_may_move: bool) -> Self {
        match (row_may_move, column_may_move) {
            (false, false) => Self::CompleteSeki,
            (true, true) => Self::Seki,
            _ => Self::SemiCompleteSeki,
        }
    }
}
