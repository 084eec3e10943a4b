//! Input that cannot be read, as JSON.

use serde::Serialize;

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
