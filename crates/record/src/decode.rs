//! From bytes to text, for every input.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Warning, excerpt};

/// Converts a stream to UTF-8 if it is in UTF-16, and says which kind of UTF-16 that was. Other
/// encodings pass through: they share ASCII, so such a stream can be cut into games first and each
/// game decoded by itself.
pub fn without_utf16(
    mut reader: impl Read,
    chosen: Option<&'static Encoding>,
) -> io::Result<(impl Read, Option<&'static Encoding>)> {
    // The byte order mark is read here, since encoding_rs_io would wait for three bytes, and the
    // first line typed at a terminal may have only two.
    let mut start = Vec::new();
    reader.by_ref().take(2).read_to_end(&mut start)?;
    let named = Encoding::for_bom(&start).map(|(encoding, _)| encoding).or(chosen);
    let utf16 = named.filter(|encoding| [UTF_16LE, UTF_16BE].contains(encoding));
    let whole = Cursor::new(start).chain(reader);
    Ok((DecodeReaderBytesBuilder::new().encoding(utf16).bom_sniffing(false).build(whole), utf16))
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
