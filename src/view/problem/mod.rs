//! What `seki check` shows.

pub(crate) mod json;
pub(crate) mod prose;
pub(crate) mod sgf;
pub(crate) mod svg;
mod tally;
pub(crate) mod text;

pub(crate) use tally::Tally;
