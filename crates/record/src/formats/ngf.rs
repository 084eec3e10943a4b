//! WBaduk's NGF: a header whose lines have fixed places, and a line for each move.
//!
//! ```text
//! PMABBQEEQ   PM, the move's number as two letters, the colour, the column and the row from B at
//!             the upper left, and those two again in reverse. AA is a pass.
//! ```

use goseki_go::{Colour, Move};

use super::game::{CUT, Game, board_size, ignored, komi, not_a_move, number};
use crate::error::{Error, Place, Tally};
use crate::result::{GameResult, Unit, Victory};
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

/// NGF has no signature: it is told by a first move where the header ends, or by the header's numbers.
pub(super) fn starts<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let head: Vec<&[u8]> = lines.take(USUAL.length + 3).collect();
    let is_number = |index: usize| {
        head.get(index).is_some_and(|line| !line.is_empty() && line.iter().all(u8::is_ascii_digit))
    };
    let is_move = |line: &&[u8]| matches!(line, [b'P', b'M', b'A', b'A'..=b'Z', b'B' | b'W', ..]);
    head.iter().any(is_move) || [USUAL.size, USUAL.handicap, USUAL.komi].into_iter().all(is_number)
}

pub(super) fn read(text: &str, start: Place) -> Result<Game, Error> {
    let mut lines = lines(text, start).peekable();
    let is_in_header = |line: &TextLine<'_>| move_letters(line.text).is_none();
    let mut header: Vec<TextLine<'_>> =
        std::iter::from_fn(|| lines.next_if(is_in_header)).take(USUAL.length).collect();
    // The title may be empty, but an empty line with a title after it is no part of the header.
    while header.len() > 1
        && header[0].text.is_empty()
        && !header[1].text.trim().starts_with(|it: char| it.is_ascii_digit())
    {
        header.remove(0);
        header.extend(lines.next_if(is_in_header));
    }
    let is_broadcast = header.iter().take(3).all(|line| line.text.starts_with(BROADCAST.prefix));
    let layout = if is_broadcast { BROADCAST } else { USUAL };
    if header.len() < layout.length {
        let cause =
            format!("the NGF header ends after {} of its {} lines", header.len(), layout.length);
        return Err(header.last().map_or(Error::at(start, &cause), |line| line.error(&cause)));
    }
    let value = |index: usize| {
        let text = header[index].text.trim();
        text.strip_prefix(layout.prefix).unwrap_or(text)
    };
    let mut game = Game::new(board_size(header[layout.size], value(layout.size))?);
    game.set("GN", value(0));
    game.set("PC", value(layout.place));
    game.set_date(value(layout.date));
    for (colour, index) in [(Colour::White, layout.white), (Colour::Black, layout.white + 1)] {
        let (name, rank) =
            value(index).rsplit_once(char::is_whitespace).unwrap_or((value(index), ""));
        game.set_player(colour, name, rank);
    }
    let stones: u32 = number(header[layout.handicap], value(layout.handicap), "the handicap")?;
    // An even game's komi is written without its half point.
    let written = komi(header[layout.komi], value(layout.komi))?;
    game.set("KM", if stones == 0 && written.fract() == 0.0 { written + 0.5 } else { written });
    if let Some(index) = layout.result {
        set_result(&mut game, value(index));
    }
    read_moves(&mut game, lines)?;
    game.set_handicap(header[layout.handicap], stones)?;
    // Passes are not always counted, and servers have been seen to count one move too many.
    let count = layout.length - 1;
    let (announced, found) = (value(count), game.moves.len());
    if announced.parse().is_ok_and(|announced: usize| announced > found + 1) {
        let text = format!(
            "{announced} moves are announced and {found} follow; the file may have been cut off"
        );
        game.warnings.push(header[count].warning(text));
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
    match *line.trim().as_bytes() {
        [b'P', b'M', _, _, side @ (b'B' | b'W'), column @ b'A'..=b'Z', row @ b'A'..=b'Z', ..] => {
            Some((if side == b'B' { Colour::Black } else { Colour::White }, column, row))
        }
        _ => None,
    }
}

fn read_moves<'a>(game: &mut Game, lines: impl Iterator<Item = TextLine<'a>>) -> Result<(), Error> {
    let (mut lines, mut unknown) =
        (lines.filter(|line| !line.text.is_empty()).peekable(), Tally::new());
    while let Some(line) = lines.next() {
        let text = line.text.trim();
        if let Some((colour, column, row)) = move_letters(text) {
            if text.starts_with("PMAB")
                && !game.moves.is_empty()
                && !game.moves.len().is_multiple_of(26 * 26)
            {
                return Err(line.error("a second game starts here, and an NGF file holds one"));
            }
            let index = |letter: u8| i64::from(letter) - i64::from(b'B');
            let choice = match (column, row) {
                (b'A', b'A') => Move::Pass,
                _ => Move::Play(game.point(line, index(column), index(row))?),
            };
            game.play(line, colour, choice)?;
        } else if text.starts_with("PM") && lines.peek().is_none() && text.len() < 7 {
            game.warnings.push(line.warning(CUT));
        } else if text.starts_with("PM") {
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
