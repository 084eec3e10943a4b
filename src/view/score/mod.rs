//! The score view.
