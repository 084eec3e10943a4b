//! The lines of a text with their places, for the formats that are read line by line.

use super::error::{Error, Place, Warning};

/// One line without its trailing space, and where it starts.
#[derive(Clone, Copy)]
pub(super) struct TextLine<'a> {
    pub text: &'a str,
    place: Place,
}

impl TextLine<'_> {
    pub(super) fn error(self, cause: impl Into<String>) -> Error {
        Error::at(self.place, cause)
    }

    /// An error at a byte offset in the line.
    pub(super) fn error_at(self, offset: usize, cause: impl Into<String>) -> Error {
        Error::at(self.place.after(&self.text.as_bytes()[..offset]), cause)
    }

    pub(super) fn warning(self, text: impl Into<String>) -> Warning {
        Warning::at(self.place, text)
    }
}

pub(super) fn lines(text: &str, mut place: Place) -> impl Iterator<Item = TextLine<'_>> {
    let text = text.trim_start_matches('\u{FEFF}');
    text.split_terminator(if text.contains('\n') { '\n' } else { '\r' }).map(move |text| {
        let next = place.after(b"\n");
        TextLine { text: text.trim_end(), place: std::mem::replace(&mut place, next) }
    })
}
