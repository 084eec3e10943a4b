//! The servers' own record formats, which are turned into SGF so that one reader serves all.
//! None has a published definition: they are read as the servers' files show them to be.

mod game;
mod gib;
mod ngf;
mod ugf;

use super::decode::Declaration;
use super::error::{Error, Place, Warning};
use super::lexer::game_start;

/// It converts to the words for it in a message.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub(super) enum Format {
    #[strum(to_string = "a GIB record")]
    Gib,
    #[strum(to_string = "an NGF record")]
    Ngf,
    #[strum(to_string = "a UGF record")]
    Ugf,
}

/// The format of a file is told from this many bytes at its start.
const HEAD_BYTES: usize = 32 << 10;

/// The lines of bytes that are not decoded yet, trimmed, each with the offset of its start.
fn raw_lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut end = 0;
    bytes.split_inclusive(|byte| b"\r\n".contains(byte)).filter_map(move |line| {
        end += line.len();
        let is_rest_of_break = line == b"\n" && bytes[..end].ends_with(b"\r\n");
        let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
        (!is_rest_of_break).then_some((end - line.len(), text))
    })
}

impl Format {
    /// The format of a file, unless it is SGF or a diagram. Other text may come first, such as the
    /// header of a mail.
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        let head = &head[..game_start(head, 0).unwrap_or(head.len())];
        let lines = || raw_lines(head).map(|(_, line)| line);
        let marked = lines().find_map(|line| match line {
            gib::START => Some(Self::Gib),
            ugf::START => Some(Self::Ugf),
            _ => ngf::is_early_move(line).then_some(Self::Ngf),
        });
        marked.or_else(|| ngf::is_header(lines()).then_some(Self::Ngf))
    }

    /// Where a second record starts, in files that were joined. Nothing marks the start of NGF.
    pub(super) fn second_record(self, bytes: &[u8]) -> Option<usize> {
        let start = match self {
            Self::Gib => gib::START,
            Self::Ngf => return None,
            Self::Ugf => ugf::START,
        };
        raw_lines(bytes).filter(|&(_, line)| line == start).nth(1).map(|(offset, _)| offset)
    }

    pub(super) fn declaration(self, bytes: &[u8]) -> Option<Declaration> {
        let mut lines = raw_lines(bytes).filter(|_| self == Self::Ugf);
        let name =
            lines.find_map(|(_, line)| line.strip_prefix(b"Lang=").filter(|it| !it.is_empty()))?;
        Some(Declaration { key: "Lang", name: String::from_utf8_lossy(name).into_owned() })
    }

    pub(super) fn to_sgf(self, text: &str, start: Place) -> Result<(String, Vec<Warning>), Error> {
        let game = match self {
            Self::Gib => gib::read(text, start),
            Self::Ngf => ngf::read(text, start),
            Self::Ugf => ugf::read(text, start),
        }?;
        Ok((format!("{}\n", game.draft()), game.warnings))
    }
}
