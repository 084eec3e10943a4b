//! Cuts a stream into games, holding only one at a time.

use std::io::{self, Read};

use encoding_rs::Encoding;

use super::decode::Utf16;
use super::error::{Error, Place};
use super::formats::Format;
use super::lexer::{Lexer, Token, game_start, starts_game};
use super::source::Source;
use super::{decode, diagram};

/// The most bytes in one game. A file may hold any number of games.
const GAME_BYTES: usize = 32 << 20;
const BLOCK: usize = 64 << 10;
/// How far past the start of the next game the lexer may have looked.
const LOOKAHEAD: usize = 4 << 10;
/// If a game is still unclosed this many bytes after what looks like the root of another game, it
/// is taken to have been cut off there.
const PATIENCE: usize = 256 << 10;

const BINARY: &str =
    "this is a binary file, or UTF-16 with no byte order mark (`encoding` utf-16le reads that)";

/// The games of a file. Even an empty file has one source, whose tree is an error.
pub fn sources(
    reader: impl Read,
    chosen: Option<&'static Encoding>,
) -> impl Iterator<Item = Result<Source, Error>> {
    let (sources, error) = match decode::without_utf16(reader, chosen) {
        Ok((reader, utf16)) => (Some(Sources::new(reader, utf16, chosen)), None),
        Err(error) => (None, Some(Err(Error::new(error.to_string())))),
    };
    sources.into_iter().flatten().chain(error)
}

struct Sources<R> {
    reader: R,
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    taken: usize,
    place: Place,
    utf16: Option<Utf16>,
    chosen: Option<&'static Encoding>,
    exhausted: bool,
    done: bool,
}

impl<R: Read> Sources<R> {
    fn new(reader: R, utf16: Option<Utf16>, chosen: Option<&'static Encoding>) -> Self {
        let (buffer, place) = (Vec::new(), Place::START);
        Self { reader, buffer, taken: 0, place, utf16, chosen, exhausted: false, done: false }
    }

    /// Reads more. It doubles the buffered text, so that scanning it again after each read takes
    /// linear time in all.
    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        let held = self.buffer.len();
        let wanted = held.min(GAME_BYTES.saturating_sub(held)).max(BLOCK);
        self.buffer.reserve_exact(wanted);
        let count = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        self.exhausted = count < wanted;
        Ok(())
    }

    fn next_length(&mut self) -> Result<usize, Error> {
        loop {
            let text = &self.buffer[self.taken..];
            if self.place == Place::START && is_binary(text) {
                return Err(Error::new(BINARY));
            }
            match second_game(text, self.exhausted) {
                Some(start) if self.exhausted || start + LOOKAHEAD < text.len() => {
                    return Ok(start);
                }
                _ if text.len() > GAME_BYTES => {
                    let megabytes = GAME_BYTES >> 20;
                    let cause = format!("no game ends within {megabytes} MB, the limit for a game");
                    return Err(Error::at(self.place, cause));
                }
                _ if self.exhausted => return Ok(text.len()),
                _ => self.fill().map_err(|error| Error::new(error.to_string()))?,
            }
        }
    }
}

impl<R: Read> Iterator for Sources<R> {
    type Item = Result<Source, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::replace(&mut self.done, true) {
            return None;
        }
        Some(self.next_length().map(|length| {
            let bytes = self.buffer[self.taken..][..length].to_vec();
            let start = self.place;
            self.taken += length;
            self.done = self.taken == self.buffer.len();
            if self.done {
                self.buffer = Vec::new();
            } else {
                self.place = start.after(&bytes);
            }
            let utf16 = self.utf16;
            // Only the first game has the mark before it.
            self.utf16 = utf16.map(|it| Utf16 { has_mark: false, ..it });
            Source {
                bytes,
                start,
                utf16,
                chosen: self.chosen,
                file_warning: None,
                is_last: self.done,
            }
        }))
    }
}

/// Whether a zero byte comes before the first game. Finding a game proves nothing, since any large
/// binary file holds something that looks like the start of one.
fn is_binary(text: &[u8]) -> bool {
    Format::of(text).is_none() && text[..game_start(text, 0).unwrap_or(text.len())].contains(&0)
}

/// Where the game after the first starts. `whole` says that no more text follows.
fn second_game(text: &[u8], whole: bool) -> Option<usize> {
    if let Some(format) = Format::of(text) {
        return format.second_record(text);
    }
    let Some(start) = game_start(text, 0) else {
        return whole.then(|| diagram::second_diagram(text)).flatten();
    };
    let mut lexer = Lexer::undecoded(text, start);
    // A game that was cut off never closes, and the next one's root looks like a variation of it.
    let (mut has_moves, mut variation, mut root, mut has_closed) = (false, None, None, false);
    for (token, span) in lexer.by_ref() {
        match (token, &text[span.clone()]) {
            (Token::Open, _) => variation = Some(span.start),
            (Token::Close, _) => has_closed = root.is_some(),
            (Token::Name, b"B" | b"W") => (has_moves, variation) = (true, None),
            (Token::Name, b"GM" | b"FF" | b"SZ") if has_moves => {
                let another = variation.take().filter(|&open| starts_game(&text[open..]));
                if another.is_some() && root.is_some() && !has_closed {
                    return root;
                }
                root = root.or(another);
            }
            _ => {}
        }
        if root.is_some_and(|root| span.end > root + PATIENCE) {
            return root;
        }
    }
    if lexer.is_closed() { game_start(text, lexer.offset()) } else { root.filter(|_| whole) }
}
