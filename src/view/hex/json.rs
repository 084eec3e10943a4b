//! A solved position as JSON.

use serde_json::{Value, json};

use super::Report;
use crate::go::{ByColour, symbol};
use crate::hex::explanation::{Anchor, Connection, Explanation, Filled, Link, WinSet};
use crate::hex::{Cell, Coords};

/// `file` is `None` for a position that the command line gives.
pub(crate) fn object(file: Option<&str>, game: usize, report: &Report) -> Value {
    let Report { solution, coords, board, .. } = report;
    let (letters, numbers) = coords.size(board);
    let row = |number| -> String {
        let cells = (0..letters).filter_map(|letter| Cell::new(letter, number));
        cells.map(|cell| symbol(board.get(coords.turn(cell)))).collect()
    };
    let mut object = json!({
        "file": file,
        "game": game,
        "size": [letters, numbers],
        "coords": if *coords == Coords::Berge { "berge" } else { "hexgui" },
        "board": (0..numbers).map(row).collect::<Vec<_>>(),
        "reverse": report.options.reverse,
        "to_play": report.to_play,
        "winner": solution.winner,
        "winning": report.sorted_names(&solution.winning),
        "undecided": report.sorted_names(&solution.undecided),
        "proved": solution.winner.is_some() && solution.undecided.is_empty(),
        "line": report.names(&solution.line),
        "nodes": report.nodes,
        "warnings": report.warnings,
    });
    if let Some(explanation) = &solution.explanation {
        object["explanation"] = reasons(report, explanation);
    }
    object
}

fn reasons(report: &Report, explanation: &Explanation) -> Value {
    let name = |cell| report.coords.name(cell);
    let set = |cells: &[Cell]| report.sorted_names(cells);
    let threat =
        |win_set: &WinSet| json!({"move": win_set.key.map(name), "win_set": set(&win_set.cells)});
    let anchor = |anchor| match anchor {
        Anchor::Side(side) => {
            report.solution.winner.map(|winner| report.coords.side(winner, side).to_lowercase())
        }
        Anchor::Chain(stone) => Some(name(stone)),
    };
    let refutations = explanation.refutations.iter().map(|refutation| {
        json!({
            "move": name(refutation.tried),
            "reply": refutation.win_set.key.map(name),
            "win_set": set(&refutation.win_set.cells),
            "also": set(&refutation.also),
        })
    });
    let link = |link: &Link| {
        json!({
            "from": anchor(link.from),
            "to": anchor(link.to),
            "carrier": set(&link.carrier),
            "threats": Value::from_iter(link.threats.iter().map(threat)),
        })
    };
    let captured = |filled: &Filled| ByColour::from_fn(|colour| set(&filled.captured[colour]));
    let connection = explanation.connection.as_ref().map(|Connection { links, filled }| {
        let links = Value::from_iter(links.iter().map(link));
        json!({"links": links, "dead": set(&filled.dead), "captured": captured(filled)})
    });
    json!({
        "dead": set(&explanation.filled.dead),
        "captured": captured(&explanation.filled),
        "threats": Value::from_iter(explanation.threats.iter().map(threat)),
        "mustplay": set(&explanation.mustplay),
        "refutations": Value::from_iter(refutations),
        "win_set": set(&explanation.win_set),
        "connection": connection,
    })
}
