//! The svg view.
