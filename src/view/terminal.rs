//! The styles and the width of text on a terminal.

use std::fmt::Display;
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

/// Writes each text as a paragraph: wrapped, with a hanging indent.
pub(crate) fn paragraphs(
    out: &mut dyn Write,
    indent: usize,
    texts: impl IntoIterator<Item: AsRef<str>>,
) -> io::Result<()> {
    for text in texts {
        for (index, line) in wrap(text.as_ref(), WIDTH - indent - 2).iter().enumerate() {
            let indent = if index == 0 { indent } else { indent + 2 };
            writeln!(out, "{:indent$}{line}", "")?;
        }
    }
    Ok(())
}

/// Text in the style of a proved answer, or of one that is not.
pub(crate) fn styled(is_proved: bool, text: impl Display) -> String {
    let style = if is_proved { GOOD } else { UNSURE };
    format!("{style}{text}{style:#}")
}
