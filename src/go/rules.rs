//! The rule sets, by name.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::ParseError;

/// A rule set. It parses from the names that servers write in SGF's `RU`, in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Territory and prisoners; nothing in a seki counts.
    #[default]
    Japanese,
    /// Counted as the Japanese rules are.
    Korean,
    /// Stones and territory.
    Chinese,
    /// The American Go Association's: stones and territory.
    Aga,
    /// Stones and territory; suicide is allowed.
    NewZealand,
    /// Stones and the empty points that reach one colour; suicide is allowed.
    TrompTaylor,
}

impl Rules {
    /// Whether stones on the board score. Such rules play every dispute out, so bent four in the
    /// corner is a ko; the others settle it with no ko threats, so it is dead.
    pub(crate) fn counts_area(self) -> bool {
        !matches!(self, Self::Japanese | Self::Korean)
    }

    /// Whether a player may take the last liberty of a chain of their own.
    pub(crate) fn allows_suicide(self) -> bool {
        matches!(self, Self::NewZealand | Self::TrompTaylor)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Japanese => "japanese",
            Self::Korean => "korean",
            Self::Chinese => "chinese",
            Self::Aga => "aga",
            Self::NewZealand => "new-zealand",
            Self::TrompTaylor => "tromp-taylor",
        })
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name: String = text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        let is = |short: &[&str], long: &[&str]| {
            short.contains(&name.as_str()) || long.iter().any(|start| name.starts_with(start))
        };
        if is(&["jp", "jpn", "ja"], &["japan", "日本"]) {
            Ok(Self::Japanese)
        } else if is(&["kr", "ko", "kor"], &["korea", "한국", "韩国", "韓国"]) {
            Ok(Self::Korean)
        } else if is(&["cn", "zh", "chn"], &["chinese", "china", "中国", "中國"]) {
            Ok(Self::Chinese)
        } else if is(&["bga"], &["aga", "american", "british", "french"]) {
            Ok(Self::Aga)
        } else if is(&["nz"], &["newzealand"]) {
            Ok(Self::NewZealand)
        } else if is(&["tt"], &["tromp"]) {
            Ok(Self::TrompTaylor)
        } else {
            Err(ParseError::new(
                text,
                "a rule set (japanese, korean, chinese, aga, new-zealand or tromp-taylor)",
            ))
        }
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
