//! From the bytes of a game to its text. `CA` is often missing and sometimes wrong.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use super::error::Warning;

/// The detector is slow, and needs no more than this to be sure.
const SAMPLE_BYTES: usize = 256 << 10;

pub(super) struct Decoded {
    pub text: String,
    /// The encoding that the bytes were in, unless it was UTF-8.
    pub converted_from: Option<&'static str>,
    /// Whether some bytes were no character, and were replaced.
    pub lossy: bool,
    pub warnings: Vec<Warning>,
}

impl Decoded {
    pub(super) fn utf8(text: String) -> Self {
        Self { text, converted_from: None, lossy: false, warnings: Vec::new() }
    }

    fn new(text: String, encoding: &'static Encoding, lossy: bool) -> Self {
        let name = encoding.name();
        let warning = || Warning::new(format!("some bytes are not {name}, and were replaced"));
        let warnings = lossy.then(warning).into_iter().collect();
        Self { text, converted_from: (encoding != UTF_8).then_some(name), lossy, warnings }
    }

    fn with(encoding: &'static Encoding, bytes: &[u8]) -> Self {
        let (text, lossy) = encoding.decode_without_bom_handling(bytes);
        Self::new(text.into_owned(), encoding, lossy)
    }

    fn guessed(mut self, declared: Option<&'static Encoding>) -> Self {
        let used = self.converted_from.unwrap_or("UTF-8");
        self.warnings.push(Warning::new(match declared.map(Encoding::name) {
            Some(name) => format!("the text is not {name}, as CA says; it was read as {used}"),
            None => format!("CA names no known encoding; the text was read as {used}"),
        }));
        self
    }
}

/// The kind of UTF-16 that a file starts in, by its byte order mark or its zero bytes.
pub(super) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Text that was turned into UTF-8 while it was read.
pub(super) fn converted(utf8: &[u8], from: &'static Encoding, lossy: bool) -> Decoded {
    Decoded::new(String::from_utf8_lossy(utf8).into_owned(), from, lossy)
}

pub(super) fn decode(bytes: Vec<u8>) -> Decoded {
    const ESCAPE: u8 = 0x1B;
    match String::from_utf8(bytes) {
        Ok(text) if text.is_ascii() && !text.as_bytes().contains(&ESCAPE) => Decoded::utf8(text),
        Ok(text) => decode_valid_utf8(text),
        Err(error) => decode_other(error.as_bytes()),
    }
}

/// Text that is valid UTF-8 is hardly ever anything else, whatever `CA` says. The exception is a
/// short name in a two-byte encoding, which can pass for UTF-8's two-byte letters.
fn decode_valid_utf8(text: String) -> Decoded {
    let Some(encoding) = declared(text.as_bytes()).filter(|&encoding| encoding != UTF_8) else {
        return Decoded::utf8(text);
    };
    if !encoding.is_single_byte() && text.chars().all(|c| c.len_utf8() <= 2) {
        let decoded = Decoded::with(encoding, text.as_bytes());
        if !decoded.lossy {
            return decoded;
        }
    }
    Decoded::utf8(text).guessed(Some(encoding))
}

fn decode_other(bytes: &[u8]) -> Decoded {
    let declared = declared(bytes);
    let as_declared = match declared.filter(|&encoding| encoding != UTF_8) {
        Some(encoding) => match Decoded::with(encoding, bytes) {
            decoded if decoded.lossy => Some(decoded),
            decoded => return decoded,
        },
        None => None,
    };
    if is_damaged_utf8(bytes, declared == Some(UTF_8)) {
        return Decoded::with(UTF_8, bytes);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let first = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let sample = &bytes[..bytes.len().min(first + SAMPLE_BYTES)];
    detector.feed(sample, sample.len() == bytes.len());
    let guess = detector.guess(None, Utf8Detection::Deny);
    match as_declared {
        // A one-byte encoding fits any bytes, so it is no evidence against `CA`.
        Some(decoded) if guess.is_single_byte() => decoded,
        _ => Decoded::with(guess, bytes).guessed(declared),
    }
}

/// Servers cut names at a count of bytes, which leaves a few broken characters among whole ones.
fn is_damaged_utf8(bytes: &[u8], declared: bool) -> bool {
    let (mut whole, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        whole += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= if declared { broken } else { 3 * broken }
}

/// The encoding that `CA` names, if SGF's punctuation could be written in it.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_name = |window: &[u8]| !window[0].is_ascii_uppercase() && &window[1..] == b"CA[";
    let value = &bytes[bytes.windows(4).position(is_name)? + 4..];
    let label = value[..value.iter().take(40).position(|&byte| byte == b']')?].to_ascii_lowercase();
    let label = match label.trim_ascii() {
        b"cp932" | b"shiftjis" => b"shift_jis".as_slice(),
        b"cp936" | b"gb-2312" | b"euc-cn" => b"gbk",
        b"cp949" | b"euckr" | b"uhc" => b"euc-kr",
        b"cp950" | b"big-5" => b"big5",
        b"latin-1" => b"latin1",
        other => other,
    };
    Encoding::for_label(label)
        .filter(|&encoding| encoding.is_ascii_compatible() || encoding == ISO_2022_JP)
}
