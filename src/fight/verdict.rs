//! What a fight comes to.

use goseki_go::{ByColour, Colour};
use goseki_life::Outcome;
use goseki_matrix::Class;
use serde::Serialize;

/// What a fight comes to, taking both first moves together.
///
/// It prints as words such as `complete-seki` and `black-kills-or-seki`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Shared life, and neither side has a safe move.
    CompleteSeki,
    /// Shared life; one side must pass, and the other has a safe move.
    SemiCompleteSeki,
    /// Shared life, and both sides have a safe move.
    Seki,
    /// This side kills, whoever moves first.
    #[strum(to_string = "{0}-kills")]
    Kills(Colour),
    /// Whoever moves first kills.
    FirstPlayerKills,
    /// This side kills by moving first; otherwise it is seki.
    #[strum(to_string = "{0}-kills-or-seki")]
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
    pub(super) fn of(first: ByColour<Outcome>) -> Option<Self> {
        use Outcome::{Exchange, Kill, Ko, Life, Seki};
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

serde_plain::derive_serialize_from_display!(Verdict);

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
    /// The liberty game, with a short search of what each capture leaves.
    LibertyGame,
    /// Play on the real points, past captures.
    FullSearch,
}
