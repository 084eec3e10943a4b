//! The board view.
