//! The servers' own record formats, which are turned into SGF so that one reader serves all.
//! None has a published definition: they are read as the servers' files show them to be.

mod gib;
mod ngf;
mod ugf;

use std::collections::BTreeMap;

use goseki_go::{Board, Colour, Move, Point, Size};

use super::decode::Declaration;
use super::error::{Error, Place, Warning, excerpt};
use super::header::handicap_points;
use super::text::TextLine;
use super::write::{Draft, Properties};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Gib,
    Ngf,
    Ugf,
}

/// No header that tells a format is longer.
const HEAD_BYTES: usize = 4 << 10;
const MOST_MOVES: usize = 100_000;
const CUT: &str = "the file stops inside a move; those before it stand";

/// The lines of bytes that are not decoded yet, trimmed, each with the offset of its start.
fn raw_lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut end = 0;
    bytes.split_inclusive(|byte| b"\r\n".contains(byte)).filter_map(move |line| {
        end += line.len();
        let is_rest_of_break = line == b"\n" && bytes[..end].ends_with(b"\r\n");
        let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
        (!is_rest_of_break).then_some((end - line.len(), text))
    })
}

impl Format {
    /// The format that a file starts in, unless it is SGF or a diagram.
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        let lines = || raw_lines(&bytes[..bytes.len().min(HEAD_BYTES)]).map(|(_, line)| line);
        match lines().find(|line| !line.is_empty() && !line.starts_with(b"#"))? {
            [b'(', b';', ..] => None,
            gib::START => Some(Self::Gib),
            ugf::START => Some(Self::Ugf),
            _ => ngf::starts(lines()).then_some(Self::Ngf),
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Gib => "a GIB record",
            Self::Ngf => "an NGF record",
            Self::Ugf => "a UGF record",
        }
    }

    /// Where a second record starts, in files that were joined. Nothing marks the start of NGF.
    pub(super) fn second_record(self, bytes: &[u8]) -> Option<usize> {
        let start = match self {
            Self::Gib => gib::START,
            Self::Ngf => return None,
            Self::Ugf => ugf::START,
        };
        raw_lines(bytes).filter(|&(_, line)| line == start).nth(1).map(|(offset, _)| offset)
    }

    pub(super) fn declaration(self, bytes: &[u8]) -> Option<Declaration> {
        let mut lines = raw_lines(bytes).filter(|_| self == Self::Ugf);
        let name =
            lines.find_map(|(_, line)| line.strip_prefix(b"Lang=").filter(|it| !it.is_empty()))?;
        Some(Declaration { key: "Lang", name: String::from_utf8_lossy(name).into_owned() })
    }

    pub(super) fn to_sgf(self, text: &str, start: Place) -> Result<(String, Vec<Warning>), Error> {
        let game = match self {
            Self::Gib => gib::read(text, start),
            Self::Ngf => ngf::read(text, start),
            Self::Ugf => ugf::read(text, start),
        }?;
        Ok((format!("{}\n", game.draft()), game.warnings))
    }
}

/// What a record holds.
struct Game {
    /// The stones before the first move.
    board: Board,
    /// Properties of the root, by their names in SGF.
    info: BTreeMap<&'static str, String>,
    moves: Vec<(Colour, Move)>,
    /// By the number of moves before them.
    comments: BTreeMap<usize, String>,
    warnings: Vec<Warning>,
}

impl Game {
    fn new(size: Size) -> Self {
        let (info, comments) = (BTreeMap::new(), BTreeMap::new());
        Self { board: Board::new(size), info, moves: Vec::new(), comments, warnings: Vec::new() }
    }

    /// Sets a property, unless the value is empty.
    fn set(&mut self, name: &'static str, value: impl ToString) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.info.insert(name, value.trim().to_owned());
        }
    }

    fn set_player(&mut self, colour: Colour, name: &str, rank: &str) {
        let names = if colour == Colour::Black { ["PB", "BR"] } else { ["PW", "WR"] };
        self.set(names[0], name);
        self.set(names[1], rank);
    }

    /// Takes the first three numbers of a text as the year, the month and the day.
    fn set_date(&mut self, text: &str) {
        let mut numbers =
            text.split(|it: char| !it.is_ascii_digit()).filter_map(|word| word.parse::<u32>().ok());
        let date = match numbers.next() {
            Some(all @ 10_000_000..) => Some((all / 10_000, all / 100 % 100, all % 100)),
            year => year.zip(numbers.next().zip(numbers.next())).map(|(y, (m, d))| (y, m, d)),
        };
        if let Some((year @ 1000..=9999, month @ 1..=12, day @ 1..=31)) = date {
            self.set("DT", format!("{year}-{month:02}-{day:02}"));
        }
    }

    /// Declares a handicap, and puts it on the star points unless the record has placed it.
    /// `moves` settle the corner of a third stone; with none, it is the upper left.
    fn set_handicap(
        &mut self,
        line: TextLine<'_>,
        stones: u32,
        moves: &[(Colour, Move)],
    ) -> Result<(), Error> {
        if stones < 2 {
            return Ok(());
        }
        self.set("HA", stones);
        if self.board.occupied().is_empty() {
            let size = self.board.size();
            let stars = handicap_points(size, stones, moves).ok_or_else(|| {
                line.error(
                    0,
                    format!("a handicap of {stones} has no usual points on a {size} board"),
                )
            })?;
            self.board.set_all(&stars, Some(Colour::Black));
        }
        Ok(())
    }

    /// The point in a column and a row, both from 0 at the upper left.
    fn point(&self, line: TextLine<'_>, column: i64, row: i64) -> Result<Point, Error> {
        let size = self.board.size();
        let (x, y) = (u8::try_from(column), u8::try_from(i64::from(size.height()) - 1 - row));
        let point = x.ok().zip(y.ok()).and_then(|(x, y)| Point::new(x, y));
        point.filter(|&point| size.contains(point)).ok_or_else(|| {
            let (number, text) = (self.moves.len() + 1, excerpt(line.text.trim()));
            line.error(0, format!("move {number}: {text} is off the {size} board"))
        })
    }

    fn play(&mut self, line: TextLine<'_>, colour: Colour, choice: Move) -> Result<(), Error> {
        if self.moves.len() == MOST_MOVES {
            return Err(
                line.error(0, format!("the game has more than {MOST_MOVES} moves, the limit"))
            );
        }
        self.moves.push((colour, choice));
        Ok(())
    }

    /// The side that did not make the last move.
    fn next_player(&self) -> Colour {
        let has_stones = !self.board.occupied().is_empty();
        let first = if has_stones { Colour::White } else { Colour::Black };
        self.moves.last().map_or(first, |&(colour, _)| !colour)
    }

    /// Adds a line to the comment after a number of moves.
    fn comment(&mut self, moves: usize, text: &str) {
        self.comments.entry(moves).or_default().extend([text, "\n"]);
    }

    fn draft(&self) -> Draft {
        let commented = |properties: Properties, moves: usize| {
            let comment = self.comments.get(&moves).map(|text| text.trim());
            properties.list("C", comment.filter(|text| !text.is_empty()))
        };
        let root = Properties::root(&self.board);
        let root = self.info.iter().fold(root, |root, (name, value)| root.text(name, value));
        let mut draft = Draft::new(commented(root, 0));
        let nodes = self.moves.iter().zip(1..).map(|(&(colour, choice), number)| {
            commented(Properties::play(colour, choice, self.board.size()), number)
        });
        draft.add_line(Draft::ROOT, nodes);
        draft
    }
}

/// The number that a word of a line must be. `what` names it in the error.
fn number<T: std::str::FromStr>(line: TextLine<'_>, word: &str, what: &str) -> Result<T, Error> {
    let word = word.trim();
    word.parse()
        .map_err(|_| line.error(0, format!("expected {what}, and found {:?}", excerpt(word))))
}

fn board_size(line: TextLine<'_>, word: &str) -> Result<Size, Error> {
    let side: u8 = number(line, word, "the size of the board")?;
    Size::new(side, side)
        .ok_or_else(|| line.error(0, format!("{side} is not a board size from 1 to {}", Size::MAX)))
}

fn komi(line: TextLine<'_>, word: &str) -> Result<f64, Error> {
    let komi: f64 = number(line, word, "the komi")?;
    komi.is_finite().then_some(komi).ok_or_else(|| line.error(0, "the komi is no number"))
}

fn not_a_move(line: TextLine<'_>, example: &str) -> Error {
    line.error(0, format!("{:?} is not a move such as {example}", excerpt(line.text.trim())))
}

fn ignored(line: TextLine<'_>) -> Warning {
    line.warning(format!("{:?} is not understood, and was ignored", excerpt(line.text)))
}
