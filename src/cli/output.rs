//! How a result is printed, and how a batch ends.

use std::io::{self, Write};

use serde::Serialize;

use crate::study::Shown;

/// One line of JSON Lines.
pub(super) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    out.write_all(&serde_json::to_vec(value)?)?;
    writeln!(out)
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Form {
    /// Print JSON Lines: one object a game
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    /// Show each game of a batch in full, as a game alone is
    #[arg(long, help_heading = "Output")]
    pub full: bool,
}

impl Form {
    pub fn write(
        self,
        out: &mut dyn Write,
        is_alone: bool,
        result: &(impl Shown + Serialize),
    ) -> anyhow::Result<()> {
        Ok(match self {
            Self { json: true, .. } => write_json(out, result),
            _ if is_alone => result.write_full(out),
            Self { full: true, .. } => result.write_full(out).and_then(|()| writeln!(out)),
            _ => result.write_brief(out),
        }?)
    }
}

// Input that cannot be read.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Failure"))]
pub(crate) struct FailureJson<'a> {
    /// The file, or the matrix, that could not be read.
    pub file: &'a str,
    /// The place and the cause.
    pub error: &'a str,
    /// The game's number, if the file holds others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<usize>,
}
