//! Diagrams: a part of a board with labels and marks, and its form on a terminal.

mod diagram;
mod terminal;

pub(crate) use diagram::{Diagram, Mark};
