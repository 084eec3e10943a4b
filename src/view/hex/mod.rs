//! What `seki hex solve` shows.

pub(crate) mod json;
mod report;
pub(crate) mod story;
pub(crate) mod svg;
pub(crate) mod text;

pub(crate) use report::Report;
