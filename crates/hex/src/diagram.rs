//! Boards as text.
//!
//! ```text
//!   a b c
//!  1 . . X
//!   2 . O .
//!    3 . . .
//! Black to play
//! ```

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use goseki_go::symbol;

use super::cell::LONGEST_SIDE;
use super::{Board, Cell, Colour, Coords, Error};

struct Row {
    line: usize,
    /// The number written before it.
    label: Option<usize>,
    /// Where its first cell stands in the line.
    indent: usize,
    stones: Vec<Option<Colour>>,
}

/// The board of a diagram, and the player to move if it names one.
pub(super) fn read(text: &str, coords: Coords) -> Result<(Board, Option<Colour>), Error> {
    let (mut rows, mut to_play) = (Vec::new(), None);
    let text = anstream::adapter::strip_str(text).to_string().replace("\r\n", "\n");
    for (text, line) in text.split(['\n', '\r']).zip(1..) {
        if text.trim_start().starts_with("$$") {
            return Err(Error::new("this is a diagram of Go, not Hex: use `seki analyze`"));
        } else if text.trim_start().starts_with('#') || is_ruler(text) {
            continue;
        } else if let Some(colour) = turn(text) {
            to_play = Some(colour);
            continue;
        }
        for part in text.split('/') {
            rows.extend(Some(row(part, line)?).filter(|row| !row.stones.is_empty()));
            if rows.len() > LONGEST_SIDE {
                return Err(at(line, format!("a Hex board has at most {LONGEST_SIDE} rows")));
            }
        }
    }
    let first = rows.first().ok_or_else(|| Error::new("there is no SGF record or diagram here"))?;
    let width = first.stones.len();
    if let Some(Row { line, stones, .. }) = rows.iter().find(|row| row.stones.len() != width) {
        return Err(at(
            *line,
            format!("this row has {} cells, but the first has {width}", stones.len()),
        ));
    }
    if starts_at_the_bottom(&rows, coords) {
        rows.reverse();
    }
    let mut board = Board::new(width, rows.len())?;
    for cell in board.cells() {
        board.set(cell, rows[cell.row()].stones[cell.column()])?;
    }
    Ok((if coords == Coords::Berge { board.transposed(|colour| colour) } else { board }, to_play))
}

fn at(line: usize, cause: String) -> Error {
    Error::new(format!("line {line}: {cause}"))
}

/// Whether a line is the column letters, or a rule of dashes.
fn is_ruler(line: &str) -> bool {
    let marks = || line.chars().filter(|mark| !mark.is_whitespace());
    marks().map(|mark| mark.to_ascii_lowercase()).eq(('a'..='z').take(marks().count()))
        || marks().all(|mark| mark == '-')
}

/// Reads `Black to play` or `White to move`, and whatever follows.
fn turn(line: &str) -> Option<Colour> {
    let line = line.to_ascii_lowercase();
    let (colour, rest) = line.split_once(" to ")?;
    colour.parse().ok().filter(|_| rest.starts_with("play") || rest.starts_with("move"))
}

fn row(text: &str, line: usize) -> Result<Row, Error> {
    let label = text.trim_start().split(|mark: char| !mark.is_ascii_digit()).next();
    let label = label.and_then(|digits| digits.parse().ok());
    let mut row = Row { line, label, indent: 0, stones: Vec::new() };
    for (column, mark) in text.chars().enumerate() {
        let stone = match mark.to_ascii_uppercase() {
            'X' | 'B' | '●' => Some(Colour::Black),
            'O' | 'W' | '○' => Some(Colour::White),
            '.' | '+' | '*' | '!' | '_' | '·' => None,
            '0'..='9' | '\\' | '|' => continue,
            _ if mark.is_whitespace() => continue,
            _ => {
                return Err(at(
                    line,
                    format!("{mark:?} is no cell of a Hex diagram: use X, O and ."),
                ));
            }
        };
        if row.stones.is_empty() {
            row.indent = column;
        }
        row.stones.push(stone);
    }
    Ok(row)
}

/// The row numbers tell, or else the lean: each row stands to the right of the one before it.
fn starts_at_the_bottom(rows: &[Row], coords: Coords) -> bool {
    let [top, .., bottom] = rows else { return false };
    let by_label = top.label.zip(bottom.label).map_or(Ordering::Equal, |(top, low)| top.cmp(&low));
    // The first line of a quoted diagram often loses its indent, so the lean is read further down.
    let above = &rows[rows.len() - 2];
    let by_lean =
        if above.line == bottom.line { Ordering::Equal } else { above.indent.cmp(&bottom.indent) };
    match by_label.then(by_lean) {
        Ordering::Equal => coords == Coords::Berge,
        order => order.is_gt(),
    }
}

/// Draws a board with its letters and numbers. `mark` may put one character, styled or not, in
/// place of a cell's own.
pub fn draw(board: &Board, coords: Coords, mark: impl Fn(Cell) -> Option<String>) -> String {
    let (columns, rows) = coords.size(board);
    let ruler: String = (0..columns).flat_map(|column| [' ', coords.letter(column)]).collect();
    let mut lines = vec![format!(" {ruler}")];
    for row in 0..rows {
        let cells =
            (0..columns).filter_map(|column| Cell::new(column, row)).map(|at| coords.turn(at));
        let marks = cells.map(|cell| mark(cell).unwrap_or_else(|| symbol(board.get(cell)).into()));
        lines.push(format!("{:1$} {2}", row + 1, row + 2, marks.collect::<Vec<_>>().join(" ")));
    }
    if coords == Coords::Berge {
        lines.reverse();
    }
    lines.join("\n")
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw(self, Coords::HexGui, |_| None))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, Coords::HexGui).map(|(board, _)| board)
    }
}
