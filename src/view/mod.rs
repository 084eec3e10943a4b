//! Views of the analyses: text, JSON, CSV, SGF annotations, SVG and HTML.

pub(crate) mod analysis;
pub(crate) mod annotation;
pub(crate) mod board;
pub(crate) mod explorer;
pub(crate) mod hex;
pub(crate) mod matrix;
pub(crate) mod phrase;
pub(crate) mod problem;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod score;
pub(crate) mod status;
pub(crate) mod svg;
pub(crate) mod terminal;
pub(crate) mod theme;
pub(crate) mod verified;
pub(crate) mod whist;

use std::io::{self, Write};

use goseki_checker::Verified;

/// A result that a terminal can show. The text has styles, which the stream may strip.
pub(crate) trait Shown {
    /// Everything, with diagrams.
    fn write_full(&self, out: &mut dyn Write) -> io::Result<()>;
    /// A line or a few, for a batch.
    fn write_brief(&self, out: &mut dyn Write) -> io::Result<()>;

    /// What the checker made of each proof that it was given.
    fn checks(&self) -> Vec<&Verified>;
}
