//! A whole board as rows of `X`, `O` and `.`, with or without spaces, a frame and coordinates.

use goseki_go::{Colour, Point};

use super::drawing::{Cell, Diagram, board_size, common_width};
use crate::error::Error;
use crate::text_lines::TextLine;

pub(super) fn read(lines: &[TextLine<'_>]) -> Result<Option<Diagram>, Error> {
    let Some(first) = lines.iter().position(|line| is_row(line.text)) else { return Ok(None) };
    let count = lines[first..].iter().take_while(|line| is_row(line.text)).count();
    if is_slanted(&lines[first..first + count]) {
        return Err(Error::new(
            "rows that slant are a diagram of Hex, not Go: use `seki hex solve`",
        ));
    }
    let mut rows = Vec::new();
    for &line in &lines[first..first + count] {
        if let Some((offset, symbol)) = line.text.char_indices().find(|&(_, c)| !is_known(c)) {
            let cause = format!("{symbol:?} is not a point of a diagram, which has X, O and .");
            return Err(line.error_at(offset, cause));
        }
        let parts =
            line.text.split('/').map(|row| row.chars().filter_map(cell).collect::<Vec<_>>());
        rows.extend(parts.filter(|row| !row.is_empty()).map(|row| (line, row)));
    }
    let size = board_size(common_width(&rows)?, rows.len(), lines[first])?;
    let cells = rows.iter().rev().zip(0..).flat_map(|((_, row), y)| {
        row.iter().zip(0..).map(move |(&cell, x)| (Point::at(x, y), cell))
    });
    let more = lines[first + count..].iter().find(|line| is_row(line.text));
    let ignored = |line: &TextLine<'_>| line.warning("rows after the diagram were ignored");
    Ok(Some(Diagram {
        size,
        cells: cells.collect(),
        to_play: lines.iter().find_map(|line| side_to_play(line.text)),
        moves: Vec::new(),
        caption: String::new(),
        warnings: more.map(ignored).into_iter().collect(),
    }))
}

fn cell(symbol: char) -> Option<Cell> {
    match symbol {
        'X' | 'x' | '●' => Some(Cell::stone(Colour::Black)),
        'O' | 'o' | '○' => Some(Cell::stone(Colour::White)),
        '.' | ',' | '+' | '·' => Some(Cell::default()),
        _ => None,
    }
}

/// Row numbers, a frame, and the parentheses that programs put round the last move, are passed over.
fn is_known(symbol: char) -> bool {
    cell(symbol).is_some() || symbol.is_whitespace() || "0123456789|/()".contains(symbol)
}

/// A row with a mistyped symbol still counts as a row, so that the mistake is reported and the row
/// is not silently dropped.
fn is_row(text: &str) -> bool {
    let points = text.chars().filter(|&symbol| cell(symbol).is_some()).count();
    let strangers = text.chars().filter(|&symbol| !is_known(symbol)).count();
    points >= 2 && points >= 2 * strangers && !text.contains("--")
}

/// Whether each row starts one column further right than the last, or each one further left.
fn is_slanted(rows: &[TextLine<'_>]) -> bool {
    let start =
        |line: &TextLine<'_>| line.text.chars().take_while(|&it| cell(it).is_none()).count();
    let all_step = |from: usize, to: usize| {
        rows.windows(2).all(|pair| start(&pair[from]) + 1 == start(&pair[to]))
    };
    rows.len() > 1 && (all_step(0, 1) || all_step(1, 0))
}

fn side_to_play(text: &str) -> Option<Colour> {
    let text = text.to_lowercase();
    Colour::BOTH.into_iter().find(|colour| {
        ["to play", "to move", "first"]
            .iter()
            .any(|words| text.contains(&format!("{colour} {words}")))
    })
}
