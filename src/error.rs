//! Why something that was asked could not be done.

use std::fmt;

use goseki_go::IllegalMove;
use goseki_record as sgf;
use serde::Serialize;

use crate::problem::NoProblem;

/// It prints as the place, where there is one, and the cause. An option is named in backticks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    place: Option<(usize, usize)>,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is no record that can be read, or it lacks the variation.
    Record,
    /// The record has no such game or move.
    Position,
    /// An option has a value that cannot be used, such as a point off the board.
    Option,
    /// No problem can be posed in the position.
    Problem,
    /// The move cannot be played.
    IllegalMove,
    /// The record cannot be annotated without a loss.
    Annotation,
    /// The text is no matrix, or no Go position has the matrix.
    Matrix,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), place: None }
    }

    /// An option whose value cannot be used.
    pub(crate) fn option(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Option, cause)
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line and column in the file, both from 1.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place
    }
}

impl From<sgf::Error> for Error {
    fn from(error: sgf::Error) -> Self {
        Self { place: error.place(), ..Self::new(ErrorKind::Record, error) }
    }
}

impl From<NoProblem> for Error {
    fn from(error: NoProblem) -> Self {
        Self::new(ErrorKind::Problem, error)
    }
}

impl From<IllegalMove> for Error {
    fn from(error: IllegalMove) -> Self {
        Self::new(ErrorKind::IllegalMove, error)
    }
}
