//! The analysis view.
