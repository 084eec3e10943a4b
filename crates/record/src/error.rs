//! What went wrong with a record, and where.

use std::fmt;

/// A line and a column of a file, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    line: usize,
    column: usize,
}

impl Place {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// The place that follows `text`, which starts here. Columns count UTF-8 characters.
    pub(super) fn after(self, text: &[u8]) -> Self {
        let characters = |line: &[u8]| line.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        match text.iter().rposition(|&byte| byte == b'\n') {
            Some(last) => Self {
                line: self.line + text.iter().filter(|&&byte| byte == b'\n').count(),
                column: 1 + characters(&text[last + 1..]),
            },
            None => Self { line: self.line, column: self.column + characters(text) },
        }
    }
}

/// What a message starts with: its place, if it has one.
fn prefix(place: &Option<Place>) -> String {
    place
        .map(|Place { line, column }| format!("line {line}, column {column}: "))
        .unwrap_or_default()
}

/// Why a record cannot be read. It prints as the place, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", prefix(.place))]
pub struct Error {
    place: Option<Place>,
    cause: String,
}

impl Error {
    /// The line and column in the file, both from 1.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place.map(|place| (place.line, place.column))
    }
}

#[doc(hidden)]
impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into() }
    }

    pub(super) fn at(place: impl Into<Option<Place>>, cause: impl Into<String>) -> Self {
        Self { place: place.into(), cause: cause.into() }
    }
}

/// A repair or a guess that was made in reading a record. It prints, and serializes, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "Remark", with = "String")
)]
pub struct Warning {
    place: Option<Place>,
    text: String,
}

#[doc(hidden)]
impl Warning {
    pub fn new(text: impl Into<String>) -> Self {
        Self { place: None, text: text.into() }
    }

    pub(super) fn at(place: impl Into<Option<Place>>, text: impl Into<String>) -> Self {
        Self { place: place.into(), text: text.into() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", prefix(&self.place), self.text)
    }
}

serde_plain::derive_serialize_from_display!(Warning);

/// Counts flaws by kind and keeps the first case of each, so that a flaw in every node of a record
/// is still one warning.
pub(super) struct Tally<Kind, Case>(Vec<(Kind, Case, usize)>);

impl<Kind: PartialEq, Case> Tally<Kind, Case> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn add(&mut self, kind: Kind, case: Case) {
        match self.0.iter_mut().find(|(known, ..)| *known == kind) {
            Some((.., count)) => *count += 1,
            None => self.0.push((kind, case, 1)),
        }
    }

    pub(super) fn warnings(
        self,
        first: impl Fn(Kind, Case) -> Warning,
    ) -> impl Iterator<Item = Warning> {
        self.0.into_iter().map(move |(kind, case, count)| {
            let mut warning = first(kind, case);
            if count > 1 {
                warning.text += &format!(" (and {} more like it)", count - 1);
            }
            warning
        })
    }
}

/// The start of a value from a file, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
