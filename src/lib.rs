//! Finds and proves seki, the shared life of Go.
//!
//! Read a game, and list the fights in its last position:
//!
//! ```
//! use goseki::fight::{self, Verdict};
//! use goseki::{Budget, sgf::Record};
//!
//! let record: Record = "(;SZ[9]AB[ah:gh][ai][gi]AW[ag:hg][hh][hi][ci:ei])".parse()?;
//! let options = fight::Options::default();
//! let analysis = fight::analyze(&record.end().board, &options, &mut Budget::nodes(100_000));
//! assert_eq!(analysis.fights[0].matrix.entries(), [[2]]);
//! assert_eq!(analysis.fights[0].finding.proved(), Some(Verdict::CompleteSeki));
//! # Ok::<(), goseki::sgf::Error>(())
//! ```
//!
//! A [`Game`] does whatever a command does, and gives the command's JSON, words and drawings. The
//! default feature `cli` is the command itself, which a dependant can leave out.
//!
//! Every search takes a [`Budget`]. When that runs out the answer says so, in its type: it is
//! never passed off as proved. Nothing here prints.
//!
//! | module | for |
//! |---|---|
//! | [`study`] | what each command does, from a [`Game`] to its JSON, words and drawings |
//! | [`sgf`] | reading game records and diagrams |
//! | [`go`] | boards, points and rule sets |
//! | [`fight`] | sekis and capturing races: matrices, verdicts and their history |
//! | [`review`] | the groups of a game that could have lived or been killed |
//! | [`score`] | dead stones, territory and the result |
//! | [`problem`] | life-and-death problems |
//! | [`matrix`] | Gurvich's games Seki and Seki-I |
//! | [`whist`] | Whistette, the single-suit card game |
//! | [`hex`] | Hex puzzles |

#![warn(missing_docs)]
// Without the command, the views that only it prints have no caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod audit;
#[cfg(feature = "cli")]
mod cli;
pub mod fight;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
pub mod go;
pub mod hex;
mod layout;
pub mod matrix;
pub mod problem;
pub mod review;
pub mod score;
pub mod sgf;
pub mod study;
mod view;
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
pub use study::{Error, Explorer, Game};
