//! Finds and proves seki, the shared life of Go.

#![warn(missing_docs)]

mod audit;
mod cli;
pub mod fight;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
pub mod go;
pub mod hex;
mod layout;
mod life;
pub mod matrix;
pub mod problem;
pub mod score;
mod search;
pub mod sgf;
mod status;
mod view;
pub mod whist;

/// The `seki` command itself, which is no part of the library's interface.
#[doc(hidden)]
pub use cli::main as run_command;
pub use search::Budget;
