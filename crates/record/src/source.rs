//! One game of a file, from its bytes to its tree.

use encoding_rs::{Encoding, UTF_8};

use super::decode::{Charset, Declaration, Utf16};
use super::error::{Error, Place, Warning};
use super::formats::Format;
use super::half_characters::{decode_pieces, pieces};
use super::lexer::game_start;
use super::splice::verbatim;
use super::tree::Tree;
use super::{diagram, repair};

/// The bytes of one game, with any text round it. The sources of a file, joined in order, are the
/// whole file.
pub struct Source {
    pub(super) bytes: Vec<u8>,
    pub(super) start: Place,
    /// The kind of UTF-16 that the file was in; `bytes` are then UTF-8.
    pub(super) utf16: Option<Utf16>,
    /// The encoding that the user named.
    pub(super) chosen: Option<&'static Encoding>,
    /// A warning about the file that it is in.
    pub file_warning: Option<Warning>,
    /// Whether no game follows in the file.
    pub is_last: bool,
}

impl Source {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The text, for a reader of another notation.
    pub fn text(&self) -> String {
        self.decode(&self.charset()).0
    }

    /// Whether this is a game record, and not a diagram or some other text.
    pub fn is_record(&self) -> bool {
        Format::of(&self.bytes).is_some() || self.is_sgf()
    }

    pub(super) fn is_sgf(&self) -> bool {
        Format::of(&self.bytes).is_none() && game_start(&self.bytes, 0).is_some()
    }

    fn declaration(&self) -> Option<Declaration> {
        if let Some(format) = Format::of(&self.bytes) {
            return format.declaration(&self.bytes);
        }
        // Fox writes UTF-8 and no CA, and damages some names so that they pass for GBK.
        let is_from_fox = || self.bytes.windows(9).any(|window| window == b"AP[foxwq]");
        let by_fox = || is_from_fox().then(|| Declaration { key: "AP", name: "UTF-8".to_owned() });
        self.charset_property().or_else(by_fox)
    }

    fn charset_property(&self) -> Option<Declaration> {
        let is_name = |window: &[u8]| !window[0].is_ascii_uppercase() && &window[1..] == b"CA[";
        let value = &self.bytes[self.bytes.windows(4).position(is_name)? + 4..];
        let name = &value[..value.iter().take(40).position(|&byte| byte == b']')?];
        let name = String::from_utf8_lossy(name).trim().to_owned();
        (!name.is_empty()).then_some(Declaration { key: "CA", name })
    }

    fn charset(&self) -> Charset {
        match self.utf16 {
            Some(Utf16 { encoding, .. }) => Charset { encoding, is_assumed: false, warning: None },
            None => Charset::of(&self.bytes, || self.declaration(), self.chosen),
        }
    }

    /// The text, if the bytes are that already.
    fn as_utf8(&self, charset: &Charset) -> Option<&str> {
        str::from_utf8(&self.bytes)
            .ok()
            .filter(|_| charset.encoding == UTF_8 || self.utf16.is_some())
    }

    /// The text, and whether some bytes were no character and were replaced.
    fn decode(&self, charset: &Charset) -> (String, bool) {
        match self.as_utf8(charset) {
            Some(text) => (text.to_owned(), self.utf16.is_some() && text.contains('\u{FFFD}')),
            None if self.is_sgf() => decode_pieces(&pieces(&self.bytes, charset), charset.encoding),
            None => decode_pieces(&[&self.bytes], charset.encoding),
        }
    }

    /// The game tree. A diagram or a record in another format gives that of the same game in SGF.
    pub fn tree(&self) -> Result<Tree, Error> {
        let charset = self.charset();
        let ((text, lossy), name) = (self.decode(&charset), charset.encoding.name());
        let mut warnings = Vec::from_iter(charset.warning);
        if lossy {
            warnings.push(Warning::new(format!(
                "some bytes are not {name}, and were replaced (--encoding sets another)"
            )));
        }
        warnings.extend(self.file_warning.clone());
        if self.is_sgf() {
            let tree = repair::read(text, self.start)?;
            warnings.extend(tree.warnings);
            let converted_from = (charset.encoding != UTF_8).then_some(name);
            return Ok(Tree { warnings, converted_from, lossy: lossy || tree.lossy, ..tree });
        }
        let format = Format::of(&self.bytes);
        let (sgf, more) = match format {
            Some(format) => format.to_sgf(&text, self.start)?,
            None => diagram::to_sgf(&text, self.start)?,
        };
        warnings.extend(more);
        let made_from = Some(format.map_or("a diagram", Into::into));
        Ok(Tree { warnings, made_from, ..Tree::parse(sgf)? })
    }

    /// Like [`tree`](Self::tree), but nothing is decoded, so that the game is written back in the
    /// file's own bytes. Only its ASCII text is readable. A file in UTF-16 or in another format
    /// cannot have ASCII notes spliced in, and gives its ordinary tree.
    pub fn verbatim_tree(&self) -> Result<Tree, Error> {
        let charset = self.charset();
        if !self.is_sgf() || self.as_utf8(&charset).is_some() {
            return self.tree();
        }
        let text = verbatim::text(&pieces(&self.bytes, &charset), charset.encoding);
        Ok(Tree { is_verbatim: true, ..repair::read(text, self.start)? })
    }

    /// The bytes of a [verbatim tree](Self::verbatim_tree), in UTF-16 again if the file was.
    pub fn as_in_file(&self, bytes: Vec<u8>) -> Vec<u8> {
        let Some(utf16) = self.utf16 else { return bytes };
        utf16.encode(&String::from_utf8_lossy(&bytes))
    }

    /// Whether these games must be converted to UTF-8, or have their `CA` rewritten, before every
    /// viewer would read a file of them as UTF-8. Sabaki decodes a whole file by its first `CA`.
    pub fn need_converting(games: &[Self]) -> bool {
        let first_declared = games.iter().find_map(|game| game.charset_property()?.encoding());
        let would_be_misread = games.len() > 1
            && first_declared.is_some_and(|encoding| encoding != UTF_8)
            && games.iter().any(|game| !game.bytes.is_ascii());
        would_be_misread || games.iter().any(|game| game.charset().encoding != UTF_8)
    }
}
