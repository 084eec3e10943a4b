//! What the side to move is asked to do.

use goseki_life::Need;
use serde::Serialize;
use strum::{Display, EnumString, VariantNames};

/// The task of the side to move. It prints as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, EnumString, VariantNames)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = ParseGoalError, parse_err_fn = not_a_goal)]
#[non_exhaustive]
pub enum Goal {
    /// Kill all of the opponent's targets.
    Kill,
    /// Make some of one's own targets live.
    Live,
    /// Capture any chain of the opponent's targets, as with cutting stones or a part of a group.
    Capture,
    /// Lose no chain of one's own targets. `escape` parses as this too.
    #[strum(to_string = "save", serialize = "escape")]
    Save,
    /// Keep the opponent's targets from joining its walls.
    Cut,
    /// Join one's own targets to a wall.
    Connect,
    /// Win a capturing race between the targets of both colours.
    Race,
}

impl Goal {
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

/// Text that names no goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a goal ({words}, escape)", words = Goal::VARIANTS.join(", "))]
pub struct ParseGoalError(String);

fn not_a_goal(text: &str) -> ParseGoalError {
    ParseGoalError(text.to_owned())
}
