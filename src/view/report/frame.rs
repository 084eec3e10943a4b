//! What each move changes on the board. The scripts know no rule of Go, and only apply these.

use std::collections::BTreeMap;

use goseki_go::{Board, Colour, Move, PointSet, Size, symbol};
use goseki_record::{Node, Position, Record};
use serde::Serialize;

use crate::view::svg::star_points;

/// A record's line of play.
#[derive(Serialize)]
pub(crate) struct Replay {
    size: Size,
    stars: PointSet,
    /// The setup, and then each move.
    frames: Vec<String>,
    /// The side to move after each frame, as `X` or `O`.
    to_play: String,
    comments: BTreeMap<usize, String>,
    /// What the record draws after each move, by point.
    drawings: BTreeMap<usize, BTreeMap<String, Drawn>>,
}

#[derive(Serialize)]
struct Drawn {
    kind: &'static str,
    /// The text of a label, or the name of a shape.
    name: String,
}

impl From<&Record> for Replay {
    fn from(record: &Record) -> Self {
        let (mut frames, mut to_play, mut comments) = (Vec::new(), String::new(), BTreeMap::new());
        let (mut before, mut drawings) = (Board::new(record.size()), BTreeMap::new());
        for now in record.positions() {
            frames.push(frame(&before, &now));
            to_play.push(symbol(Some(now.to_play)));
            let comment = record.tree().node(now.node).value("C");
            comments.extend(comment.map(|text| (now.move_number, text.into_owned())));
            let drawn = drawing(record, record.tree().node(now.node));
            drawings.extend((!drawn.is_empty()).then_some((now.move_number, drawn)));
            before = now.board;
        }
        Self {
            size: record.size(),
            stars: star_points(record.size()),
            frames,
            to_play,
            comments,
            drawings,
        }
    }
}

fn drawing(record: &Record, node: Node<'_>) -> BTreeMap<String, Drawn> {
    let shapes = [("TR", "triangle"), ("SQ", "square"), ("CR", "circle"), ("MA", "cross")];
    let shapes = shapes.into_iter().flat_map(|(property, kind)| {
        let points = Vec::from_iter(record.points(node, property).iter());
        points.into_iter().map(move |point| (point, Drawn { kind, name: kind.to_owned() }))
    });
    let labels =
        record.labels(node).into_iter().map(|(point, name)| (point, Drawn { kind: "label", name }));
    shapes.chain(labels).map(|(point, drawn)| (point.to_string(), drawn)).collect()
}

/// A frame for each of some moves that alternate from `first`.
pub(crate) fn frames(board: &Board, first: Colour, moves: &[Move]) -> Vec<String> {
    let mut position = Position::new(board.clone(), first);
    let frames = moves.iter().map(|&played| {
        let before = position.board.clone();
        position.play(position.to_play, played);
        frame(&before, &position)
    });
    frames.collect()
}

/// A move as a frame begins with it: `XB1`, or `Opass`.
pub(crate) fn token(colour: Colour, played: Move) -> String {
    format!("{}{played}", symbol(Some(colour)))
}

/// The move that led to `now`, or `-` if there is none, and then each other point that changed:
/// `XB1 .A1`.
fn frame(before: &Board, now: &Position) -> String {
    let mut expected = before.clone();
    let mut frame = match now.last_move {
        Some((colour, played)) => {
            played.point().into_iter().for_each(|point| expected.set(point, Some(colour)));
            token(colour, played)
        }
        None => "-".to_owned(),
    };
    let touched = expected.occupied() | now.board.occupied();
    for point in touched.iter().filter(|&point| expected.get(point) != now.board.get(point)) {
        frame += &format!(" {}{point}", symbol(now.board.get(point)));
    }
    frame
}
