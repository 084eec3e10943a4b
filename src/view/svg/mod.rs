//! Diagrams as SVG, for a blog or a paper.

mod board;
mod figure;

pub(crate) use board::{paints, star_points};
pub(crate) use figure::{Panel, Table, figure};
