//! The six rule sets that have a name.

use std::str::FromStr;

use serde::Serialize;

use super::ParseError;

/// A preset of [`RuleSet`](super::RuleSet). It parses from the names that servers write in SGF's
/// `RU`, in any letter case, and ignores what follows the name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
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

#[doc(hidden)]
impl Rules {
    /// Whether stones on the board score. Such rules play every dispute out, so bent four in the
    /// corner is a ko; the others settle it with no ko threats, so it is dead.
    pub fn counts_area(self) -> bool {
        !matches!(self, Self::Japanese | Self::Korean)
    }

    /// The name as it stands in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::Japanese => "Japanese",
            Self::Korean => "Korean",
            Self::Chinese => "Chinese",
            Self::Aga => "AGA",
            Self::NewZealand => "New Zealand",
            Self::TrompTaylor => "Tromp-Taylor",
        }
    }
}

/// Each preset's abbreviations and its names. A name comes before any that is the start of it.
const NAMES: [(Rules, &[&str], &[&str]); 6] = [
    (Rules::Japanese, &["jp", "jpn", "ja"], &["japanese", "japan", "日本"]),
    (Rules::Korean, &["kr", "ko", "kor"], &["korean", "korea", "한국", "韩国", "韓国"]),
    (Rules::Chinese, &["cn", "zh", "chn"], &["chinese", "china", "中国", "中國"]),
    (Rules::Aga, &["bga", "us"], &["aga", "american", "british", "french"]),
    (Rules::NewZealand, &["nz"], &["newzealand"]),
    (Rules::TrompTaylor, &["tt"], &["tromptaylor", "tromp"]),
];

/// A name in lower case, without spaces and punctuation.
pub(super) fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The preset that [`letters`] start with, and the rest of them.
pub(super) fn preset_at_start(letters: &str) -> Option<(Rules, &str)> {
    NAMES.into_iter().find_map(|(preset, abbreviations, names)| {
        let rest = names.iter().find_map(|name| letters.strip_prefix(name));
        Some((preset, rest.or(abbreviations.contains(&letters).then_some(""))?))
    })
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        const EXPECTED: &str =
            "a rule set (japanese, korean, chinese, aga, new-zealand or tromp-taylor)";
        let preset = preset_at_start(&letters(text)).map(|(preset, _)| preset);
        preset.ok_or_else(|| ParseError::new(text, EXPECTED))
    }
}
