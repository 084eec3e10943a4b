//! Finds and proves seki, the shared life of Go.
//!
//! Read a game, and list the fights in its last position:
//!
//! ```
//! use goseki::fight::Verdict;
//! use goseki::{Budget, Finding, Game};
//!
//! let game = Game::read(b"(;SZ[9]AB[ah:gh][ai][gi]AW[ag:hg][hh][hi][ci:ei])")?;
//! let analyzed = game.analyze(&Default::default(), &mut Budget::usual())?;
//! let fight = &analyzed.analysis().fights[0];
//! assert_eq!(fight.matrix.entries(), [[2]]);
//! assert_eq!(fight.finding, Finding::Proved(Verdict::CompleteSeki));
//! # Ok::<(), goseki::Error>(())
//! ```
//!
//! A [`Game`] does whatever a command does, and gives the command's JSON, words and drawings. The
//! default feature `cli` is the command itself, which a dependant can leave out.
//!
//! Every search takes a [`Budget`]. When that runs out the answer is a guess, and its [`Finding`]
//! says so. Nothing here prints.
//!
//! | module | for |
//! |---|---|
//! | [`study`] | what each command does, from a [`Game`] to its JSON, words and drawings |
//! | [`sgf`] | reading game records and diagrams |
//! | [`go`] | boards, points and rule sets |
//! | [`fight`] | what `analyze` finds: sekis and capturing races, their matrices and their history |
//! | [`status`] | what `status` finds: each group alive, dead, in seki or unsettled |
//! | [`review`] | what `review` finds: the groups that could have lived or been killed |
//! | [`score`] | what `score` finds: dead stones, territory and the result |
//! | [`problem`] | what `check` finds: the answer to a life-and-death problem |
//! | [`matrix`] | Gurvich's games Seki and Seki-I |
//! | [`whist`] | Whistette, the single-suit card game |
//! | [`hex`] | Hex puzzles |

#![warn(missing_docs)]
// Without the command, the views that only it prints have no caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod audit;
#[cfg(feature = "cli")]
mod cli;
mod error;
pub mod fight;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzzing;
mod game;
pub mod go;
pub mod hex;

pub mod matrix;
pub mod problem;
pub mod review;
pub mod score;
pub mod sgf;
pub mod status;
pub mod study;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod view;
mod walk;
pub mod whist;

/// The `seki` command itself, which is no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;
/// The examples of the manual are tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

pub use goseki_dfpn::Budget;
pub use goseki_life::{Finding, Outcome};
pub use study::{Error, Explorer, Game};
