//! The idea of a line, in one sentence.

use std::fmt::Display;

use crate::theme::{Detail, Idea, Theme};

/// `B1 takes the vital point of the bent three, and leaves two eyes.` The `subject` names the line's first move.
pub(crate) fn sentence(subject: impl Display, ideas: &[Idea]) -> Option<String> {
    let (first, rest) = ideas.split_first()?;
    let next = rest.iter().find(|it| matches!(it.theme, Theme::Ko | Theme::Seki)).or(rest.first());
    let tail = match (next, first.detail) {
        (Some(next), _) if !first.is_first => format!(" and {}", noun(next)),
        (Some(next), _) => format!(", and {}", predicate(next)),
        (None, Detail::Space(_, Some(eyes))) => {
            format!(", and leaves {}", if eyes == 1 { "only one eye" } else { "two eyes" })
        }
        _ => String::new(),
    };
    Some(format!("{subject} {}{tail}.", predicate(first)))
}

/// The ideas of the moves alone, for a text that has given the result.
pub(crate) fn without_result(ideas: &[Idea]) -> &[Idea] {
    let is_result = ideas.last().is_some_and(|it| matches!(it.theme, Theme::Ko | Theme::Seki));
    &ideas[..ideas.len() - usize::from(is_result)]
}

fn predicate(idea: &Idea) -> String {
    match (idea.theme, idea.detail) {
        (Theme::Seki, _) => "makes a seki".to_owned(),
        _ if !idea.is_first => format!("leads to {}", noun(idea)),
        (Theme::Ladder, _) => "starts a ladder".to_owned(),
        (Theme::Snapback, _) => "sets up a snapback".to_owned(),
        (Theme::FalseEye, _) => "makes an eye false".to_owned(),
        (Theme::VitalPoint, Detail::Space(Some(name), _)) => {
            format!("takes the vital point of the {name}")
        }
        (Theme::VitalPoint, _) => "takes the vital point of the eye space".to_owned(),
        (Theme::ShortageOfLiberties, _) => {
            "cannot be approached, for a shortage of liberties".to_owned()
        }
        (Theme::ConnectAndDie, _) => "ataris stones that would only connect and die".to_owned(),
        (Theme::EyeAgainstNone, _) => "wins the race with one eye against none".to_owned(),
        (Theme::Race, Detail::Lead(lead)) => {
            format!("wins the race by {}", if lead == 1 { "one move" } else { "two moves" })
        }
        (Theme::Connection, _) => "connects the stones".to_owned(),
        (Theme::Cut, _) => "cuts the stones off".to_owned(),
        _ => format!("is {}", noun(idea)),
    }
}

fn noun(idea: &Idea) -> &'static str {
    match idea.theme {
        Theme::Ladder => "a ladder",
        Theme::Net => "a net",
        Theme::Snapback => "a snapback",
        Theme::ThrowIn => "a throw-in",
        Theme::FalseEye => "a false eye",
        Theme::VitalPoint => "a move on the vital point",
        Theme::Hane => "a hane that reduces the eye space",
        Theme::ShortageOfLiberties => "a shortage of liberties",
        Theme::UnderTheStones => "a play under the stones",
        Theme::ConnectAndDie => "a connect-and-die",
        Theme::EyeAgainstNone => "a race of one eye against none",
        Theme::Race => "a capturing race",
        Theme::Connection => "a connection",
        Theme::Cut => "a cut",
        Theme::Seki => "a seki",
        Theme::Ko => "a ko",
    }
}

/// A theme as a heading: `False eye`. With none, it heads all that has none.
pub(crate) fn heading(theme: Option<Theme>) -> String {
    let mut name = match theme {
        None => "other".to_owned(),
        Some(Theme::ThrowIn) => "throw-in".to_owned(),
        Some(Theme::EyeAgainstNone) => "one eye against none".to_owned(),
        Some(Theme::Race) => "capturing race".to_owned(),
        Some(theme) => theme.to_string().replace('-', " "),
    };
    name[..1].make_ascii_uppercase();
    name
}
