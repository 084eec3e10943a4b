//! What a fight comes to, and how sure that is.

use std::fmt;
use std::str::FromStr;

use goseki_go::{ByColour, Colour};
use goseki_life as local;
use goseki_matrix::Class;
use serde::{Serialize, Serializer};

/// What a fight comes to, taking both first moves together.
///
/// It prints as, and parses from, words such as `complete-seki` and `black-kills-or-seki`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Shared life, and neither side has a safe move.
    CompleteSeki,
    /// Shared life; one side must pass, and the other has a safe move.
    SemiCompleteSeki,
    /// Shared life, and both sides have a safe move.
    Seki,
    /// This side kills, whoever moves first.
    Kills(Colour),
    /// Whoever moves first kills.
    FirstPlayerKills,
    /// This side kills by moving first; otherwise it is seki.
    KillsOrSeki(Colour),
    /// The first move decides in another way: life or death, or life or seki.
    Unsettled,
    /// A side gains by giving up some chains to take others.
    Exchange,
    /// It depends on ko threats.
    Ko,
    /// The budget ran out.
    Unknown,
}

impl Verdict {
    pub(crate) const ALL: [Self; 12] = [
        Self::CompleteSeki,
        Self::SemiCompleteSeki,
        Self::Seki,
        Self::Kills(Colour::Black),
        Self::Kills(Colour::White),
        Self::FirstPlayerKills,
        Self::KillsOrSeki(Colour::Black),
        Self::KillsOrSeki(Colour::White),
        Self::Unsettled,
        Self::Exchange,
        Self::Ko,
        Self::Unknown,
    ];

    /// Whether this is one of the three kinds of shared life.
    pub fn is_seki(self) -> bool {
        matches!(self, Self::CompleteSeki | Self::SemiCompleteSeki | Self::Seki)
    }

    /// The verdict for the outcomes with each side first, with no regard to safe moves. There is
    /// none if nobody is in danger.
    pub(super) fn of(first: ByColour<local::Outcome>) -> Option<Self> {
        use local::Outcome::{Exchange, Kill, Ko, Life, Seki};
        Some(match (first.black, first.white) {
            (Life(_), Life(_)) => return None,
            (Seki, Seki) => Self::Seki,
            (Ko { .. }, _) | (_, Ko { .. }) => Self::Ko,
            (Exchange(_), _) | (_, Exchange(_)) => Self::Exchange,
            (Kill(one), Kill(other)) if one == other => Self::Kills(one),
            (Kill(_), Kill(_)) => Self::FirstPlayerKills,
            (Kill(side), Seki) | (Seki, Kill(side)) => Self::KillsOrSeki(side),
            _ => Self::Unsettled,
        })
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::CompleteSeki => "complete-seki",
            Self::SemiCompleteSeki => "semi-complete-seki",
            Self::Seki => "seki",
            Self::Kills(Colour::Black) => "black-kills",
            Self::Kills(Colour::White) => "white-kills",
            Self::FirstPlayerKills => "first-player-kills",
            Self::KillsOrSeki(Colour::Black) => "black-kills-or-seki",
            Self::KillsOrSeki(Colour::White) => "white-kills-or-seki",
            Self::Unsettled => "unsettled",
            Self::Exchange => "exchange",
            Self::Ko => "ko",
            Self::Unknown => "unknown",
        }
    }
}

/// The class in the board's words: R is Black and C is White (the paper's section 4.1).
impl From<Class> for Verdict {
    fn from(class: Class) -> Self {
        match class {
            Class::CompleteSeki => Self::CompleteSeki,
            Class::SemiCompleteSeki => Self::SemiCompleteSeki,
            Class::Seki => Self::Seki,
            Class::RowWins => Self::Kills(Colour::Black),
            Class::ColumnWins => Self::Kills(Colour::White),
            Class::FirstWins => Self::FirstPlayerKills,
            Class::RowWinsOrDraw => Self::KillsOrSeki(Colour::Black),
            Class::ColumnWinsOrDraw => Self::KillsOrSeki(Colour::White),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// Text that names no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a verdict ({words})", words = Verdict::ALL.map(Verdict::word).join(", "))]
pub struct ParseVerdictError(String);

impl FromStr for Verdict {
    type Err = ParseVerdictError;

    fn from_str(text: &str) -> Result<Self, ParseVerdictError> {
        let named = |verdict: &Self| verdict.word().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| ParseVerdictError(text.to_owned()))
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A verdict together with its standing, so that a guess cannot pass for a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// True while the fight's walls live.
    Proved(Verdict, Level),
    /// The search did not finish, and this is the best guess.
    Estimated(Verdict),
    /// The search did not finish, and there is no guess.
    Unknown,
}

impl Finding {
    /// The verdict, proved or not.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Proved(verdict, _) | Self::Estimated(verdict) => verdict,
            Self::Unknown => Verdict::Unknown,
        }
    }

    /// The verdict, if it is proved.
    pub fn proved(self) -> Option<Verdict> {
        match self {
            Self::Proved(verdict, _) => Some(verdict),
            Self::Estimated(_) | Self::Unknown => None,
        }
    }
}

/// The simplest game that gives a proved verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// The paper's game on the liberty matrix.
    Matrix,
    /// Play on the real points, up to the first capture.
    FirstCapture,
    /// Play on the real points, past captures.
    FullSearch,
}

/// What a fight comes to with best play, once it is known who moves next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This side kills.
    Kill(Colour),
    /// Shared life.
    Seki,
    /// Nobody is killed, and the stones live without a seki.
    Life,
    /// This side gains by giving up some chains to take others.
    Exchange(Colour),
    /// It depends on ko threats.
    Ko,
    /// The budget ran out.
    Unknown,
}

impl Outcome {
    /// The side that kills, or that gains by the exchange.
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::Kill(side) | Self::Exchange(side) => Some(side),
            _ => None,
        }
    }
}

impl From<local::Outcome> for Outcome {
    fn from(outcome: local::Outcome) -> Self {
        match outcome {
            local::Outcome::Kill(side) => Self::Kill(side),
            local::Outcome::Exchange(side) => Self::Exchange(side),
            local::Outcome::Ko { .. } => Self::Ko,
            local::Outcome::Seki => Self::Seki,
            local::Outcome::Life(_) => Self::Life,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match *self {
            Self::Kill(side) => Verdict::Kills(side).word(),
            Self::Seki => "seki",
            Self::Life => "life",
            Self::Exchange(_) => "exchange",
            Self::Ko => "ko",
            Self::Unknown => "unknown",
        })
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
