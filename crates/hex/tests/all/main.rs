//! The Hex solver against a plain minimax, and its records.

mod engine;
mod record;
mod solve;
