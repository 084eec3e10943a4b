//! WBaduk's NGF: a header whose lines have fixed places, and a line for each move.
//!
//! ```text
//! PMABBQEEQ   PM, the move's number as two letters, the colour, the column and the row from B at
//!             the upper left, and those two again in reverse. AA is a pass.
//! ```

use goseki_go::{Colour, Move};

use super::game::{CUT, Game, board_size, ignored, komi, not_a_move, number};
use crate::amount::Unit;
use crate::error::{Error, Place, Tally};
use crate::result::{GameResult, Victory};
use crate::text_lines::{TextLine, lines};

/// The place of each line in a header, from 0. The title is first, and the number of moves last.
struct Layout {
    prefix: &'static str,
    length: usize,
    size: usize,
    /// Black's name follows White's.
    white: usize,
    place: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    result: Option<usize>,
}

const USUAL: Layout = Layout {
    prefix: "",
    length: 12,
    size: 1,
    white: 2,
    place: 4,
    handicap: 5,
    komi: 7,
    date: 8,
    result: Some(10),
};

/// The layout of broadcast games, whose result is only in a comment.
const BROADCAST: Layout = Layout {
    prefix: "GI",
    length: 11,
    size: 6,
    white: 1,
    place: 4,
    handicap: 7,
    komi: 9,
    date: 5,
    result: None,
};

/// NGF has no signature. It is told by one of its first moves, or else by the numbers of its header.
pub(super) fn is_early_move(line: &[u8]) -> bool {
    let line = str::from_utf8(line).unwrap_or_default();
    line.len() <= 9
        && move_letters(line).is_some()
        && line.as_bytes()[2].eq_ignore_ascii_case(&b'A')
}

pub(super) fn is_header<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let head: Vec<&[u8]> = lines.take(USUAL.length).collect();
    let places = [USUAL.size, USUAL.handicap, USUAL.komi];
    places.into_iter().all(|index| head.get(index).is_some_and(|line| is_number(line)))
}

fn is_number(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(u8::is_ascii_digit)
}

/// The layout and the lines of the header, among all the lines before the first move. The title is
/// the line above the size of the board, which is the first bare number, and may be missing.
fn header<'a>(lines: &[TextLine<'a>]) -> (Layout, Vec<Option<TextLine<'a>>>) {
    let is_broadcast =
        |three: &[TextLine<'_>]| three.iter().all(|it| it.text.starts_with(BROADCAST.prefix));
    let lines_from = |index: usize| lines[index..].iter().copied().map(Some);
    if let Some(title) = lines.windows(3).position(is_broadcast) {
        return (BROADCAST, lines_from(title).collect());
    }
    let size = lines.iter().position(|it| is_number(it.text.trim().as_bytes()));
    match size.filter(|&size| size == 0 || lines.len() > USUAL.length) {
        Some(0) => (USUAL, [None].into_iter().chain(lines_from(0)).collect()),
        Some(size) => (USUAL, lines_from(size - 1).collect()),
        None => (USUAL, lines_from(0).collect()),
    }
}

pub(super) fn read(text: &str, start: Place) -> Result<Game, Error> {
    let mut lines = lines(text, start).peekable();
    let is_in_header = |line: &TextLine<'_>| move_letters(line.text).is_none();
    let before_moves: Vec<TextLine<'_>> =
        std::iter::from_fn(|| lines.next_if(is_in_header)).collect();
    let (layout, mut header) = header(&before_moves);
    let after_header = header.split_off(layout.length.min(header.len()));
    let last = header.last().copied().flatten();
    let too_short =
        format!("the NGF header ends after {} of its {} lines", header.len(), layout.length);
    let is_short = header.len() < layout.length;
    if header.len() <= layout.size || (is_short && lines.peek().is_none()) {
        return Err(last.map_or(Error::at(start, &too_short), |line| line.error(&too_short)));
    }
    // A line that is missing or blank says nothing.
    let field = |index: usize| {
        let line = (*header.get(index)?)?;
        let text = line.text.trim();
        Some((line, text.strip_prefix(layout.prefix).unwrap_or(text))).filter(|it| !it.1.is_empty())
    };
    let value = |index: usize| field(index).map_or("", |(_, text)| text);
    let (line, side) = field(layout.size)
        .ok_or_else(|| Error::at(start, "the NGF header gives no size of the board"))?;
    let mut game = Game::new(board_size(line, side)?);
    game.warnings.extend(last.filter(|_| is_short).map(|line| line.warning(too_short)));

    game.set("GN", value(0));
    game.set("PC", value(layout.place));
    game.set_date(value(layout.date));
    for (colour, index) in [(Colour::White, layout.white), (Colour::Black, layout.white + 1)] {
        let (name, rank) =
            value(index).rsplit_once(char::is_whitespace).unwrap_or((value(index), ""));
        game.set_player(colour, name, rank);
    }
    let handicap = field(layout.handicap);
    let stones: u32 = handicap.map_or(Ok(0), |(line, text)| number(line, text, "the handicap"))?;
    if let Some((line, text)) = field(layout.komi) {
        // An even game's komi is written without its half point.
        let written = komi(line, text)?;
        game.set("KM", if stones == 0 && written.fract() == 0.0 { written + 0.5 } else { written });
    }
    if let Some(index) = layout.result {
        set_result(&mut game, value(index));
    }
    read_moves(&mut game, after_header.into_iter().flatten().chain(lines))?;
    handicap.map(|(line, _)| game.set_handicap(line, stones)).transpose()?;
    // Passes are not always counted, and servers have been seen to count one move too many.
    let found = game.moves.len();
    if let Some((line, announced)) = field(layout.length - 1)
        && announced.parse().is_ok_and(|announced: usize| announced > found + 1)
    {
        let text = format!(
            "{announced} moves are announced and {found} follow; the file may have been cut off"
        );
        game.warnings.push(line.warning(text));
    }
    Ok(game)
}

fn set_result(game: &mut Game, words: &str) {
    match GameResult::read(words) {
        // The server counts territory, even where its Chinese words say stones.
        Some(GameResult::Win(winner, Victory::Margin(points, _))) => {
            game.set("RE", GameResult::Win(winner, Victory::Margin(points, Unit::Points)));
        }
        Some(result) => game.set("RE", result),
        None => game.set("GC", words),
    }
}

/// The colour, the column and the row.
fn move_letters(line: &str) -> Option<(Colour, u8, u8)> {
    match *line.trim().to_ascii_uppercase().as_bytes() {
        [
            b'P',
            b'M',
            b'A'..=b'Z',
            b'A'..=b'Z',
            side @ (b'B' | b'W'),
            column @ b'A'..=b'Z',
            row @ b'A'..=b'Z',
            ..,
        ] => Some((if side == b'B' { Colour::Black } else { Colour::White }, column, row)),
        _ => None,
    }
}

fn read_moves<'a>(game: &mut Game, lines: impl Iterator<Item = TextLine<'a>>) -> Result<(), Error> {
    let (mut lines, mut unknown) =
        (lines.filter(|line| !line.text.is_empty()).peekable(), Tally::new());
    while let Some(line) = lines.next() {
        let text = line.text.trim();
        let starts = |letters: &str| text.to_ascii_uppercase().starts_with(letters);
        if let Some((colour, column, row)) = move_letters(text) {
            if starts("PMAB") && !game.moves.is_empty() && !game.moves.len().is_multiple_of(26 * 26)
            {
                return Err(line.error("a second game starts here, and an NGF file holds one"));
            }
            let index = |letter: u8| i64::from(letter) - i64::from(b'B');
            let choice = match (column, row) {
                (b'A', b'A') => Move::Pass,
                _ => Move::Play(game.point(line, index(column), index(row))?),
            };
            game.play(line, colour, choice)?;
        } else if starts("PM") && lines.peek().is_none() && text.len() < 7 {
            game.warnings.push(line.warning(CUT));
        } else if starts("PM") {
            return Err(not_a_move(line, "PMABBQEEQ"));
        } else if let Some((moves, comment)) = comment(text).filter(|it| it.0 <= game.moves.len()) {
            game.comment(moves, comment);
        } else if !text.starts_with(BROADCAST.prefix) {
            unknown.add((), line);
        }
    }
    game.warnings.extend(unknown.warnings(|(), line| ignored(line)));
    Ok(())
}

/// `IDB[211] text[EndTxt]`
fn comment(line: &str) -> Option<(usize, &str)> {
    let (moves, text) = line.strip_prefix("IDB[")?.split_once(']')?;
    Some((moves.parse().ok()?, text.trim_end_matches("[EndTxt]")))
}
