//! The moves and points of Go in property values. sgf-parse parses them; what it refuses, or reads
//! otherwise than people mean it, is settled here.

use goseki_go::{Colour, Move, Point, PointSet, Size};
use sgf_parse::SgfProp;
use sgf_parse::go::{self, Prop};

use super::error::excerpt;
use super::tree::{Node, Property};

/// One value as a typed property. Each is parsed alone, so that a bad one spoils no other.
pub(super) fn parse(name: &str, value: &str) -> Prop {
    Prop::new(name.to_owned(), vec![value.trim().to_owned()])
}

/// SGF counts rows from the top.
fn on_board(point: go::Point, size: Size) -> Option<Point> {
    let y = size.height().checked_sub(point.y)?.checked_sub(1)?;
    Point::new(point.x, y).filter(|&point| size.contains(point))
}

/// A move, and whether it was written in a way that the standard does not know.
pub(super) struct Played {
    pub colour: Colour,
    pub choice: Move,
    pub is_irregular: bool,
}

fn move_property(node: Node<'_>) -> Option<Property<'_>> {
    node.properties().find(|property| matches!(property.name(), "B" | "W"))
}

/// OGS writes the stones of a forked game as one `B` or `W`, which can only be setup.
pub(super) fn has_several_points(node: Node<'_>) -> bool {
    move_property(node).is_some_and(|property| {
        property.values().enumerate().any(|(index, value)| index > 0 || value.contains(':'))
    })
}

/// What a node puts on which points, in the order in which it is done.
pub(super) fn setup(node: Node<'_>, size: Size) -> Result<[(Option<Colour>, PointSet); 3], String> {
    let stones = |added: &str, played: &str| {
        let played =
            if has_several_points(node) { points(node, played, size)? } else { PointSet::EMPTY };
        Ok::<_, String>(points(node, added, size)? | played)
    };
    Ok([
        (None, points(node, "AE", size)?),
        (Some(Colour::Black), stones("AB", "B")?),
        (Some(Colour::White), stones("AW", "W")?),
    ])
}

/// The move of a node. The error is the cause, without a place.
pub(super) fn played(node: Node<'_>, size: Size) -> Result<Option<Played>, String> {
    let Some(property) = move_property(node).filter(|_| !has_several_points(node)) else {
        return Ok(None);
    };
    let name = property.name();
    let colour = if name == "B" { Colour::Black } else { Colour::White };
    let value = property.values().next().unwrap_or_default();
    let quoted = || format!("{name}[{}]", excerpt(&value));
    if let Some(choice) = regular_move(&value, size) {
        return Ok(Some(Played { colour, choice, is_irregular: false }));
    }
    let plain = value.split_whitespace().collect::<String>().to_ascii_lowercase();
    let choice = match plain.as_str() {
        "pass" | "zz" | ".." | "``" => Some(Move::Pass),
        _ => regular_move(&plain, size).or_else(|| board_coordinate(&plain, size).map(Move::Play)),
    };
    match (choice, parse(name, &plain)) {
        (Some(choice), _) => Ok(Some(Played { colour, choice, is_irregular: true })),
        (None, Prop::Invalid(..)) if plain.parse::<Point>().is_err() => {
            Err(format!("{} is not a move", quoted()))
        }
        (None, _) => Err(format!("{} is off the {size} board", quoted())),
    }
}

/// SmartGo writes a point as it is spoken, such as `R16`.
fn board_coordinate(value: &str, size: Size) -> Option<Point> {
    value.trim().parse().ok().filter(|&point| size.contains(point))
}

fn regular_move(value: &str, size: Size) -> Option<Move> {
    const OLD_PASS: go::Point = go::Point { x: 19, y: 19 };
    match value.parse().ok()? {
        go::Move::Pass => Some(Move::Pass),
        go::Move::Move(point) => {
            on_board(point, size).map(Move::Play).or((point == OLD_PASS).then_some(Move::Pass))
        }
    }
}

pub(super) fn labels(node: Node<'_>, size: Size) -> Vec<(Point, String)> {
    let label = |value: &str| {
        let (place, text) = value.split_once(':')?;
        Some((on_board(place.trim().parse().ok()?, size)?, text.to_owned()))
    };
    node.values("LB").filter_map(|it| label(&it)).collect()
}

/// The points of a list, with its rectangles filled in, however often the node repeats the name.
pub(super) fn points(node: Node<'_>, name: &str, size: Size) -> Result<PointSet, String> {
    let mut points = PointSet::EMPTY;
    for value in node.values(name).filter(|value| !value.trim().is_empty()) {
        let corner = |text: &str| match text.trim().parse() {
            Ok(point) => on_board(point, size)
                .ok_or_else(|| format!("{name}[{}] is off the {size} board", excerpt(&value))),
            Err(_) => board_coordinate(text, size)
                .ok_or_else(|| format!("{name}[{}] is not a point", excerpt(&value))),
        };
        // sgf-parse wants the corners in order, and editors write them as the mouse was dragged.
        let (from, to) = value.split_once(':').unwrap_or((&value, &value));
        let (from, to) = (corner(from)?, corner(to)?);
        let end =
            |pick: fn(u8, u8) -> u8| Point::at(pick(from.x(), to.x()), pick(from.y(), to.y()));
        points |= PointSet::rectangle(end(u8::min), end(u8::max));
    }
    Ok(points)
}

/// The side that `PL` names. Old files number the sides.
pub(super) fn player(node: Node<'_>) -> Option<Colour> {
    let value = node.value("PL")?;
    match (parse("PL", &value), value.trim()) {
        (Prop::PL(sgf_parse::Color::Black), _) | (_, "1") => Some(Colour::Black),
        (Prop::PL(sgf_parse::Color::White), _) | (_, "2") => Some(Colour::White),
        (_, word) => word.parse().ok(),
    }
}
