//! What the commands do, for a caller: the options and results of the methods of [`Game`].
//!
//! Each result serialises to the command's JSON, and gives the command's words with `text`.
//!
//! ```
//! use goseki::study::{CheckOptions, ScoreOptions};
//! use goseki::{Budget, Game};
//!
//! let game = Game::read(b"(;SZ[5]KM[0.5]AB[ca:ce][bb][bd][ab][ad]AW[da:de][ac][eb][ed])")?;
//! let scored = game.score(&ScoreOptions::default(), &mut Budget::usual())?;
//! assert_eq!(serde_json::to_value(&scored)?["result"], "B+3.5");
//!
//! let problem = Game::read(b"(;SZ[9]AW[ah:dh][di]AB[ag:eg][eh][ei]PL[B])")?;
//! let checked = problem.check(&CheckOptions::default(), &mut Budget::usual())?;
//! assert!(checked.text().contains("B1, Black kills (proved)"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyze;
pub(crate) mod annotate;
#[cfg(feature = "bindings")]
mod app;
#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bridge;
mod check;
mod error;
mod explorer;
mod game;
mod matrix;
mod review;
mod score;

pub use analyze::AnalyzeOptions;
pub use annotate::{AnnotateOptions, Annotated, Subject, annotate, strip};
pub use check::{CheckOptions, Checked, Fault};
pub use error::{Error, ErrorKind};
pub use explorer::{Answer, Explorer, Judgement};
pub use game::{Game, Pick};
pub use matrix::{SolvedMatrix, matrix_record, solve_matrix};
pub use review::{ProblemSet, Reviewed};
pub use score::{ScoreOptions, Scored};
#[cfg(feature = "cli")]
pub(crate) use {check::TABLE_BYTES, matrix::MATRIX_NODES};

pub use crate::view::analysis::Analyzed;
