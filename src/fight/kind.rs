//! The names that players have for sekis, and for what looks like one.

use goseki_life::CycleKind;
use serde::Serialize;

/// A name that fits a fight. It prints as words such as `one-eye-each`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[derive(Serialize, strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// The fight is part of a repetition of three or more kos.
    MultipleKo,
    /// It is part of a repetition of sacrifices and captures, in one place.
    EternalLife,
    /// It is part of a repetition in which each side in turn sends two stones and returns one.
    RoundRobinKo,
    /// Two chains share their last liberty, and whoever captures loses stones in return.
    ThreePointsWithoutCapturing,
    /// The attacker can start a ko in the corner when it pleases, and the defender cannot.
    BentFour,
    /// A ko that one side can end in a seki, and that neither wants to start.
    TenThousandYearKo,
    /// A seki or a death in which a side that loses one ko takes the other.
    DoubleKo,
    /// A seki in which a side could kill, and would lose more for it.
    Hanezeki,
    /// A seki with stones inside an eye space.
    BigEye,
    /// A seki in which each side has one eye.
    OneEyeEach,
    /// A seki with no eye.
    NoEyes,
    /// A seki in which a false eye serves as an eye.
    FalseEye,
    /// A seki of three or more groups.
    ManyGroups,
    /// A seki with a liberty that only one side can fill.
    OneSidedDame,
    /// A side can give up two stones and take one back, which repeats the board and costs a prisoner.
    SendingTwoReturningOne,
    /// The paper's matrix is the whole story.
    Pure,
}

impl From<CycleKind> for Kind {
    fn from(kind: CycleKind) -> Self {
        match kind {
            CycleKind::MultipleKo => Self::MultipleKo,
            CycleKind::EternalLife => Self::EternalLife,
            CycleKind::RoundRobinKo => Self::RoundRobinKo,
        }
    }
}
