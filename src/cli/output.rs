//! How a result is printed, and how a batch ends.

use std::io::{self, Write};

use serde::Serialize;

use super::stderr;
use crate::study::Shown;

/// One line of JSON Lines.
pub(super) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// JSON if that is asked for. Otherwise a game alone is shown in full, and so is one of a batch with
/// `--full`.
pub(super) fn write_result(
    out: &mut dyn Write,
    result: &(impl Shown + Serialize),
    Form { json, alone, full }: Form,
) -> anyhow::Result<()> {
    Ok(match (json, alone, full) {
        (true, ..) => write_json(out, result),
        (_, true, _) => result.write_full(out),
        (.., true) => result.write_full(out).and_then(|()| writeln!(out)),
        _ => result.write_brief(out),
    }?)
}

pub(super) struct Form {
    pub json: bool,
    pub alone: bool,
    pub full: bool,
}

/// Ends a batch with its counts.
pub(super) fn write_summary(counts: &impl ToString, failed: usize) {
    let failures =
        if failed > 0 { format!("{failed} could not be read.\n") } else { String::new() };
    stderr::say(&format!("\n{failures}{}", counts.to_string()));
}
