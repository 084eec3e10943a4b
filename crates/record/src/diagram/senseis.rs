//! The diagrams of Sensei's Library.
//!
//! ```text
//! $$Wc9 White to play      the first player, coordinates, the board's size, a caption
//! $$ +---------
//! $$ | . O 1 X .           a side with no edge drawn is open: the board goes on there
//! $$ | a O # X .
//! ```

use goseki_go::{Colour, Move, Point};

use super::drawing::{Cell, Diagram, board_size, common_width};
use crate::error::{Error, Warning};
use crate::text_lines::TextLine;

/// The rows of symbols, and which edges of the board are drawn round them.
#[derive(Default)]
struct Grid<'a> {
    rows: Vec<(TextLine<'a>, Vec<char>)>,
    left: bool,
    right: bool,
    top: bool,
    bottom: bool,
}

#[derive(Default)]
struct Heading<'a> {
    first: Option<Colour>,
    side: Option<usize>,
    /// The number of the move that is drawn as 1.
    first_number: Option<usize>,
    caption: &'a str,
}

fn body(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("$$")
}

/// Where the second diagram of a page starts.
pub(crate) fn second_diagram(text: &[u8]) -> Option<usize> {
    let is_drawn = |line: &&[u8]| line.trim_ascii_start().starts_with(b"$$");
    let mut lines = text.split_inclusive(|&byte| byte == b'\n').peekable();
    let mut offset = 0;
    for drawn in [false, true, false] {
        while let Some(line) = lines.next_if(|line| is_drawn(line) == drawn) {
            offset += line.len();
        }
    }
    (offset < text.len()).then_some(offset)
}

pub(super) fn read(lines: &[TextLine<'_>]) -> Result<Option<Diagram>, Error> {
    let mut drawn = lines
        .iter()
        .skip_while(|line| body(line.text).is_none())
        .map_while(|&line| Some((line, body(line.text)?)))
        .peekable();
    let Some(&(first, _)) = drawn.peek() else { return Ok(None) };
    let heading = drawn.next_if(|&(_, text)| is_heading(text));
    let heading = heading.map_or_else(Heading::default, |(_, text)| Heading::read(text));
    let mut grid = Grid::default();
    for (line, text) in drawn {
        grid.add(line, text)?;
    }
    if grid.rows.is_empty() {
        return Err(first.error("the diagram has no rows"));
    }
    grid.place(&heading).map(Some)
}

fn is_edge(text: &str) -> bool {
    text.contains('-') && text.chars().all(|symbol| "-+| \t".contains(symbol))
}

/// The first line is a heading unless it is plainly a part of the board.
fn is_heading(text: &str) -> bool {
    let is_row = text.contains(['.', '|', 'X', 'O'])
        && text.starts_with([' ', '|', '.', 'X', 'O'])
        && (text.split_whitespace().all(|word| word.len() == 1)
            || text.chars().all(|symbol| "XO.,| ".contains(symbol)));
    !is_edge(text) && !is_row
}

fn cell(symbol: char) -> Option<Cell> {
    let (black, white) = (Some(Colour::Black), Some(Colour::White));
    let (stone, mark) = match symbol {
        'X' => (black, None),
        'O' => (white, None),
        'B' => (black, Some("CR")),
        'W' => (white, Some("CR")),
        'C' => (None, Some("CR")),
        '#' => (black, Some("SQ")),
        '@' => (white, Some("SQ")),
        'S' | '*' => (None, Some("SQ")),
        'Y' => (black, Some("TR")),
        'Q' => (white, Some("TR")),
        'T' => (None, Some("TR")),
        'Z' => (black, Some("MA")),
        'P' => (white, Some("MA")),
        'M' => (None, Some("MA")),
        '.' | ',' | '?' | '_' | '0'..='9' | 'a'..='z' => (None, None),
        _ => return None,
    };
    Some(Cell { stone, mark, label: symbol.is_ascii_lowercase().then_some(symbol) })
}

impl<'a> Grid<'a> {
    fn add(&mut self, line: TextLine<'a>, text: &str) -> Result<(), Error> {
        let text = text.trim();
        // Links are in brackets, and arrows in braces.
        if text.is_empty() || text.starts_with(['[', '{']) {
            return Ok(());
        }
        if is_edge(text) {
            *(if self.rows.is_empty() { &mut self.top } else { &mut self.bottom }) = true;
            return Ok(());
        }
        self.left |= text.starts_with('|');
        self.right |= text.ends_with('|');
        let is_point = |symbol: char| symbol != '|' && !symbol.is_whitespace();
        if let Some((at, symbol)) =
            text.char_indices().find(|&(_, c)| is_point(c) && cell(c).is_none())
        {
            let offset = line.text.len() - text.len() + at;
            return Err(line.error_at(offset, format!("{symbol:?} is not a symbol of a diagram")));
        }
        self.rows.push((line, text.chars().filter(|&symbol| is_point(symbol)).collect()));
        Ok(())
    }

    /// Puts the symbols on a board: against the edges that are drawn, or else in the middle.
    fn place(&self, heading: &Heading<'_>) -> Result<Diagram, Error> {
        let (width, height) = (common_width(&self.rows)?, self.rows.len());
        let closed_side = [(self.left && self.right, width), (self.top && self.bottom, height)]
            .into_iter()
            .find_map(|(closed, length)| closed.then_some(length));
        let usual =
            heading.side.or(closed_side.filter(|&side| side > width.min(height))).unwrap_or(19);
        // The length of the whole board, and the lines before the first that is drawn.
        let fit = |length: usize, low_edge: bool, high_edge: bool| {
            let whole = usual.max(length);
            match (low_edge, high_edge) {
                (true, true) => (length, 0),
                (true, false) => (whole, 0),
                (false, true) => (whole, whole - length),
                (false, false) => (whole, (whole - length) / 2),
            }
        };
        let (columns, left) = fit(width, self.left, self.right);
        let (rows, bottom) = fit(height, self.bottom, self.top);
        let size = board_size(columns, rows, self.rows[0].0)?;
        let symbols = self.rows.iter().rev().zip(bottom as u8..).flat_map(|((_, row), y)| {
            row.iter().zip(left as u8..).map(move |(&symbol, x)| (Point::at(x, y), symbol))
        });
        let symbols: Vec<_> = symbols.collect();
        let cells = symbols.iter().filter_map(|&(point, symbol)| Some((point, cell(symbol)?)));
        let guess =
            || Warning::new(format!("the diagram was put on a {size} board, empty elsewhere"));
        let is_guess = heading.side.is_none() && (columns, rows) != (width, height);
        Ok(Diagram {
            size,
            cells: cells.collect(),
            to_play: heading.first,
            moves: heading.moves(&symbols),
            caption: heading.caption.to_owned(),
            warnings: is_guess.then(guess).into_iter().collect(),
        })
    }
}

impl<'a> Heading<'a> {
    fn read(text: &'a str) -> Self {
        let (options, caption) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = options.trim_start_matches(['B', 'W']).trim_start_matches('c');
        let (side, first_number) = rest.split_once('m').unwrap_or((rest, ""));
        Self {
            first: options.get(..1).and_then(|letter| letter.parse().ok()),
            side: side.parse().ok(),
            first_number: first_number.parse().ok(),
            caption: caption.trim(),
        }
    }

    /// The numbered moves. One that is not drawn is where the caption says, as in `4 at 1` or
    /// `4 at a`, or else it was played elsewhere.
    fn moves(&self, symbols: &[(Point, char)]) -> Vec<Move> {
        let find = |wanted: char| symbols.iter().find(|&&(_, symbol)| symbol == wanted);
        let digit = |word: &str| {
            let number: usize = word.trim_start_matches(['B', 'W']).parse().ok()?;
            let index = number.checked_sub(self.first_number.unwrap_or(1))?;
            "1234567890".chars().nth(index)
        };
        let words: Vec<&str> = self
            .caption
            .split(|c: char| !c.is_alphanumeric())
            .filter(|it| !it.is_empty())
            .collect();
        let in_caption = |wanted: char| {
            let phrase =
                words.windows(3).find(|it| it[1] == "at" && digit(it[0]) == Some(wanted))?;
            find(digit(phrase[2]).or_else(|| phrase[2].parse().ok())?)
        };
        let mut moves: Vec<Move> = "1234567890"
            .chars()
            .map(|number| find(number).or_else(|| in_caption(number)))
            .map(|found| found.map_or(Move::Pass, |&(point, _)| Move::Play(point)))
            .collect();
        while moves.pop_if(|last| *last == Move::Pass).is_some() {}
        moves
    }
}
