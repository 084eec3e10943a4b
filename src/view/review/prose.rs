//! The sentences for an episode, which suit a terminal, an SGF comment and a web page alike.

use goseki_go::{Colour, Move, Point, PointSet};
use goseki_life::Outcome;

use crate::problem::{Goal, Grade};
use crate::review::{Chance, Ending, Episode, Review};
use crate::text::count;
use crate::theme::{Idea, Theme};
use crate::view::phrase::line;
use crate::view::theme;

/// A line in a review is cut short sooner than one in a proof.
const MOVES: usize = 7;
/// The later moves of a guess mean little.
const GUESSED_MOVES: usize = 3;
/// Fewer stones are saved or captured. More are a group, which lives or is killed.
const GROUP: usize = 5;

/// How the text points at moves.
#[derive(Clone, Copy)]
pub(crate) enum Pointing<'a> {
    /// By their coordinates, with the lines spelt out.
    Coordinates,
    /// By the labels that the better move and the refutation have, on a board that shows the move itself and
    /// has the lines as variations.
    Labels([Option<&'a str>; 2]),
}

impl Pointing<'_> {
    /// The name of the first move of a chance's line or, for 1, of its refutation.
    fn name(self, chance: &Chance, which: usize) -> Option<String> {
        let point = [&chance.line, &chance.refutation][which].first()?.point()?;
        let label = if let Self::Labels(labels) = self { labels[which] } else { None };
        Some(label.map_or_else(|| point.to_string(), str::to_owned))
    }

    /// The end of the sentence that gives the first of these moves. It stops before a try away from the stones,
    /// and in a guess before any move away from the others.
    fn rest(self, chance: &Chance, first: Colour, moves: &[Move]) -> String {
        let is_proved = chance.is_proved();
        let (mut fight, most) =
            if is_proved { (chance.stones, MOVES) } else { (PointSet::EMPTY, GUESSED_MOVES) };
        let mut is_near = |point: Point| {
            let is_near = fight.grown().grown().contains(point);
            fight.insert(point);
            is_near
        };
        let is_answer = |at: usize| at == 0 || is_proved && at.is_multiple_of(2);
        let told = moves
            .iter()
            .take(most)
            .enumerate()
            .take_while(|(at, by)| by.point().is_some_and(|it| is_near(it) || is_answer(*at)));
        let moves = &moves[..told.count()];
        let is_spelt = moves.len() > 1 && matches!(self, Self::Coordinates);
        if is_spelt { format!(": {}.", line(first, moves)) } else { ".".to_owned() }
    }
}

/// `White's 12 stones at L5 could have lived`. Of a proved chance, it is sure only of the stones that the
/// proof is about.
pub(crate) fn title(episode: &Episode) -> String {
    let last = episode.last();
    let place = last.targets.first().map(|point| point.to_string()).unwrap_or_default();
    let is_own = last.before.goal == Goal::Live;
    if episode.owner.is_none() && last.before.outcome.killer() == Some(last.player) {
        return format!("{} could have won the race at {place}", last.player.name());
    }
    let hope = match (last.before.outcome.found(), is_own) {
        (Some(Outcome::Ko { .. }), true) => "had a ko",
        (Some(Outcome::Ko { .. }), false) => "been attacked with a ko",
        (Some(Outcome::Seki), true) => "lived in seki",
        (Some(Outcome::Seki), false) => "been held to a seki",
        (_, true) if last.after.outcome.is_seki() => "lived without a seki",
        (_, true) if last.after.outcome.is_ko() => "lived without a ko",
        (_, false) if last.after.outcome.is_ko() => "been killed without a ko",
        (_, true) => {
            if is_group(last) {
                "lived"
            } else {
                "been saved"
            }
        }
        (_, false) => {
            if is_group(last) {
                "been killed"
            } else {
                "been captured"
            }
        }
    };
    let stones =
        if last.is_proved() || episode.owner.is_none() { last.targets } else { episode.stones };
    let owner = if is_own { last.player } else { !last.player };
    let others = (episode.stones - stones).len();
    let others = match episode.owner {
        None if is_own && last.before.outcome.is_life() => ", and probably won a race".to_owned(),
        Some(_) if others > 1 => format!(", and probably {others} more with them"),
        _ => String::new(),
    };
    format!(
        "{}'s {} at {place} could have {hope}{others}",
        owner.name(),
        count(stones.len(), "stone")
    )
}

/// Stones that only need to be connected are saved or captured, however many they are.
fn is_group(chance: &Chance) -> bool {
    chance.stones.len() >= GROUP && !chance.ideas.iter().any(|it| is_link(it))
}

fn is_link(ideas: &[Idea]) -> bool {
    ideas.iter().any(|it| matches!(it.theme, Theme::Connection | Theme::Cut))
}

/// `Move 114: White J1`.
pub(crate) fn deed(chance: &Chance) -> String {
    format!("Move {}: {}", chance.move_number, line(chance.player, &[chance.played]))
}

/// `proved`, `likely`.
pub(crate) fn standing(chance: &Chance) -> &'static str {
    if chance.is_proved() { "proved" } else { "likely" }
}

/// What the side to move is to do, as a problem says it.
pub(crate) fn task(chance: &Chance) -> String {
    format!("{} to {}.", chance.player.name(), chance.before.goal)
}

/// `kills`, `gets a ko`: what the side to move has.
fn result(chance: &Chance, grade: &Grade) -> &'static str {
    match (grade.outcome.found(), is_group(chance)) {
        (Some(Outcome::Kill(_) | Outcome::Exchange(_)), true) => "kills",
        (Some(Outcome::Kill(_) | Outcome::Exchange(_)), false) => "captures them",
        (Some(Outcome::Ko { .. }), _) => "gets a ko",
        (Some(Outcome::Seki), _) => "gets a seki",
        (_, true) => "lives",
        (_, false) => "saves them",
    }
}

/// The idea of the better move, or else that of the refutation.
pub(crate) fn idea(chance: &Chance) -> Option<String> {
    let name = |which| Pointing::Coordinates.name(chance, which);
    name(0).and_then(|it| theme::sentence(it, &chance.ideas[0])).or_else(|| {
        theme::sentence(format!("{} {}", (!chance.player).name(), name(1)?), &chance.ideas[1])
    })
}

/// A chance in full, without its move number. Only a proved one is called a mistake.
pub(crate) fn chance(chance: &Chance, pointing: Pointing) -> String {
    let (player, other) = (chance.player.name(), (!chance.player).name());
    let likely = if chance.is_proved() { "" } else { "probably " };
    let worth = count(chance.points as usize, "point");
    let played = match pointing {
        Pointing::Coordinates => format!("{player} {}", chance.played),
        Pointing::Labels(_) => "This move".to_owned(),
    };
    let deed = match chance.played {
        Move::Pass => format!("{player} passed, and left about {worth} here."),
        _ if chance.is_elsewhere => {
            format!("{player} played elsewhere, and left about {worth} here.")
        }
        _ if chance.is_mistake() => format!("{played} is a mistake."),
        _ if chance.is_in_ko => {
            format!("{played}, in a ko fight, {likely}gives something up here.")
        }
        _ => format!("{played} looks wrong."),
    };
    let [before, after] =
        [&chance.before, &chance.after].map(|it| format!("{likely}{}", result(chance, it)));
    // The result is given, so a ko or a seki alone is no news. Nor is it that the point which connects also cuts.
    let [own, theirs] =
        chance.ideas.each_ref().map(|it| theme::sentence("It", theme::without_result(it)));
    let theirs =
        theirs.filter(|it| own.as_ref() != Some(it) && !chance.ideas.iter().all(|it| is_link(it)));
    let explained = |claim: String, why: Option<String>, rest: String| match why {
        Some(why) => format!("{claim}. {}{rest}", why.trim_end_matches('.')),
        None => claim + &rest,
    };
    let better = match pointing.name(chance, 0) {
        Some(name) => explained(
            format!("{name} {before}"),
            own,
            pointing.rest(chance, chance.player, &chance.line),
        ),
        None => format!("With no move here, {player} {before}."),
    };
    let punished = match pointing.name(chance, 1) {
        Some(name) => explained(
            format!("After the game's move, {other} {after} with {name}"),
            theirs,
            pointing.rest(chance, !chance.player, &chance.refutation),
        ),
        None => format!("After the game's move, {other} {after} without another move."),
    };
    format!("{deed} {better} {punished}")
}

/// The last chance, and then what else there is to know: a paragraph each.
pub(crate) fn story(episode: &Episode, pointing: Pointing) -> Vec<String> {
    let last = episode.last();
    let told = match pointing {
        Pointing::Coordinates => format!("Move {}: {}", last.move_number, chance(last, pointing)),
        Pointing::Labels(_) => chance(last, pointing),
    };
    let stones = episode
        .owner
        .map_or(format!("{}'s stones", last.player.name()), |_| "the stones".to_owned());
    let anyway = if episode.owner == Some(!last.player) { " all the same" } else { "" };
    let ending = match episode.ending {
        Ending::Captured(number) => {
            Some(format!("In the game {stones} were captured at move {number}{anyway}."))
        }
        Ending::Dead => Some(format!("In the game {stones} died{anyway}.")),
        Ending::Standing => None,
    };
    let rest = Vec::from_iter([earlier(episode), ending].into_iter().flatten()).join(" ");
    [told, rest].into_iter().filter(|it| !it.is_empty()).collect()
}

fn earlier(episode: &Episode) -> Option<String> {
    let (_, chances) = episode.chances.split_last()?;
    let first = chances.first()?;
    let (player, number) = (first.player.name(), first.move_number);
    if chances.len() == 1 {
        return Some(format!("{player} had missed a chance here at move {number}."));
    }
    let own = chances.iter().filter(|it| it.player == first.player).count();
    let others = match chances.len() - own {
        0 => String::new(),
        others => format!(", and {} {others}", (!first.player).name()),
    };
    Some(format!(
        "From move {number} on, {player} had already missed {} here{others}.",
        count(own, "chance")
    ))
}

/// What a review with no episode has looked at.
pub(crate) fn looked_at(review: &Review) -> String {
    match review.groups {
        0 => "No group of three or more stones was ever in doubt.".to_owned(),
        groups => format!(
            "The game had {} in doubt, but no missed chance was found that is large enough to tell.",
            count(groups, "group")
        ),
    }
}
