//! The solvers against a plain minimax, and against the paper.

mod bitsliced;
mod census;
mod layout;
mod liberty;
mod minimax;
mod paper;
mod parse;
mod retrograde;
mod solver;
mod whist;
