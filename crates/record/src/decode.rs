//! From bytes to text, for every input.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Warning, excerpt};

/// How a text in UTF-16 was saved.
#[derive(Clone, Copy)]
pub struct Utf16 {
    pub(super) encoding: &'static Encoding,
    /// Whether it starts with a byte order mark.
    pub(super) has_mark: bool,
}

impl Utf16 {
    /// encoding_rs has no encoder for UTF-16.
    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        let pair = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        self.has_mark
            .then_some(0xFEFF)
            .into_iter()
            .chain(text.encode_utf16())
            .flat_map(pair)
            .collect()
    }
}

/// Converts a stream to UTF-8 if it is in UTF-16, and says which kind of UTF-16 that was. Other
/// encodings pass through: they share ASCII, so such a stream can be cut into games first and each
/// game decoded by itself.
pub fn without_utf16(
    mut reader: impl Read,
    chosen: Option<&'static Encoding>,
) -> io::Result<(impl Read, Option<Utf16>)> {
    // The byte order mark is read here, since encoding_rs_io would wait for three bytes, and the
    // first line typed at a terminal may have only two.
    let mut start = Vec::new();
    reader.by_ref().take(2).read_to_end(&mut start)?;
    let marked = Encoding::for_bom(&start).map(|(encoding, _)| encoding);
    let encoding = marked.or(chosen).filter(|encoding| [UTF_16LE, UTF_16BE].contains(encoding));
    let whole = Cursor::new(start).chain(reader);
    let text = DecodeReaderBytesBuilder::new().encoding(encoding).bom_sniffing(false).build(whole);
    Ok((text, encoding.map(|encoding| Utf16 { encoding, has_mark: marked.is_some() })))
}

/// A list that people type, as UTF-8 with `\n` at the end of each line, whatever their editor saved.
pub fn list_text(reader: impl Read) -> io::Result<impl Read> {
    Ok(LineFeeds { reader: without_utf16(reader, None)?.0, follows_return: false })
}

struct LineFeeds<R> {
    reader: R,
    follows_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.reader.read(buffer)?, 0);
            for index in 0..length {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.follows_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

/// The encoding with this name. Go programs use some names that the web's standard lacks.
pub fn encoding(name: &str) -> Option<&'static Encoding> {
    let name = name.to_ascii_lowercase();
    let label = match name.trim() {
        "cp932" | "shiftjis" => "shift_jis",
        "cp936" | "gb-2312" | "euc-cn" => "gbk",
        "cp949" | "euckr" | "uhc" => "euc-kr",
        "cp950" | "big-5" => "big5",
        "latin-1" => "latin1",
        other => other,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// The name of a file in an archive, which has the encoding of the computer that packed it, and a
/// warning if that was guessed.
pub fn file_name(bytes: &[u8], chosen: Option<&'static Encoding>) -> (String, Option<Warning>) {
    let chosen = chosen.filter(|it| it.is_ascii_compatible() && str::from_utf8(bytes).is_err());
    let Charset { encoding, warning, .. } = Charset::of(bytes, || None, chosen);
    let warning = warning.map(|_| read_as("its name is not UTF-8", encoding));
    (encoding.decode_without_bom_handling(bytes).0.into_owned(), warning)
}

fn read_as(cause: &str, encoding: &'static Encoding) -> Warning {
    Warning::new(format!("{cause}; it was read as {} (--encoding sets another)", encoding.name()))
}

/// What a record says of its own encoding.
pub(super) struct Declaration {
    /// The property or the key that says it.
    pub key: &'static str,
    pub name: String,
}

impl Declaration {
    /// The encoding that it names, if the declaration could itself be written in that.
    pub(super) fn encoding(&self) -> Option<&'static Encoding> {
        encoding(&self.name).filter(|&it| it.is_ascii_compatible() || it == ISO_2022_JP)
    }
}

/// The encoding in which a game is read.
pub(super) struct Charset {
    pub encoding: &'static Encoding,
    /// Whether the encoding was guessed or chosen by the user, and does not come from the file.
    pub is_assumed: bool,
    pub warning: Option<Warning>,
}

impl Charset {
    /// The user's choice, else UTF-8 if the bytes are that, else the declaration, else a guess.
    /// Programs that convert a file to UTF-8 leave its `CA` as it was.
    pub(super) fn of(
        bytes: &[u8],
        declaration: impl FnOnce() -> Option<Declaration>,
        chosen: Option<&'static Encoding>,
    ) -> Self {
        const ESCAPE: u8 = 0x1B;
        let own = |encoding| Self { encoding, is_assumed: false, warning: None };
        let assumed = |encoding: &'static Encoding, cause: String| Self {
            encoding,
            is_assumed: true,
            warning: Some(read_as(&cause, encoding)),
        };
        if bytes.is_ascii() && !bytes.contains(&ESCAPE) {
            return own(UTF_8);
        }
        let declaration = declaration();
        let declaration = declaration.as_ref();
        let marked =
            Encoding::for_bom(bytes).map(|(encoding, _)| encoding).filter(|&it| it == UTF_8);
        let declared = marked.or_else(|| declaration?.encoding());
        let key = declaration.map_or("", |declaration| declaration.key);
        // ISO-2022-JP is written in ASCII, with escapes.
        if bytes.is_ascii() && chosen.or(declared) != Some(ISO_2022_JP) {
            return own(UTF_8);
        }
        let is_utf8 = !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
        match (chosen, declared) {
            (Some(encoding), _) => Self { encoding, is_assumed: true, warning: None },
            (None, Some(other)) if is_utf8 && other != UTF_8 => {
                assumed(UTF_8, format!("the text is not {}, as {key} says", other.name()))
            }
            (None, Some(encoding)) => own(encoding),
            (None, None) if is_utf8 => own(UTF_8),
            (None, None) => {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                detector.feed(bytes, true);
                let cause = declaration
                    .map_or("the text is not UTF-8 and names no encoding".into(), |it| {
                        format!("{key} names an unknown encoding, {}", excerpt(&it.name))
                    });
                assumed(detector.guess(None, Utf8Detection::Deny), cause)
            }
        }
    }
}
