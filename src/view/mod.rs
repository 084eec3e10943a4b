//! Views of the analyses: text, JSON, CSV, SGF annotations, SVG and HTML.

pub(crate) mod analysis;
pub(crate) mod annotation;
pub(crate) mod board;
pub(crate) mod explorer;
pub(crate) mod failure;
pub(crate) mod hex;
pub(crate) mod matrix;
pub(crate) mod phrase;
pub(crate) mod printable;
pub(crate) mod problem;
pub(crate) mod report;
pub(crate) mod review;
#[cfg(test)]
mod schema;
pub(crate) mod score;
pub(crate) mod svg;
pub(crate) mod terminal;
pub(crate) mod verified;
pub(crate) mod whist;
