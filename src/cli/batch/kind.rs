//! What kind of file this is: by its name, whether to open it; by its first bytes, how to read it.

use std::io::{self, Read};

use super::compression::Compression;

/// The records that `annotate` turns into SGF.
pub(crate) const OTHER_FORMATS: [&str; 4] = ["gib", "ngf", "ugf", "ugi"];
/// SGF, a file of many games as KataGo names it, and Little Golem's Hex.
const SGF: [&str; 3] = ["sgf", "sgfs", "hsgf"];
const ARCHIVES: [&str; 8] = ["zip", "7z", "tar", "tgz", "txz", "tbz", "tbz2", "tzst"];
/// A file in one of these is opened only if the rest of its name could be that of games.
const COMPRESSED: [&str; 8] = ["gz", "bz2", "xz", "zst", "z", "lz", "lz4", "lzma"];
/// Archives and records that are not read. They are opened all the same, so that each is reported.
const NOT_READ: [&str; 11] =
    ["rar", "lzh", "lha", "cab", "arj", "zipx", "001", "ugz", "mgt", "jgf", "gibo"];

/// The parts of a file's own name after each dot, the last first.
fn extensions(path: &str) -> Vec<String> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    // macOS keeps a file's attributes beside it under such a name.
    let parts = name.split('.').skip(1).filter(|_| !name.starts_with("._"));
    parts.map(str::to_owned).collect::<Vec<_>>().into_iter().rev().collect()
}

fn is_record(extension: &str) -> bool {
    SGF.contains(&extension) || OTHER_FORMATS.contains(&extension)
}

/// Whether a file is a record that is not packed.
pub(super) fn is_record_name(name: &str) -> bool {
    extensions(name).first().is_some_and(|last| is_record(last))
}

/// Whether a file in a folder or an archive is opened. A file that the user names always is.
pub(super) fn may_hold_games(name: &str) -> bool {
    let extensions = extensions(name);
    // In `games-2019.03.gz` the number is no extension.
    let is_number = |it: &str| it.bytes().all(|byte| byte.is_ascii_digit());
    let layers = extensions.iter().take_while(|it| COMPRESSED.contains(&it.as_str())).count();
    extensions.get(layers).map_or(layers > 0, |inner| {
        let inner = inner.as_str();
        is_record(inner)
            || ARCHIVES.contains(&inner)
            || NOT_READ.contains(&inner)
            || (layers > 0 && is_number(inner))
    })
}

/// Enough of the start of a file to tell its packing: one block of a tar archive.
pub(super) fn head(reader: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(512);
    reader.take(512).read_to_end(&mut head)?;
    Ok(head)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packing {
    Compressed(Compression),
    Tar,
    Zip,
    SevenZip,
    /// One that is not read, by name.
    Other(&'static str),
}

impl Packing {
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            _ if is_tar_header(head) => Self::Tar,
            [0x1F, 0x8B, ..] => Self::Compressed(Compression::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Compressed(Compression::Bzip2),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Self::Compressed(Compression::Xz),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Self::Compressed(Compression::Zstandard)
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [b'7', b'z', 0xBC, 0xAF, ..] => Self::SevenZip,
            [b'R', b'a', b'r', b'!', 0x1A, ..] => Self::Other("RAR"),
            [_, _, b'-', b'l', b'h', _, b'-', ..] => Self::Other("LHA"),
            [b'M', b'S', b'C', b'F', 0, ..] => Self::Other("CAB"),
            [0x1F, 0x9D, ..] => Self::Other("compress (.Z)"),
            [b'L', b'Z', b'I', b'P', 1, ..] => Self::Other("lzip"),
            [0x04, 0x22, 0x4D, 0x18, ..] => Self::Other("LZ4"),
            _ => return None,
        })
    }
}

/// The oldest headers have no signature, but every one has a checksum.
fn is_tar_header(head: &[u8]) -> bool {
    let Some(block) = head.get(..512).filter(|block| block.contains(&0)) else { return false };
    let (stated, mut header) =
        (tar::Header::from_byte_slice(block).cksum(), tar::Header::from_byte_slice(block).clone());
    header.set_cksum();
    stated.is_ok_and(|stated| header.cksum().is_ok_and(|sum| sum == stated))
}
