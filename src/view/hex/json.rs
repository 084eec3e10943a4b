//! A solved position as JSON.

use goseki_go::{ByColour, symbol};
use goseki_hex::explanation::{Anchor, Connection, Explanation, Filled, Link, WinSet};
use goseki_hex::{Cell, Colour, Coords};
use goseki_record::Warning;
use serde::Serialize;

use super::report::Report;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Position"))]
pub(crate) struct PositionJson<'a> {
    /// The path; null with --size.
    file: Option<&'a str>,
    /// The game's number in the file, from 1.
    game: usize,
    /// The board.
    size: [usize; 2],
    /// How cells are named.
    #[cfg_attr(test, schemars(extend("enum" = ["hexgui", "berge"])))]
    coords: &'static str,
    /// One row for each number, from 1: X black, O white, . empty.
    board: Vec<String>,
    /// Whether the game is Reverse Hex.
    reverse: bool,
    /// The side to move.
    to_play: Colour,
    /// Never a guess; null if the budget ended.
    winner: Option<Colour>,
    /// One winning move, or with --all-moves every one; empty if the side to move loses or the game
    /// is over.
    winning: Vec<String>,
    /// With --all-moves, the moves that the budget left open.
    undecided: Vec<String>,
    /// Whether the winner is known and no move is undecided.
    proved: bool,
    /// Best play, until the winner has a virtual connection; in Reverse Hex, to the end.
    line: Vec<String>,
    /// The positions searched.
    nodes: u64,
    /// The repairs and guesses that reading the file took.
    warnings: &'a [Warning],
    /// With --explain, unless the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<ExplanationJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Explanation"))]
struct ExplanationJson {
    /// Cells whose colour cannot matter, once the captured ones are filled.
    dead: Vec<String>,
    /// Cells that a side may be given.
    captured: ByColour<Vec<String>>,
    /// The opponent's wins if the side to move passed.
    threats: Vec<ThreatJson>,
    /// The empty cells in the win-sets of all those threats.
    mustplay: Vec<String>,
    /// Why the losing moves there lose.
    refutations: Vec<RefutationJson>,
    /// The cells that the winner's strategy needs.
    win_set: Vec<String>,
    /// The winner's virtual connection after the line, if it has one.
    connection: Option<ConnectionJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Threat"))]
struct ThreatJson {
    /// Its first move.
    #[serde(rename = "move")]
    key: Option<String>,
    /// The cells that it needs.
    win_set: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Refutation"))]
struct RefutationJson {
    /// The losing move.
    #[serde(rename = "move")]
    tried: String,
    /// The answer.
    reply: Option<String>,
    /// The cells that the answer needs.
    win_set: Vec<String>,
    /// The other moves that it refutes.
    also: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Connection"))]
struct ConnectionJson {
    /// From one side to the other.
    links: Vec<LinkJson>,
    /// The dead cells after the line, which the links count as stones.
    dead: Vec<String>,
    /// The captured cells after the line; the links count the winner's as stones.
    captured: ByColour<Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Link"))]
struct LinkJson {
    /// A stone's cell, or a side: top, bottom, left, right, or with --coords berge a point of the
    /// compass.
    from: String,
    /// Its other end.
    to: String,
    /// The cells that it needs.
    carrier: Vec<String>,
    /// The threats to join its ends, which no one move stops; empty for a template.
    threats: Vec<ThreatJson>,
}

/// `file` is `None` for a position that the command line gives.
pub(crate) fn object<'a>(
    file: Option<&'a str>,
    game: usize,
    report: &'a Report,
) -> PositionJson<'a> {
    let Report { solution, coords, board, .. } = report;
    let (letters, numbers) = coords.size(board);
    let row = |number| -> String {
        let cells = (0..letters).filter_map(|letter| Cell::new(letter, number));
        cells.map(|cell| symbol(board.get(coords.turn(cell)))).collect()
    };
    PositionJson {
        file,
        game,
        size: [letters, numbers].map(Into::into),
        coords: if *coords == Coords::Berge { "berge" } else { "hexgui" },
        board: (0..numbers).map(row).collect(),
        reverse: report.options.reverse,
        to_play: report.to_play,
        winner: solution.winner,
        winning: report.sorted_names(&solution.winning),
        undecided: report.sorted_names(&solution.undecided),
        proved: solution.winner.is_some() && solution.undecided.is_empty(),
        line: report.names(&solution.line),
        nodes: report.nodes,
        warnings: &report.warnings,
        explanation: solution.explanation.as_ref().map(|it| reasons(report, it)),
    }
}

fn reasons(report: &Report, explanation: &Explanation) -> ExplanationJson {
    let name = |cell| report.coords.name(cell);
    let set = |cells: &[Cell]| report.sorted_names(cells);
    let threat = |it: &WinSet| ThreatJson { key: it.key.map(name), win_set: set(&it.cells) };
    // Only a winner has a connection.
    let winner = report.solution.winner.unwrap_or(report.to_play);
    let anchor = |anchor| match anchor {
        Anchor::Side(side) => report.coords.side(winner, side).to_lowercase(),
        Anchor::Chain(stone) => name(stone),
    };
    let refutations = explanation.refutations.iter().map(|refutation| RefutationJson {
        tried: name(refutation.tried),
        reply: refutation.win_set.key.map(name),
        win_set: set(&refutation.win_set.cells),
        also: set(&refutation.also),
    });
    let link = |link: &Link| LinkJson {
        from: anchor(link.from),
        to: anchor(link.to),
        carrier: set(&link.carrier),
        threats: link.threats.iter().map(threat).collect(),
    };
    let captured = |filled: &Filled| ByColour::from_fn(|colour| set(&filled.captured[colour]));
    let connection =
        explanation.connection.as_ref().map(|Connection { links, filled }| ConnectionJson {
            links: links.iter().map(link).collect(),
            dead: set(&filled.dead),
            captured: captured(filled),
        });
    ExplanationJson {
        dead: set(&explanation.filled.dead),
        captured: captured(&explanation.filled),
        threats: explanation.threats.iter().map(threat).collect(),
        mustplay: set(&explanation.mustplay),
        refutations: refutations.collect(),
        win_set: set(&explanation.win_set),
        connection,
    }
}
