//! Diagrams as SVG, for a blog or a paper.

mod board;
mod figure;

pub(crate) use board::{paints, picture, star_points};
pub(crate) use figure::{Panel, SIGNATURE, Table, figure};
