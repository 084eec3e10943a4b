//! The annotation view.
