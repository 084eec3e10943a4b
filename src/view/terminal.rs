//! The styles and the width of text on a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::phrase::wrap;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const UNSURE: Style = AnsiColor::Magenta.on_default().bold();
/// Fixed, so that output is the same in any window and in a pipe.
pub(crate) const WIDTH: usize = 80;

/// What `write` writes, without its styles.
pub(crate) fn plain(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write(&mut bytes);
    anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string()
}

/// Writes a sentence or several, wrapped, with a hanging indent.
pub(crate) fn paragraph(out: &mut dyn Write, indent: usize, text: &str) -> io::Result<()> {
    for (index, line) in wrap(text, WIDTH - indent - 2).iter().enumerate() {
        let indent = if index == 0 { indent } else { indent + 2 };
        writeln!(out, "{:indent$}{line}", "")?;
    }
    Ok(())
}
