//! What kind of file this is: by its name, whether to open it; by its first bytes, how to read it.

use std::io::{self, Read};

fn has_ending(name: &str, endings: &[&str]) -> bool {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
    // macOS keeps a file's attributes beside it under such a name.
    !name.starts_with("._") && endings.iter().any(|ending| name.ends_with(ending))
}

pub(super) fn is_sgf_name(name: &str) -> bool {
    has_ending(name, &[".sgf"])
}

/// Whether a file in a folder or an archive is read. A file that the user names always is.
pub(super) fn may_hold_games(name: &str) -> bool {
    has_ending(name, &[".sgf", ".sgfs", ".sgf.gz", ".zip", ".tar", ".tar.gz", ".tgz"])
}

/// Enough of the start of a file to tell its packing.
pub(super) fn head(reader: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(512);
    reader.take(512).read_to_end(&mut head)?;
    Ok(head)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packing {
    Gzip,
    Tar,
    Zip,
    /// One that is not read, by name.
    Other(&'static str),
}

impl Packing {
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            [0x1F, 0x8B, ..] => Self::Gzip,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [b'7', b'z', 0xBC, 0xAF, ..] => Self::Other("7z"),
            [b'R', b'a', b'r', b'!', 0x1A, ..] => Self::Other("RAR"),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Other("bzip2"),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Self::Other("xz"),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => Self::Other("Zstandard"),
            _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar "))
                && head.contains(&0) =>
            {
                Self::Tar
            }
            _ => return None,
        })
    }
}
