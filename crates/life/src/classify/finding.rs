//! Proved, guessed or unknown.

use std::borrow::Borrow;

/// An answer together with how sure it is, so that a guess cannot be taken for a proof.
///
/// `P` is the type of a proved answer, where that holds more than a guess does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding<T, P = T> {
    /// True, as long as the walls that are named with it live.
    Proved(P),
    /// The likeliest answer. It may be wrong.
    Guessed(T),
    /// There is not even a guess.
    Unknown,
}

impl<T, P: Borrow<T> + Into<T>> Finding<T, P> {
    /// Whether the answer is proved.
    pub fn is_proved(&self) -> bool {
        matches!(self, Self::Proved(_))
    }

    /// The answer, if it is proved.
    pub fn proved(self) -> Option<P> {
        if let Self::Proved(proof) = self { Some(proof) } else { None }
    }

    /// The answer, whether proved or guessed.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Proved(proof) => Some(proof.into()),
            Self::Guessed(guess) => Some(guess),
            Self::Unknown => None,
        }
    }

    /// A part of the answer, which is as sure as the whole.
    pub fn map<'a, U>(&'a self, part: impl FnOnce(&'a T) -> U) -> Finding<U> {
        match self {
            Self::Proved(proof) => Finding::Proved(part(proof.borrow())),
            Self::Guessed(guess) => Finding::Guessed(part(guess)),
            Self::Unknown => Finding::Unknown,
        }
    }

    /// The same answer, lowered from a proof to a guess unless `holds`.
    #[must_use]
    pub fn proved_only_if(self, holds: bool) -> Self {
        match self {
            Self::Proved(proof) if !holds => Self::Guessed(proof.into()),
            other => other,
        }
    }
}
