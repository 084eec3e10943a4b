//! Where matrices come from: an argument, a file, or a stream of them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, bail};

use crate::matrix::Matrix;
use crate::study::files::list_text;

/// The most text that one matrix may take.
const MAX_BYTES: usize = 1 << 20;

pub(super) const HELP: &str = "033/303/330, 10,2/2,10, rows on lines with spaces, CSV or a JSON array of rows; \
                               or a file that holds one of these, with - for standard input";

/// Lets a matrix begin with a minus sign, to be refused by its place, without taking a mistyped
/// option for a matrix.
pub(super) fn not_an_option(text: &str) -> Result<String, &'static str> {
    match text.as_bytes() {
        [b'-', next, ..] if !next.is_ascii_digit() => {
            Err("this is no matrix and no option; an option's value goes after a space")
        }
        _ => Ok(text.to_owned()),
    }
}

/// The matrix that an argument spells out or names.
pub(super) fn matrix(argument: &str) -> anyhow::Result<Matrix> {
    if argument == "-" {
        return read_whole(io::stdin()).context("standard input");
    }
    let spelled = argument.parse();
    let path = Path::new(argument);
    let has_extension = path
        .extension()
        .and_then(|it| it.to_str())
        .is_some_and(|it| it.chars().all(char::is_alphabetic));
    if spelled.is_err() && (has_extension || path.exists()) {
        let read = File::open(path).map_err(Into::into).and_then(read_whole);
        return read.with_context(|| argument.to_owned());
    }
    Ok(spelled?)
}

fn read_whole(source: impl Read) -> anyhow::Result<Matrix> {
    let mut bytes = Vec::new();
    list_text(source)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    parse(&bytes)
}

fn parse(bytes: &[u8]) -> anyhow::Result<Matrix> {
    if bytes.len() > MAX_BYTES {
        bail!("the text of a matrix may be at most 1 MB");
    }
    Ok(encoding_rs::UTF_8.decode_with_bom_removal(bytes).0.parse()?)
}

/// A stream of matrices, one a line. Two kinds go on over several lines: a JSON array until it
/// closes, and rows with commas or spaces but no `/` until a line of another kind.
pub(super) struct Stream<R> {
    source: BufReader<R>,
    /// The number of the last line read, and that line if it has yet to be used.
    number: usize,
    waiting: Option<Vec<u8>>,
}

/// A matrix of a stream, with the number of its first line.
pub(super) type Item = (usize, anyhow::Result<Matrix>);

impl<R: Read> Stream<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::with_capacity(1 << 16, source), number: 0, waiting: None }
    }

    /// Whether more text has arrived already, so that reading on is unlikely to wait.
    pub fn has_more_at_hand(&self) -> bool {
        !self.source.buffer().trim_ascii().is_empty()
    }

    pub fn next_matrix(&mut self) -> io::Result<Option<Item>> {
        let mut text = loop {
            match self.next_line()? {
                Some(line) if line.is_empty() || line.starts_with(b"#") => {}
                Some(line) => break line,
                None => return Ok(None),
            }
        };
        let (first, in_rows) = (self.number, is_row(&text));
        let mut open = if text.starts_with(b"[") { brackets_opened(&text) } else { 0 };
        while in_rows || open > 0 {
            let Some(line) = self.next_line()? else { break };
            if if in_rows { !is_row(&line) } else { line.contains(&b'/') } {
                self.waiting = Some(line);
                break;
            }
            open += brackets_opened(&line);
            if text.len() <= MAX_BYTES {
                text.push(b'\n');
                text.extend(line);
            }
        }
        Ok(Some((first, parse(&text))))
    }

    /// The next line, trimmed. One that is too long is cut, but stays too long.
    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if let Some(line) = self.waiting.take() {
            return Ok(Some(line));
        }
        let mut line = Vec::new();
        if (&mut self.source).take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        if line.len() > MAX_BYTES && !line.ends_with(b"\n") {
            self.source.skip_until(b'\n')?;
            return Ok(Some(line));
        }
        Ok(Some(line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&line).trim_ascii().to_vec()))
    }
}

fn is_row(line: &[u8]) -> bool {
    let starts_well =
        line.first().is_some_and(|byte| byte.is_ascii_digit() || b"-\",".contains(byte));
    starts_well && !line.contains(&b'/') && line.iter().any(|byte| b",; \t".contains(byte))
}

fn brackets_opened(line: &[u8]) -> isize {
    line.iter().map(|&byte| isize::from(byte == b'[') - isize::from(byte == b']')).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_parts_two_matrices() {
        let text = list_text(&b"# mine\r21/11\r\n3\r\r2 1\r1 1\r"[..]).unwrap();
        let mut stream = Stream::new(text);
        let read = std::iter::from_fn(|| stream.next_matrix().unwrap());
        let read: Vec<String> = read.map(|(line, it)| format!("{line}:{}", it.unwrap())).collect();
        assert_eq!(read, ["2:21/11", "3:3", "5:21/11"]);
    }

    #[test]
    fn a_stream_mixes_forms_and_goes_on_after_an_error() {
        let text =
            "21/11\n2\n\n# note\n0 3\n2 1\n\n1,2\r\n3,4\r\n10,2/2,10\n1/0\n[[1,\n2]]\n[[1\n3/3";
        let (mut stream, mut read) = (Stream::new(text.as_bytes()), Vec::new());
        while let Some((line, matrix)) = stream.next_matrix().unwrap() {
            read.push(format!("{line}:{}", matrix.map_or("error".to_owned(), |it| it.to_string())));
        }
        assert_eq!(
            read.join(" "),
            "1:21/11 2:2 5:03/21 8:12/34 10:10,2/2,10 11:error 12:12 14:error 15:3/3"
        );
    }
}
