//! The list of paths that `--files-from` names.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use crate::study::files::without_utf16;

const CONTEXT: &str = "cannot read the list of files";
const LONGEST_LINE: u64 = 64 << 10;

/// The paths in a list, as they come. If the start of the list has a NUL, that ends each path.
pub(super) fn paths(list: &Path) -> Box<dyn Iterator<Item = anyhow::Result<PathBuf>>> {
    let (mut reader, end) = match open(list).context(CONTEXT) {
        Ok(opened) => opened,
        Err(error) => return Box::new([Err(error)].into_iter()),
    };
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        match reader.by_ref().take(LONGEST_LINE).read_until(end, &mut line) {
            Ok(0) => None,
            Ok(length) if length as u64 == LONGEST_LINE || line == [0] => {
                Some(Err(anyhow!("this is not a list of files")))
            }
            result => Some(result.map(|_| path(&line, end)).context(CONTEXT)),
        }
    });
    Box::new(lines.filter(|path| !path.as_ref().is_ok_and(|path| path == "")))
}

/// The text of a list, and the byte that ends each path in it.
fn open(list: &Path) -> io::Result<(Box<dyn BufRead>, u8)> {
    let bytes: Box<dyn Read> =
        if list == "-" { Box::new(io::stdin()) } else { Box::new(File::open(list)?) };
    let mut reader = BufReader::new(without_utf16(bytes, None)?.0);
    let mut start = Vec::new();
    // The start is as much as has come, and at least the end of one path.
    while !start.iter().any(|byte| b"\0\n".contains(byte)) && (start.len() as u64) < LONGEST_LINE {
        let length = reader.fill_buf()?.len();
        if length == 0 {
            break;
        }
        start.extend(reader.buffer());
        reader.consume(length);
    }
    let end = b"\0\n\r".iter().copied().find(|end| start.contains(end)).unwrap_or(b'\n');
    Ok((Box::new(Cursor::new(start).chain(reader)), end))
}

/// Spaces round a path are a slip, unless a file has them in its name.
fn path(line: &[u8], end: u8) -> PathBuf {
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    let line = line.strip_suffix(&[end]).unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let (exact, trimmed) = (from_bytes(line), from_bytes(line.trim_ascii()));
    if exact == trimmed || exact.exists() { exact } else { trimmed }
}

fn from_bytes(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    let path: OsString = std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    let path: OsString = String::from_utf8_lossy(bytes).into_owned().into();
    path.into()
}
