//! The turning points of a game.

use goseki_go::{Colour, Move};

use super::verdict::{fate, inline};
use crate::fight::{Change, Event, Fight};
use crate::view::phrase::{line, list, stones};

/// What a move did, as a short heading: `Kill missed`.
pub(crate) fn event_title(event: &Event) -> &'static str {
    match event.change {
        Change::Arose => "A fight takes shape",
        Change::SekiMade => "Seki made",
        Change::KillMissed => "Kill missed",
        Change::DefenceMissed => "Defence missed",
        Change::SekiBroken => "Seki broken",
        Change::SekiCollapsed => "Seki collapsed",
        Change::PlayedElsewhere => "Played elsewhere",
        Change::Killed => "Killed",
        Change::Lived => "Lived",
        Change::Shifted => "The fight changes",
    }
}

/// The whole story of a turning point, without its move number.
pub(crate) fn event(event: &Event) -> String {
    let mut sentences = vec![deed(event), verdicts(event)];
    sentences.extend(better(event));
    let stakes: Vec<String> = Colour::BOTH
        .into_iter()
        .filter(|&side| !event.stakes[side].is_empty())
        .map(|side| stones(Some(side), &event.stakes[side]))
        .collect();
    if !stakes.is_empty() {
        sentences.push(format!("At stake: {}.", list(stakes, "and")));
    }
    sentences.join(" ")
}

fn deed(event: &Event) -> String {
    let played = match event.played {
        Move::Play(point) => format!("{} {point}", event.player.name()),
        Move::Pass => format!("{}'s pass", event.player.name()),
    };
    let place =
        event.before.as_ref().or(event.after.as_ref()).map(super::place).unwrap_or_default();
    let deed = match event.change {
        Change::Arose => format!("shapes a fight at {place}"),
        Change::SekiMade => format!("makes a seki at {place}"),
        Change::KillMissed => format!("misses a kill at {place}"),
        Change::DefenceMissed => format!("misses a defence at {place}"),
        Change::SekiBroken => format!("fills a liberty and breaks the seki at {place}"),
        Change::SekiCollapsed => format!("makes the seki at {place} collapse with its wall"),
        Change::PlayedElsewhere => format!("leaves the fight at {place}"),
        Change::Killed => format!("settles the fight at {place} by a kill"),
        Change::Lived => format!("settles the fight at {place} with life"),
        Change::Shifted => format!("changes the fight at {place}"),
    };
    if event.mistake {
        format!("{played} is a mistake: it {deed}.")
    } else {
        format!("{played} {deed}.")
    }
}

fn verdicts(event: &Event) -> String {
    let said = |fight: &Fight| {
        inline(fight.verdict()) + if fight.is_proved() { "" } else { " (not proved)" }
    };
    match (event.before.as_ref().map(said), event.after.as_ref().map(said)) {
        (Some(before), Some(after)) if before == after => {
            format!("Still: {after}.{}", lost_turn(event).unwrap_or_default())
        }
        (Some(before), Some(after)) => format!("Before: {before}. After: {after}."),
        (Some(before), None) => format!("Before: {before}. Now the fight is over."),
        (None, after) => format!("Now: {}.", after.unwrap_or_default()),
    }
}

/// What a move in the fight has lost, although it leaves the verdict as it was.
fn lost_turn(event: &Event) -> Option<String> {
    let (player, before) =
        (event.player, event.before.as_ref().filter(|_| event.change.is_error())?);
    let had = fate(player, before.first[player].outcome);
    let has = fate(!player, event.after.as_ref()?.first[!player].outcome);
    Some(format!(" The right move {had}, but now {} moves first and {has}.", (!player).name()))
}

/// A move elsewhere may be the larger one, so the local move is then only described.
fn better(event: &Event) -> Option<String> {
    let moves = line(event.player, &event.better);
    Some(match (event.better.first()?, event.mistake) {
        (Move::Pass, true) => "Better: no move here.".to_owned(),
        (Move::Pass, false) => "The fight needed no move.".to_owned(),
        (Move::Play(_), true) => format!("Better: {moves}."),
        (Move::Play(_), false) => format!("The local move was {moves}."),
    })
}
