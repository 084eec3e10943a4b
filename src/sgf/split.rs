//! Cuts a stream into games, holding only one at a time.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding};

use super::decode::{self, Decoded};
use super::error::{Error, Place};
use super::lexer::{Lexer, Token, game_start, starts_game};
use super::tree::Tree;
use super::{diagram, repair};

/// The most bytes in one game. A file may hold any number of games.
const GAME_BYTES: usize = 32 << 20;
const BLOCK: usize = 64 << 10;
/// How far past the start of the next game the lexer may have looked.
const LOOKAHEAD: usize = 4 << 10;
/// How long a game may stay open past what looks like the root of another.
const PATIENCE: usize = 256 << 10;

/// The bytes of one game with the text round it. A file is its sources, end to end.
pub(crate) struct Source {
    bytes: Vec<u8>,
    start: Place,
    /// The kind of UTF-16 that the file was in; `bytes` are then UTF-8.
    wide: Option<Wide>,
    /// Whether no game follows in the file.
    pub is_last: bool,
}

#[derive(Clone, Copy)]
struct Wide {
    encoding: &'static Encoding,
    damaged: bool,
}

impl Source {
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The text, for a reader of another notation.
    pub(crate) fn text(self) -> String {
        self.decode().text
    }

    fn decode(self) -> Decoded {
        match self.wide {
            Some(wide) => decode::converted(&self.bytes, wide.encoding, wide.damaged),
            None => decode::decode(self.bytes),
        }
    }

    /// Whether this is SGF, and not a diagram or some other text.
    pub(crate) fn is_sgf(&self) -> bool {
        game_start(&self.bytes, 0).is_some()
    }

    /// The game tree. A Go diagram gives the tree of the same position in SGF.
    pub(crate) fn tree(self) -> Result<Tree, Error> {
        let start = self.start;
        if self.is_sgf() {
            return repair::read(self.decode(), start);
        }
        let (sgf, warnings) = diagram::to_sgf(&self.text(), start)?;
        let mut tree = Tree::parse(sgf)?;
        tree.warnings = warnings;
        tree.is_diagram = true;
        Ok(tree)
    }
}

/// The games of a file. Even an empty file has one source, whose tree is an error.
pub(crate) struct Sources<R> {
    reader: R,
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    taken: usize,
    place: Place,
    wide: Option<(Wide, Decoder)>,
    started: bool,
    exhausted: bool,
    done: bool,
}

impl<R: Read> Sources<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            taken: 0,
            place: Place::START,
            wide: None,
            started: false,
            exhausted: false,
            done: false,
        }
    }

    /// Doubles the text in hand, so that looking through it again stays linear in all.
    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        let held = self.buffer.len();
        let wanted = held.min(GAME_BYTES.saturating_sub(held)).max(BLOCK);
        self.buffer.reserve_exact(wanted);
        let count = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        self.exhausted = count < wanted;
        if !std::mem::replace(&mut self.started, true) {
            self.wide = decode::utf16(&self.buffer)
                .map(|encoding| (Wide { encoding, damaged: false }, encoding.new_decoder()));
        }
        if let Some((wide, decoder)) = &mut self.wide {
            let block = self.buffer.split_off(held);
            let mut text = String::with_capacity(2 * block.len() + 16);
            wide.damaged |= decoder.decode_to_string(&block, &mut text, self.exhausted).2;
            self.buffer.extend(text.as_bytes());
        }
        Ok(())
    }

    fn next_length(&mut self) -> Result<usize, Error> {
        loop {
            let text = &self.buffer[self.taken..];
            if self.place == Place::START && is_binary(text) {
                return Err(Error::new("this is a binary file, not SGF or a diagram"));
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
            let wide = self.wide.as_ref().map(|&(wide, _)| wide);
            Source { bytes, start, wide, is_last: self.done }
        }))
    }
}

/// Any large binary file holds something like the start of a game, but a zero byte comes first.
fn is_binary(text: &[u8]) -> bool {
    text[..game_start(text, 0).unwrap_or(text.len())].contains(&0)
}

/// Where the game after the first starts. `whole` says that no more text follows.
fn second_game(text: &[u8], whole: bool) -> Option<usize> {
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
