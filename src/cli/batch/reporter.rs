//! Writes results, warnings and errors, and keeps them clear of the progress line.

use std::fmt::Display;
use std::io::{self, Write};

use super::origin::Origin;
use super::progress::Progress;
use crate::cli::exit::Exit;
use crate::cli::output::{FailureJson, write_json};
use crate::cli::{pipe, stderr};

/// Memory stays flat however many fail.
const FAILURES_KEPT: usize = 200;

/// How results are written to standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    /// Styles are kept for a terminal and dropped elsewhere.
    Text,
    /// Byte for byte, with `{"file", "error"}` for what cannot be read.
    Json,
    /// Byte for byte.
    Raw,
}

impl Output {
    pub(crate) fn json_if(json: bool) -> Self {
        if json { Self::Json } else { Self::Text }
    }
}

/// How many games were done, and how many games or files could not be.
#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    pub done: usize,
    pub failed: usize,
    /// Whether some game that was done was not the only one given.
    pub is_batch: bool,
    /// The title and the error of the first few that failed.
    pub failures: Vec<(String, String)>,
}

impl Summary {
    /// Ends a batch with its counts. A game alone gets none.
    pub(crate) fn print(&self, counts: &impl Display) {
        let failures = (self.failed > 0).then(|| format!("{} could not be read.\n", self.failed));
        if self.is_batch {
            stderr::say(&format!("\n{}{counts}", failures.unwrap_or_default()));
        }
    }

    pub(crate) fn exit(&self) -> Exit {
        if self.failed == 0 { Exit::Done } else { Exit::Unreadable }
    }
}

pub(super) struct Reporter {
    output: Output,
    progress: Progress,
    pub summary: Summary,
}

impl Reporter {
    pub(super) fn new(output: Output) -> Self {
        Self { output, progress: Progress::new(), summary: Summary::default() }
    }

    pub(super) fn done(
        &mut self,
        origin: &Origin,
        warnings: &[impl ToString],
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        for warning in warnings {
            self.complain(origin, &format!("warning: {}", warning.to_string()));
        }
        let mut result = Vec::new();
        write(&mut result)?;
        self.print(&result)?;
        self.summary.done += 1;
        self.summary.is_batch |= !origin.alone;
        self.progress.advance(origin);
        Ok(())
    }

    pub(super) fn failed(&mut self, origin: &Origin, error: &anyhow::Error) -> anyhow::Result<()> {
        let message = stderr::with_flags(&format!("{error:#}"));
        self.complain(origin, &message);
        if self.output == Output::Json {
            let (game, mut line) = (origin.in_collection.then_some(origin.game), Vec::new());
            write_json(&mut line, &FailureJson { file: &origin.file, error: &message, game })?;
            self.print(&line)?;
        }
        self.summary.failed += 1;
        if self.summary.failures.len() < FAILURES_KEPT {
            self.summary.failures.push((origin.title(), message));
        }
        self.progress.advance(origin);
        Ok(())
    }

    fn complain(&self, origin: &Origin, message: &str) {
        self.progress.aside(|| stderr::complain(&format!("{}: {message}", origin.title())));
    }

    /// Flushes, so that an interrupted run keeps each game that it finished.
    fn print(&self, result: &[u8]) -> anyhow::Result<()> {
        if result.is_empty() {
            return Ok(());
        }
        let escaped = (self.output == Output::Json).then(|| escape_controls(result)).flatten();
        let result = escaped.as_ref().map_or(result, String::as_bytes);
        let mut out: Box<dyn Write> = match self.output {
            Output::Text => Box::new(anstream::stdout()),
            Output::Json | Output::Raw => Box::new(io::stdout()),
        };
        let written =
            self.progress.aside_from_output(|| out.write_all(result).and_then(|()| out.flush()));
        anyhow::Context::context(pipe::tolerate(written), "cannot write the results")
    }
}

/// JSON need not escape the control characters above ASCII, but a terminal obeys them.
fn escape_controls(json: &[u8]) -> Option<String> {
    let text = str::from_utf8(json).ok().filter(|text| !text.is_ascii())?;
    let escaped = |character: char| match character {
        '\u{80}'..='\u{9F}' => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    Some(text.chars().map(escaped).collect())
}
