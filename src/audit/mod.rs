//! The audit of a problem's solution tree.
