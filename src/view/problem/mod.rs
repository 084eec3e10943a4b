//! The problem view.
