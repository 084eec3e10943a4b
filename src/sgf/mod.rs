//! Game records: SGF as people have it, GIB, NGF and UGF, and text diagrams.
//!
//! Any encoding is read, and common damage is repaired with a [`Warning`].
//!
//! ```
//! use goseki::go::Colour;
//! use goseki::sgf::Record;
//!
//! let record = Record::read(b"(;SZ[5]KM[6.5];B[ba];W[aa];B[ab]")?;
//! assert_eq!(record.end().board.rows()[0], ".X...");
//! assert_eq!(record.end().prisoners.black, 1);
//! assert_eq!(record.position(1)?.to_play, Colour::White);
//! assert!(record.warnings()[0].to_string().contains("closing parenthesis"));
//! # Ok::<(), goseki::sgf::Error>(())
//! ```

// The way through: `split` cuts a stream into the bytes of each game, and `source` makes text of
// them, which `formats` and `diagram` turn into SGF if it is not. `lexer` and `repair` find the nodes
// and their places in that text, and `values` has sgf-parse parse their properties. sgf-parse's own
// tree is not used: it has no places, drops the moves after a flaw, and recurses once a node.

pub(crate) mod decode;
mod diagram;
mod error;
mod formats;
mod header;
#[cfg(any(test, fuzzing))]
pub(crate) mod laws;
mod lexer;
mod line;
mod position;
mod record;
mod repair;
mod result;
mod source;
pub(crate) mod splice;
mod split;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod values;
pub(crate) mod write;

pub use error::{Error, Warning};
pub(crate) use header::{handicap_points, looks_like_hex};
pub(crate) use line::follow;
pub(crate) use position::Foul;
pub use position::Position;
pub use record::{Record, records};
pub(crate) use source::Source;
pub(crate) use split::sources;
pub(crate) use tree::{Node, NodeId, Tree};
