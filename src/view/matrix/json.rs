//! A solved matrix as JSON. Rows and columns count from 1.

use serde_json::{Value, json};

use super::{Report, class_name, source, text};
use crate::matrix::{Cell, Class, Matrix, Move, Opening, Outcome, Player, Reason};

pub(crate) fn report(Report { matrix, game, solution, reasons }: &Report) -> Value {
    let from_one = |lines: &[usize]| lines.iter().map(|line| line + 1).collect::<Vec<_>>();
    let summands = matrix.summands().into_iter().map(|part| {
        json!({
            "matrix": matrix.select(&part.rows, &part.columns).to_string(),
            "rows": from_one(&part.rows),
            "columns": from_one(&part.columns),
        })
    });
    json!({
        "matrix": matrix.to_string(),
        "game": game.name(),
        "class": class_name(solution.class),
        "row_first": opening(&solution.row_first),
        "column_first": opening(&solution.column_first),
        "reasons": reasons.iter().map(reason).collect::<Value>(),
        "height": matrix.height(),
        "row_sums": matrix.row_sums().collect::<Value>(),
        "column_sums": matrix.column_sums().collect::<Value>(),
        "idsm": matrix.is_idsm(),
        "prime": matrix.is_prime(),
        "summands": summands.collect::<Value>(),
    })
}

/// A matrix of a census, an extension or a family.
pub(crate) fn classified(matrix: &Matrix, class: Option<Class>) -> Value {
    json!({
        "matrix": matrix.to_string(),
        "class": class_name(class),
        "height": matrix.height(),
        "prime": matrix.is_prime(),
        "idsm": matrix.is_idsm(),
    })
}

pub(crate) fn cell(cell: &Cell) -> Value {
    json!([cell.row + 1, cell.column + 1])
}

fn opening(opening: &Opening) -> Value {
    let cells = |cells: &[Cell]| cells.iter().map(cell).collect::<Value>();
    let line = opening.line.iter().map(|step| match step {
        Move::Reduce(at) => cell(at),
        Move::Pass => "pass".into(),
    });
    json!({
        "winner": opening.outcome.map_or("unknown", Outcome::name),
        "winning": cells(&opening.winning),
        "drawing": cells(&opening.drawing),
        "unknown": cells(&opening.unknown),
        "line": line.collect::<Value>(),
    })
}

fn reason(reason: &Reason) -> Value {
    let mut object = json!({"source": source(reason), "text": text::explain(reason)});
    match reason {
        Reason::Lemma1 { player, line } | Reason::Lemma2 { player, line } => {
            object["player"] = player.name().into();
            object[player.name()] = (line + 1).into();
        }
        Reason::Lemma3 { player, cell: at } => {
            let line = if *player == Player::Row { at.row } else { at.column };
            object["player"] = player.name().into();
            object[player.name()] = (line + 1).into();
            object["move"] = cell(at);
        }
        Reason::Lemma4 { player, .. } | Reason::Proposition1 { player } => {
            object["player"] = player.name().into();
        }
        Reason::Proposition3 { classes } => {
            object["classes"] = classes.iter().map(|&class| class_name(class)).collect();
        }
        Reason::Theorem1 | Reason::Theorem2 | Reason::Theorem3 => {}
    }
    object
}
