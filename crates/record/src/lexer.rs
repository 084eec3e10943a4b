//! The tokens of one game tree, with their places, in text that may be damaged.
//!
//! It works on bytes, so that it can also find the end of a game whose encoding is not known yet.

use std::cell::OnceCell;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Open,
    Close,
    Node,
    Name,
    /// Its span is the text between the brackets.
    Value(Ending),
    /// Parentheses that would end the game although more nodes follow.
    EarlyClose,
    /// Line breaks that are spelled `\r\n`, as in Fox's downloads.
    SpelledBreak,
    Junk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Closed,
    /// Closed, but with a `]` inside that should have been escaped.
    Unescaped,
    /// The `]` is missing, and the next move follows.
    Unclosed,
    /// The text stops inside the value.
    Cut,
}

pub(super) struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
    depth: usize,
    name: &'a [u8],
    /// Whether a byte that looks like `\` may be the second half of a character.
    undecoded: bool,
    start: usize,
    /// Whether the game is valid as it stands. It is worked out only when a repair suggests itself.
    is_valid: OnceCell<bool>,
}

/// The properties whose values are points or numbers, so that no move can be a part of one.
const NOT_TEXT: [&[u8]; 23] = [
    b"B", b"W", b"AB", b"AW", b"AE", b"SZ", b"KM", b"HA", b"BL", b"WL", b"OB", b"OW", b"TM", b"GM",
    b"FF", b"ST", b"PL", b"TR", b"SQ", b"CR", b"MA", b"TB", b"TW",
];

impl<'a> Lexer<'a> {
    /// Reads from a place that [`game_start`] gave to the end of that game.
    pub(super) fn new(bytes: &'a [u8], start: usize) -> Self {
        let at = start + usize::from(bytes[start] == b'(');
        Self { bytes, at, depth: 1, name: b"", undecoded: false, start, is_valid: OnceCell::new() }
    }

    pub(super) fn undecoded(bytes: &'a [u8], start: usize) -> Self {
        Self { undecoded: true, ..Self::new(bytes, start) }
    }

    pub(super) fn offset(&self) -> usize {
        self.at
    }

    /// Whether the game's last parenthesis has been read.
    pub(super) fn is_closed(&self) -> bool {
        self.depth == 0
    }

    /// Whether the game is well-formed when each value ends at its first unescaped `]`, as the
    /// standard says.
    fn is_valid(&self) -> bool {
        *self.is_valid.get_or_init(|| {
            let (undecoded, is_valid) = (self.undecoded, OnceCell::from(true));
            let mut strict = Self { undecoded, is_valid, ..Self::new(self.bytes, self.start) };
            let mut previous = Token::Open;
            let is_in_order = |(token, _)| match (std::mem::replace(&mut previous, token), token) {
                (Token::Name | Token::Value(_), Token::Value(ending)) => ending == Ending::Closed,
                (_, Token::Value(_) | Token::EarlyClose | Token::Junk) => false,
                _ => true,
            };
            strict.by_ref().filter(|it| it.0 != Token::SpelledBreak).all(is_in_order)
                && strict.is_closed()
                && !comment_goes_on(&self.bytes[strict.at..])
        })
    }

    fn close(&mut self) -> (Token, usize) {
        let rest = &self.bytes[self.at..];
        if self.depth == 1 {
            let run = count(rest, |byte| byte == b')' || byte.is_ascii_whitespace());
            if rest[run..].strip_prefix(b";").is_some_and(|node| property_name(node).is_some()) {
                return (Token::EarlyClose, run);
            }
        }
        self.depth -= 1;
        (Token::Close, 1)
    }

    fn word(&mut self) -> (Token, usize) {
        let rest = &self.bytes[self.at..];
        if let Some(name) = property_name(rest) {
            self.name = name;
            return (Token::Name, name.len());
        }
        if let Some(length) = colour_code(rest) {
            return (Token::Junk, length);
        }
        let in_word = is_in_name(rest[0]) && rest[0].is_ascii_alphabetic();
        let more = |byte: u8| if in_word { is_in_name(byte) } else { !byte.is_ascii() };
        (Token::Junk, 1 + count(&rest[1..], more))
    }

    fn value(&mut self) -> (Token, Range<usize>) {
        let start = self.at + 1;
        let (mut end, mut ending) = self.value_end(start);
        self.at = self.bytes.len().min(end + 1);
        if ending != Ending::Cut
            && let Some(length) = before_swallowed_move(&self.bytes[start..end])
            && (NOT_TEXT.contains(&self.name) || !self.is_valid())
        {
            (end, ending) = (start + length, Ending::Unclosed);
            self.at = end;
        }
        (Token::Value(ending), start..end)
    }

    fn value_end(&self, start: usize) -> (usize, Ending) {
        let (mut at, mut ending, mut open_brackets) = (start, Ending::Closed, 0_usize);
        while let Some(&byte) = self.bytes.get(at) {
            match byte {
                b'\\' if !self.is_half_a_character(start, at) => {
                    at += 1;
                    if self.bytes.get(at) == Some(&b']') {
                        open_brackets = open_brackets.saturating_sub(1);
                    }
                }
                b'[' => open_brackets += 1,
                b']' if self.ends_value(&self.bytes[at + 1..], open_brackets > 0)
                    || self.is_valid() =>
                {
                    return (at, ending);
                }
                b']' => {
                    (ending, open_brackets) = (Ending::Unescaped, open_brackets.saturating_sub(1));
                }
                _ => {}
            }
            at += 1;
        }
        (self.bytes.len(), Ending::Cut)
    }

    /// In Shift JIS, GBK and Big5 the second byte of a character can be that of `\`. It matters
    /// only just before the `]` that ends a value.
    fn is_half_a_character(&self, start: usize, at: usize) -> bool {
        let recent = &self.bytes[start.max(at.saturating_sub(32))..at];
        let cut_off = if at - start > 32 { count(&recent[..3], |it| it & 0xC0 == 0x80) } else { 0 };
        self.undecoded
            && self.bytes.get(at + 1) == Some(&b']')
            && recent.last().is_some_and(|byte| !byte.is_ascii())
            && str::from_utf8(&recent[cut_off..]).is_err()
            && self.goes_on_as_sgf(&self.bytes[at + 2..], false)
    }

    /// Whether a `]` before `rest` ends the value, or is part of a text such as `Ann [4k]: hello`.
    fn ends_value(&self, rest: &[u8], in_brackets: bool) -> bool {
        if matches!(self.name, b"B" | b"W" | b"AB" | b"AW" | b"AE" | b"SZ")
            || self.goes_on_as_sgf(rest, in_brackets)
        {
            return true;
        }
        // The file is damaged whether or not the value ends here. End it if reading on would
        // swallow the next move or property.
        let Some(next) = rest.iter().position(|&byte| byte == b']') else { return true };
        let Some(open) = rest[..next].iter().position(|&byte| byte == b'[') else { return false };
        let letters = rest[..open].iter().rev().take_while(|byte| byte.is_ascii_alphabetic());
        let name = &rest[open - letters.count()..open];
        before_swallowed_move(&rest[..next]).is_some()
            || (!in_brackets && !name.is_empty() && name.iter().all(u8::is_ascii_uppercase))
    }

    fn goes_on_as_sgf(&self, rest: &[u8], in_brackets: bool) -> bool {
        let rest = after_blanks(rest);
        let is_comment = matches!(self.name, b"C" | b"GC");
        if colour_code(rest).is_some() {
            return !in_brackets;
        }
        if rest.starts_with(b"[") {
            return !(in_brackets && is_comment);
        }
        let mut depth = self.depth;
        let mut at = 0;
        while let Some(&byte) = rest.get(at) {
            match byte {
                b'(' => depth += 1,
                b')' if depth == 1 => return !(is_comment && comment_goes_on(&rest[at..])),
                b')' => depth -= 1,
                b';' => {}
                _ => {
                    // `Bob [3k]` is a line of chat, though FF[3] would allow it as a move.
                    let is_chat = |name: &[u8]| {
                        name.iter().any(u8::is_ascii_lowercase) && rest[at + name.len()] != b'['
                    };
                    return property_name(&rest[at..])
                        .is_some_and(|name| !(in_brackets && is_chat(name)));
                }
            }
            at += 1 + blanks(&rest[at + 1..]);
        }
        true
    }
}

impl Iterator for Lexer<'_> {
    type Item = (Token, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_closed() {
            return None;
        }
        self.at += count(&self.bytes[self.at..], |byte| byte.is_ascii_whitespace());
        let (token, length) = match self.bytes.get(self.at)? {
            b'[' => return Some(self.value()),
            b';' => (Token::Node, 1),
            b'(' => {
                self.depth += 1;
                (Token::Open, 1)
            }
            b')' => self.close(),
            b'\\' if blanks(&self.bytes[self.at..]) > 0 => {
                (Token::SpelledBreak, blanks(&self.bytes[self.at..]))
            }
            _ => self.word(),
        };
        self.at += length;
        Some((token, self.at - length..self.at))
    }
}

/// Where the first game at or after `from` starts.
pub(super) fn game_start(bytes: &[u8], from: usize) -> Option<usize> {
    if from == 0 {
        let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
        if text.strip_prefix(b";").is_some_and(|node| property_name(node).is_some()) {
            return Some(bytes.len() - text.len());
        }
    }
    (from..bytes.len()).find(|&at| starts_game(&bytes[at..]))
}

/// Whether `text` starts with a game. A parenthesis in ordinary prose does not count.
pub(super) fn starts_game(text: &[u8]) -> bool {
    match text.strip_prefix(b"(").map(after_blanks) {
        Some([b';', node @ ..]) => {
            matches!(after_blanks(node), [b';' | b'(' | b')', ..])
                || property_name(node).is_some()
                || colour_code(node).is_some()
        }
        Some([b'A'..=b'Z', b'A'..=b'Z', b'[', ..]) => true,
        _ => false,
    }
}

/// The name that `text` starts with, if a value follows it.
pub(super) fn property_name(text: &[u8]) -> Option<&[u8]> {
    let text = after_blanks(text);
    // This comes first, or a run of digits would be measured again from each of them.
    if !text.first()?.is_ascii_alphabetic() {
        return None;
    }
    let (name, rest) = text.split_at(count(text, is_in_name));
    rest.trim_ascii_start().starts_with(b"[").then_some(name)
}

/// The standard has only letters, but private properties with digits exist.
fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The length of a terminal's colour code, as `grep` leaves in a file. Its `[` starts no value.
fn colour_code(text: &[u8]) -> Option<usize> {
    let code = text.strip_prefix(b"\x1B[")?;
    let numbers = count(code, |byte| byte.is_ascii_digit() || byte == b';');
    code.get(numbers)?.is_ascii_alphabetic().then_some(numbers + 3)
}

/// The length of the white space that `text` starts with, whether it is real or spelled out.
fn blanks(text: &[u8]) -> usize {
    text.len() - after_blanks(text).len()
}

fn after_blanks(mut text: &[u8]) -> &[u8] {
    while let [b'\\', b'r' | b'n' | b't', rest @ ..] = text.trim_ascii_start() {
        text = rest;
    }
    text.trim_ascii_start()
}

fn count(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| wanted(byte)).count()
}

/// The length of the true value, if `value` ends like `nice;B[dd`: its own `]` is missing.
pub(super) fn before_swallowed_move(value: &[u8]) -> Option<usize> {
    let [before @ .., b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z'] = value else { return None };
    let mut before = before.trim_ascii_end().strip_suffix(b";")?.trim_ascii_end();
    if let Some(fork) = before.strip_suffix(b"(") {
        before = fork.trim_ascii_end();
        while let Some(inner) = before.strip_suffix(b")") {
            before = inner.trim_ascii_end();
        }
    }
    Some(before.len())
}

/// Whether the text after a game's seeming end is the rest of a comment, with moves after it.
fn comment_goes_on(rest: &[u8]) -> bool {
    let Some(end) = rest.iter().position(|byte| b"[]".contains(byte)) else { return false };
    let node = rest[end + 1..].trim_ascii_start().strip_prefix(b";");
    rest[end] == b']' && matches!(node.and_then(property_name), Some(b"B" | b"W"))
}
