//! What the side to move is asked to do.

use std::fmt;
use std::str::FromStr;

use goseki_life::Need;
use serde::{Serialize, Serializer};

/// The task of the side to move. It prints as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Kill all of the opponent's targets.
    Kill,
    /// Make some of one's own targets live.
    Live,
    /// Capture any chain of the opponent's targets, as with cutting stones or a part of a group.
    Capture,
    /// Lose no chain of one's own targets. `escape` parses as this too.
    Save,
    /// Keep the opponent's targets from joining its walls.
    Cut,
    /// Join one's own targets to a wall.
    Connect,
    /// Win a capturing race between the targets of both colours.
    Race,
}

/// Each goal's word, the attacker's goal before the defender's.
const WORDS: [(&str, Goal); 8] = [
    ("kill", Goal::Kill),
    ("live", Goal::Live),
    ("capture", Goal::Capture),
    ("save", Goal::Save),
    ("cut", Goal::Cut),
    ("connect", Goal::Connect),
    ("race", Goal::Race),
    ("escape", Goal::Save),
];

impl Goal {
    #[cfg(test)]
    pub(crate) const ALL: [Self; 7] =
        [Self::Kill, Self::Live, Self::Capture, Self::Save, Self::Cut, Self::Connect, Self::Race];

    pub(super) fn of(need: Need, is_defence: bool) -> Self {
        let [attack, defence] = match need {
            Need::Some => [Self::Kill, Self::Live],
            Need::All => [Self::Capture, Self::Save],
            Need::Wall => [Self::Cut, Self::Connect],
        };
        if is_defence { defence } else { attack }
    }

    pub(super) fn need(self) -> Need {
        match self {
            Self::Kill | Self::Live | Self::Race => Need::Some,
            Self::Capture | Self::Save => Need::All,
            Self::Cut | Self::Connect => Need::Wall,
        }
    }

    /// The goal in a task such as "Black to kill" or "White to play and live".
    pub(crate) fn in_comment(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).collect();
        let start = words.windows(2).position(|it| matches!(it, ["black" | "white", "to"]))?;
        let is_filler = |word: &&&str| ["play", "move", "and"].contains(word);
        words[start + 2..].iter().find(|word| !is_filler(word))?.parse().ok()
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(WORDS.iter().find(|it| it.1 == *self).map_or("", |it| it.0))
    }
}

/// Text that names no goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a goal ({words})", words = WORDS.map(|it| it.0).join(", "))]
pub struct ParseGoalError(String);

impl FromStr for Goal {
    type Err = ParseGoalError;

    fn from_str(text: &str) -> Result<Self, ParseGoalError> {
        let found = WORDS.iter().find(|it| it.0.eq_ignore_ascii_case(text.trim()));
        found.map(|it| it.1).ok_or_else(|| ParseGoalError(text.to_owned()))
    }
}

impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
