//! A game's own bytes as text, so that notes can be spliced in with nothing decoded.
//!
//! A byte that stands for an ASCII character is that character. Any other, the second half of a
//! character included, is U+0100 plus its value. The text then has the syntax of the decoded game,
//! and turns back into the same bytes whatever their encoding really is.

use encoding_rs::Encoding;

use crate::tree::Tree;

const OFFSET: u32 = 0x100;

/// `pieces` are the game's bytes, cut by [`pieces`](crate::half_characters::pieces).
pub(crate) fn text(pieces: &[&[u8]], encoding: &'static Encoding) -> String {
    let (mut text, mut decoded) = (String::new(), String::with_capacity(64));
    for (index, piece) in pieces.iter().enumerate() {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        for (at, &byte) in piece.iter().enumerate() {
            decoded.clear();
            let _ = decoder.decode_to_string(&[byte], &mut decoded, false);
            // A `\` that ends a piece is half of a character, even if this encoding says otherwise.
            let is_before_cut = at + 1 == piece.len() && index + 1 < pieces.len();
            let is_itself =
                byte.is_ascii() && decoded.ends_with(char::from(byte)) && !is_before_cut;
            text.extend(char::from_u32(u32::from(byte) + if is_itself { 0 } else { OFFSET }));
        }
    }
    text
}

impl Tree {
    /// The game as it is written to a file.
    pub fn bytes(&self) -> Vec<u8> {
        self.encode(&self.text)
    }

    /// The bytes for this game's text, or for an edited copy of it.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        let byte = |character| (u32::from(character) % OFFSET) as u8;
        if self.is_verbatim { text.chars().map(byte).collect() } else { text.into() }
    }
}
