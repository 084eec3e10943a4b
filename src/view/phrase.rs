//! Lists, counts and lines of play, in words.

use std::fmt::Display;

use goseki_go::{Board, Colour, Move, PointSet};
use goseki_record::Record;

use crate::text::count;

/// The most points that a sentence names.
const NAMED: usize = 8;
/// The most moves of a line that it gives.
const MOVES: usize = 11;

/// `A`, `A and B`, `A, B and C`; `last` is the word before the last item.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// `A1, A2 and B1`. A long list is cut short.
pub(crate) fn points(points: &PointSet) -> String {
    let named = if points.len() > NAMED + 1 { NAMED } else { points.len() };
    let rest = (named < points.len()).then(|| format!("{} more", points.len() - named));
    list(points.iter().take(named).map(|point| point.to_string()).chain(rest), "and")
}

/// `5 white stones at A1 and C3`, with one point of each chain.
pub(crate) fn stones(colour: Option<Colour>, stones: &PointSet) -> String {
    let noun = colour.map_or("stone".to_owned(), |colour| format!("{colour} stone"));
    let places = stones.components().filter_map(|chain| chain.first()).collect();
    format!("{} at {}", count(stones.len(), &noun), points(&places))
}

/// `Black A1, White B1, Black passes`, for moves that alternate from `first`. A long line is cut
/// short.
pub(crate) fn line(first: Colour, moves: &[Move]) -> String {
    let said = |(played, side): (&Move, Colour)| match played {
        Move::Play(point) => format!("{} {point}", side.name()),
        Move::Pass => format!("{} passes", side.name()),
    };
    let turns = moves.iter().zip(first.turns());
    let rest = (moves.len() > MOVES).then(|| "and so on".to_owned());
    turns.take(MOVES).map(said).chain(rest).collect::<Vec<_>>().join(", ")
}

/// `Honinbo (Black) against Meijin (White)`, if the record names anyone.
pub(crate) fn pairing(record: &Record) -> Option<String> {
    let players = record.players();
    let named = |side: Colour| match players[side] {
        Some(name) if name != side.name() => format!("{name} ({})", side.name()),
        _ => side.name().to_owned(),
    };
    let [black, white] = Colour::BOTH.map(named);
    (black != "Black" || white != "White").then(|| format!("{black} against {white}"))
}

/// Breaks text at spaces into lines of at most `width` characters.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The point by which each wall is named.
pub(crate) fn wall_places(walls: &PointSet, board: &Board) -> PointSet {
    board.parts(*walls).filter_map(|wall| wall.first()).collect()
}

/// The walls that a proof takes to be alive, if it has any.
pub(crate) fn assumption(walls: &PointSet, board: &Board) -> Option<String> {
    let places = wall_places(walls, board);
    match places.len() {
        0 => None,
        1 => Some(format!("This holds while the wall at {} lives.", points(&places))),
        _ => Some(format!("This holds while the walls at {} live.", points(&places))),
    }
}

#[cfg(test)]
mod tests {
    use goseki_go::Board;

    use super::*;

    #[test]
    fn stones_are_named_by_one_point_of_each_chain() {
        let board: Board = "O.OO/O..O".parse().unwrap();
        let white = board.stones(Colour::White);
        assert_eq!(stones(Some(Colour::White), &white), "5 white stones at A1 and D1");
    }

    #[test]
    fn a_long_list_of_points_is_cut_short() {
        let board: Board = "............".parse().unwrap();
        assert_eq!(points(&board.empty()), "A1, B1, C1, D1, E1, F1, G1, H1 and 4 more");
    }

    #[test]
    fn lines_are_broken_at_spaces() {
        assert_eq!(wrap("one two three four", 7), ["one two", "three", "four"]);
    }
}
