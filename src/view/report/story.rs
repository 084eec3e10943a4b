//! Turning points, grouped by the fight that they belong to.

use std::cmp::Reverse;

use serde::Serialize;

use super::answers::{Play, Tone};
use super::frame::frames;
use crate::fight::{Change, Event, Fight};
use crate::go::{Colour, Move, PointSet};
use crate::sgf::{Position, Record};
use crate::view::analysis::prose;

/// The turning points of one fight or group, in the order of the game.
#[derive(Serialize)]
pub(super) struct Story {
    title: String,
    /// What is at stake, in `unit`s.
    size: usize,
    unit: &'static str,
    turns: Vec<Turn>,
}

#[derive(Serialize)]
struct Turn {
    #[serde(rename = "move")]
    move_number: usize,
    player: Colour,
    played: Move,
    kind: Kind,
    title: &'static str,
    text: String,
    proved: bool,
    /// The stones of the fight, before and after.
    stones: PointSet,
    /// Those whose fate the move changed.
    stakes: PointSet,
    /// A line in place of the move.
    better: Option<Play>,
    /// A line after the move.
    refutation: Option<Play>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Mistake,
    Elsewhere,
    Seki,
    Killed,
    Lived,
    Change,
}

/// A story for each set of events whose fights share stones, the largest first.
pub(super) fn of_history(record: &Record, events: &[Event]) -> Vec<Story> {
    let positions: Vec<Position> = record.positions().collect();
    let mut groups: Vec<Vec<Turn>> = Vec::new();
    for turn in events.iter().map(|event| Turn::of_event(&positions, event)) {
        let shares =
            |group: &mut Vec<Turn>| group.iter().any(|it| it.stones.intersects(&turn.stones));
        let mut joined: Vec<Turn> = groups.extract_if(.., shares).flatten().collect();
        joined.push(turn);
        joined.sort_by_key(|it| it.move_number);
        groups.push(joined);
    }
    let story = |turns: Vec<Turn>| {
        let largest = turns.iter().map(|it| it.stones).max_by_key(PointSet::len)?;
        let title = format!("The fight at {}", largest.first()?);
        Some(Story { title, size: largest.len(), unit: "stone", turns })
    };
    let mut stories: Vec<Story> = groups.into_iter().filter_map(story).collect();
    stories.sort_by_key(|it| Reverse(it.size));
    stories
}

impl Turn {
    fn of_event(positions: &[Position], event: &Event) -> Self {
        let fights = || event.before.iter().chain(&event.after);
        let kind = match event.change {
            _ if event.mistake => Kind::Mistake,
            Change::PlayedElsewhere => Kind::Elsewhere,
            Change::SekiMade => Kind::Seki,
            Change::Killed | Change::SekiCollapsed => Kind::Killed,
            Change::Lived => Kind::Lived,
            _ => Kind::Change,
        };
        let punished = event.after.as_ref().filter(|_| event.mistake);
        let refutation = punished.map_or(&[][..], |fight| &fight.first[!event.player].line);
        let (before, after) = (&positions[event.move_number - 1], &positions[event.move_number]);
        Self {
            move_number: event.move_number,
            player: event.player,
            played: event.played,
            kind,
            title: prose::event_title(event),
            text: prose::event(event),
            proved: fights().all(Fight::is_proved),
            stones: PointSet::union(fights().map(Fight::all_stones)),
            stakes: event.stakes.black | event.stakes.white,
            better: line(before, event.player, &event.better, Tone::Good, "In place of the move"),
            refutation: line(after, !event.player, refutation, Tone::Bad, "After the move"),
        }
    }
}

/// A line to show, unless it is empty or starts with a pass.
fn line(
    position: &Position,
    first: Colour,
    moves: &[Move],
    tone: Tone,
    lead: &str,
) -> Option<Play> {
    moves.first()?.point()?;
    let text = format!("{lead}: {}.", prose::line(first, moves));
    Some(Play { tone, text, frames: frames(&position.board, first, moves) })
}
