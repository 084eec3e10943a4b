//! Keeps a value that ends in half a character from running into the next property.
//!
//! In GBK, Big5 and Shift JIS the second byte of a character can be that of `]` or `\`. So a name
//! that was cut in the middle of a character swallows its `]`, and so does any text in an encoding
//! that is wrongly guessed:
//!
//! ```text
//! WR[9 E6 AE B5 ]KM[650]     as GBK, B5 and ] are one character
//! PB[95 \ ]KM[650]           as windows-1252, the ] is escaped
//! ```
//!
//! The bytes are therefore cut where a value surely ends, and each piece is decoded by itself.

use encoding_rs::Encoding;

use crate::decode::Charset;
use crate::lexer::{Lexer, Token, game_start, property_name};

/// The bytes of a game, cut before each `]` that a decoder could take for something else.
pub(crate) fn pieces<'a>(bytes: &'a [u8], charset: &Charset) -> Vec<&'a [u8]> {
    let (mut pieces, mut from, mut name) = (Vec::new(), 0, &bytes[..0]);
    let tokens = game_start(bytes, 0).into_iter().flat_map(|it| Lexer::undecoded(bytes, it));
    for (token, span) in tokens {
        match token {
            Token::Name => name = &bytes[span],
            // A comment may quote SGF, so in the file's own encoding it is taken as it stands.
            Token::Value(_) if !charset.is_assumed && matches!(name, b"C" | b"GC") => {}
            Token::Value(_) => {
                let rest = bytes[span.end..].strip_prefix(b"]");
                let goes_on =
                    |rest: &[u8]| (name == b"LB" && rest.starts_with(b"[")) || is_sgf(rest);
                if may_end_in_half_a_character(&bytes[span.clone()]) && rest.is_some_and(goes_on) {
                    pieces.push(&bytes[from..span.end]);
                    from = span.end;
                }
            }
            _ => {}
        }
    }
    pieces.push(&bytes[from..]);
    pieces
}

fn may_end_in_half_a_character(value: &[u8]) -> bool {
    matches!(value, [.., 0x80..=0xFF] | [.., 0x80..=0xFF, b'\\'])
}

/// Whether a property follows whose `]` is not escaped, or else nothing that could end a value.
fn is_sgf(rest: &[u8]) -> bool {
    let Some(end) = rest.iter().position(|&byte| byte == b']') else { return true };
    let between =
        rest.iter().take_while(|&byte| byte.is_ascii_whitespace() || b";()".contains(byte));
    let next = &rest[between.count()..end];
    property_name(next).is_some_and(|name| name[0].is_ascii_uppercase())
        && (!next.ends_with(b"\\") || next.ends_with(b"\\\\") || may_end_in_half_a_character(next))
}

/// The text of the pieces, and whether some bytes were no character.
pub(crate) fn decode_pieces(pieces: &[&[u8]], encoding: &'static Encoding) -> (String, bool) {
    let (mut text, mut lossy) = (String::new(), false);
    for (index, piece) in pieces.iter().enumerate() {
        if index > 0 && text.ends_with('\\') {
            text.push('\\');
        }
        let (decoded, has_errors) = encoding.decode_without_bom_handling(piece);
        text += &decoded;
        lossy |= has_errors;
    }
    (text, lossy)
}
