//! Text diagrams, which are turned into SGF so that one reader serves both.

mod drawing;
mod plain;
mod senseis;

pub(super) use senseis::second_diagram;

use super::error::{Error, Place, Warning};
use super::text_lines::lines;

/// A text of more bytes than this is not searched for a diagram.
const LONGEST: usize = 1 << 20;

pub(super) fn to_sgf(text: &str, start: Place) -> Result<(String, Vec<Warning>), Error> {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.len() > LONGEST {
        return Err(not_a_record(text));
    }
    let lines: Vec<_> = lines(text, start).collect();
    let diagram = match senseis::read(&lines)? {
        Some(diagram) => diagram,
        None => plain::read(&lines)?.ok_or_else(|| not_a_record(text))?,
    };
    Ok((format!("{}\n", diagram.draft()), diagram.warnings))
}

fn not_a_record(text: &str) -> Error {
    Error::new(match text.trim_start().chars().next() {
        None => "the file is empty",
        Some('<') => "this is a web page or XML, not SGF or a diagram",
        Some(_) => {
            "found no SGF game, which starts with `(;`, no GIB, NGF or UGF, and no diagram of X, O and ."
        }
    })
}
