//! The sentences for the status of a group.

use goseki_go::{Board, Colour};

use crate::status::{Group, Status};
use crate::view::phrase::{assumption, stones};
use crate::view::{theme, verified};

/// `5 white stones at A1: unsettled (proved)`.
pub(crate) fn status(group: &Group) -> String {
    let word = match group.status() {
        Status::Alive => "alive",
        Status::Dead => "dead",
        Status::Seki => "in seki",
        Status::Unsettled if group.is_ko => "unsettled, with a ko",
        Status::Unsettled => "unsettled",
    };
    let standing = if group.finding.is_proved() { "proved" } else { "a guess" };
    format!("{}: {word} ({standing})", stones(Some(group.colour), &group.stones))
}

/// The same with each side's move, and what a proof assumes.
pub(crate) fn group(group: &Group, board: &Board) -> String {
    let first = |side: Colour| {
        let verb = match (side == group.colour, group.is_ko) {
            (true, true) => "defends",
            (false, true) => "attacks",
            (true, false) => "lives",
            (false, false) => "kills",
        };
        Some(format!("{} {verb} with {}", side.name(), group.moves[side]?))
    };
    let moves: Vec<String> = [group.colour, !group.colour].into_iter().filter_map(first).collect();
    let idea = |side: Colour| {
        let subject = format!("{} {}", side.name(), group.moves[side]?);
        theme::sentence(subject, theme::without_result(&group.ideas[side]))
    };
    let sentences = [
        Some(format!("{}.", status(group))),
        (!moves.is_empty()).then(|| format!("{}.", moves.join("; "))),
        idea(group.colour),
        idea(!group.colour),
        assumption(&group.walls, board),
        group.verified.as_ref().map(verified::sentence),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
