//! A game as the servers' formats hold it, and the checks that their readers share.

use std::collections::BTreeMap;

use goseki_go::{Board, Colour, Move, Point, Size};
use rustc_hash::FxHashMap;

use crate::error::{Error, Warning, excerpt};
use crate::handicap::handicap_points;
use crate::text_lines::TextLine;
use crate::write::{Draft, Properties};

const MOST_MOVES: usize = 100_000;
pub(super) const CUT: &str = "the file stops inside a move; those before it stand";

/// The values of a header by their keys, each with its line.
#[derive(Default)]
pub(super) struct Fields<'a>(FxHashMap<&'a str, (TextLine<'a>, &'a str)>);

impl<'a> Fields<'a> {
    /// Sets a key, unless the value is empty.
    pub fn set(&mut self, line: TextLine<'a>, (key, value): (&'a str, &'a str)) {
        if !value.trim().is_empty() {
            self.0.insert(key, (line, value.trim()));
        }
    }

    /// The first of these keys that has a value. A format may give one fact under several keys.
    pub fn first(&self, keys: &[&str]) -> Option<(TextLine<'a>, &'a str)> {
        keys.iter().find_map(|key| self.0.get(key).copied())
    }

    pub fn text(&self, keys: &[&str]) -> &'a str {
        self.first(keys).map_or("", |(_, value)| value)
    }
}

/// What a record holds.
pub(super) struct Game {
    /// The stones before the first move.
    pub board: Board,
    /// Properties of the root, by their names in SGF.
    info: BTreeMap<&'static str, String>,
    pub moves: Vec<(Colour, Move)>,
    /// By the number of moves before them.
    comments: BTreeMap<usize, String>,
    pub warnings: Vec<Warning>,
}

impl Game {
    pub fn new(size: Size) -> Self {
        let (info, comments) = (BTreeMap::new(), BTreeMap::new());
        Self { board: Board::new(size), info, moves: Vec::new(), comments, warnings: Vec::new() }
    }

    /// Sets a property, unless the value is empty.
    pub fn set(&mut self, name: &'static str, value: impl ToString) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.info.insert(name, value.trim().to_owned());
        }
    }

    pub fn set_player(&mut self, colour: Colour, name: &str, rank: &str) {
        let names = if colour == Colour::Black { ["PB", "BR"] } else { ["PW", "WR"] };
        self.set(names[0], name);
        self.set(names[1], rank);
    }

    /// Takes the first three numbers of a text as the year, the month and the day.
    pub fn set_date(&mut self, text: &str) {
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
    /// The moves read so far decide the corner of a third stone; with none, it is the upper left.
    pub fn set_handicap(&mut self, line: TextLine<'_>, stones: u32) -> Result<(), Error> {
        if stones < 2 {
            return Ok(());
        }
        self.set("HA", stones);
        if self.board.occupied().is_empty() {
            let size = self.board.size();
            let stars = handicap_points(size, stones, &self.moves).ok_or_else(|| {
                line.error(format!("a handicap of {stones} has no usual points on a {size} board"))
            })?;
            self.board.set_all(&stars, Some(Colour::Black));
        }
        Ok(())
    }

    /// The point in a column and a row, both from 0 at the upper left.
    pub fn point(&self, line: TextLine<'_>, column: i64, row: i64) -> Result<Point, Error> {
        let size = self.board.size();
        let (x, y) = (u8::try_from(column), u8::try_from(i64::from(size.height()) - 1 - row));
        let point = x.ok().zip(y.ok()).and_then(|(x, y)| Point::new(x, y));
        point.filter(|&point| size.contains(point)).ok_or_else(|| {
            let (number, text) = (self.moves.len() + 1, excerpt(line.text.trim()));
            line.error(format!("move {number}: {text} is off the {size} board"))
        })
    }

    pub fn play(&mut self, line: TextLine<'_>, colour: Colour, choice: Move) -> Result<(), Error> {
        if self.moves.len() == MOST_MOVES {
            return Err(line.error(format!("the game has more than {MOST_MOVES} moves, the limit")));
        }
        self.moves.push((colour, choice));
        Ok(())
    }

    /// The side that did not make the last move.
    pub fn next_player(&self) -> Colour {
        let has_stones = !self.board.occupied().is_empty();
        let first = if has_stones { Colour::White } else { Colour::Black };
        self.moves.last().map_or(first, |&(colour, _)| !colour)
    }

    /// Adds a line to the comment after a number of moves.
    pub fn comment(&mut self, moves: usize, text: &str) {
        self.comments.entry(moves).or_default().extend([text, "\n"]);
    }

    pub fn draft(&self) -> Draft {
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
pub(super) fn number<T: std::str::FromStr>(
    line: TextLine<'_>,
    word: &str,
    what: &str,
) -> Result<T, Error> {
    let word = word.trim();
    word.parse().map_err(|_| line.error(format!("expected {what}, and found {:?}", excerpt(word))))
}

pub(super) fn board_size(line: TextLine<'_>, word: &str) -> Result<Size, Error> {
    let side: u8 = number(line, word, "the size of the board")?;
    Size::new(side, side)
        .ok_or_else(|| line.error(format!("{side} is not a board size from 1 to {}", Size::MAX)))
}

pub(super) fn komi(line: TextLine<'_>, word: &str) -> Result<f64, Error> {
    let komi: f64 = number(line, word, "the komi")?;
    komi.is_finite().then_some(komi).ok_or_else(|| line.error("the komi is no number"))
}

pub(super) fn not_a_move(line: TextLine<'_>, example: &str) -> Error {
    line.error(format!("{:?} is not a move such as {example}", excerpt(line.text.trim())))
}

pub(super) fn ignored(line: TextLine<'_>) -> Warning {
    line.warning(format!("{:?} is not understood, and was ignored", excerpt(line.text)))
}
