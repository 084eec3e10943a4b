//! The sentences for an episode, which suit a terminal, an SGF comment and a web page alike.

use goseki_go::{Colour, Move};
use goseki_life::Outcome;

use crate::problem::Grade;
use crate::review::{Chance, Ending, Episode, Review};
use crate::text::count;
use crate::view::phrase::{line, list};

/// A line in a review is cut short sooner than one in a proof.
const MOVES: usize = 7;

/// `White's 12 stones at L5 could have lived`.
pub(crate) fn title(episode: &Episode) -> String {
    let last = episode.last();
    let place = last.targets.first().map(|point| point.to_string()).unwrap_or_default();
    let Some(owner) = episode.owner else {
        let gain = match last.before.outcome.found() {
            Some(Outcome::Ko { .. }) => "had a ko in",
            Some(Outcome::Seki) => "had a seki in",
            _ => "won",
        };
        return format!("{} could have {gain} the race at {place}", last.player.name());
    };
    let hope = match (last.before.outcome.found(), last.player == owner) {
        (Some(Outcome::Ko { .. }), true) => "had a ko",
        (Some(Outcome::Ko { .. }), false) => "been attacked with a ko",
        (Some(Outcome::Seki), _) => "lived in seki",
        (_, true) => "lived",
        (_, false) => "been killed",
    };
    format!(
        "{}'s {} at {place} could have {hope}",
        owner.name(),
        count(episode.stones.len(), "stone")
    )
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
fn result(grade: &Grade) -> &'static str {
    match grade.outcome.found() {
        Some(Outcome::Kill(_) | Outcome::Exchange(_)) => "kills",
        Some(Outcome::Ko { .. }) => "gets a ko",
        Some(Outcome::Seki) => "makes a seki",
        _ => "lives",
    }
}

fn shown(first: Colour, moves: &[Move]) -> String {
    let moves = &moves[..moves.iter().take(MOVES).take_while(|&&it| it != Move::Pass).count()];
    if moves.len() > 1 { format!(": {}.", line(first, moves)) } else { ".".to_owned() }
}

/// A chance in full, without its move number. Only a proved one is called a mistake.
pub(crate) fn chance(chance: &Chance) -> String {
    let (player, other) = (chance.player.name(), (!chance.player).name());
    let (played, likely) = (chance.played, if chance.is_proved() { "" } else { "probably " });
    let worth = count(chance.points as usize, "point");
    let deed = match played {
        Move::Pass => format!("{player} passed, and left about {worth} here."),
        _ if chance.is_elsewhere => {
            format!("{player} chose {played}, and left about {worth} here.")
        }
        _ if chance.is_mistake() => format!("{player} {played} is a mistake."),
        _ if chance.is_in_ko => {
            format!("{player} {played}, in a ko fight, {likely}gives something up here.")
        }
        _ => format!("{player} {played} {likely}does not work."),
    };
    let better = match chance.better {
        Move::Pass => format!("With no move here, {player} {likely}{}.", result(&chance.before)),
        better => format!(
            "{better} {likely}{}{}",
            result(&chance.before),
            shown(chance.player, &chance.line)
        ),
    };
    let reply = match chance.refutation.first() {
        Some(Move::Play(point)) => format!("with {point}"),
        _ => "with no move".to_owned(),
    };
    let punished = shown(!chance.player, &chance.refutation);
    format!(
        "{deed} {better} As played, {other} {likely}{} {reply}{punished}",
        result(&chance.after)
    )
}

/// The last chance, the earlier ones, and the end: a paragraph each.
pub(crate) fn story(episode: &Episode) -> Vec<String> {
    let last = episode.last();
    let heading = if episode.chances.len() > 1 { "the last chance, " } else { "" };
    let mut paragraphs =
        vec![format!("Move {} ({heading}{}): {}", last.move_number, standing(last), chance(last))];
    paragraphs.extend(earlier(episode));
    let stones = episode
        .owner
        .map_or(format!("{}'s stones", last.player.name()), |_| "The stones".to_owned());
    paragraphs.push(match episode.ending {
        Ending::Captured(number) => format!("{stones} were captured at move {number}."),
        Ending::Dead => format!("{stones} look dead at the end of the record."),
        Ending::Standing => format!("{stones} still stand at the end of the record."),
    });
    paragraphs
}

fn earlier(episode: &Episode) -> Option<String> {
    let [first, _, ..] = &episode.chances[..] else { return None };
    let counts = Colour::BOTH.into_iter().filter_map(|side| {
        let chances = episode.chances.iter().filter(|it| it.player == side).count();
        (chances > 0).then(|| format!("{} for {}", count(chances, "chance"), side.name()))
    });
    let better = first.better.point().map_or("no move here".to_owned(), |it| it.to_string());
    let (number, player) = (first.move_number, first.player.name());
    Some(format!(
        "In all, {}. The first was {player}'s at move {number}, with {better} ({}).",
        list(counts, "and"),
        standing(first),
    ))
}

/// What a review with no episode has looked at.
pub(crate) fn looked_at(review: &Review) -> String {
    match review.groups {
        0 => "No group of three or more stones was ever in doubt.".to_owned(),
        groups => format!(
            "Followed {} in doubt, move by move, and found no move that gave away enough.",
            count(groups, "group")
        ),
    }
}
