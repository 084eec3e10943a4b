//! The search and the model, against a plain solver.

mod classify;
mod plain;
mod positions;
mod search;
