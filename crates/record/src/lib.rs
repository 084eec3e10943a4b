//! Game records: SGF as people have it, GIB, NGF and UGF, and text diagrams.
//!
//! Any encoding is read, and common damage is repaired with a [`Warning`].

// The way through: `split` cuts a stream into the bytes of each game, and `source` makes text of
// them, which `formats` and `diagram` turn into SGF if it is not. `lexer` and `repair` find the nodes
// and their places in that text, and `values` has sgf-parse parse their properties. sgf-parse's own
// tree is not used: it has no places, drops the moves after a flaw, and recurses once a node.

mod amount;
pub mod decode;
mod diagram;
mod error;
mod formats;
mod half_characters;
mod handicap;
mod header;
mod komi;
#[cfg(feature = "laws")]
pub mod laws;
mod lexer;
mod line;
mod position;
mod record;
mod repair;
pub mod result;
mod source;
pub mod splice;
mod split;
mod text_lines;
pub mod tree;
mod values;
pub mod write;

pub use error::{Error, Warning};
pub use handicap::{handicap_points, opening_handicap};
pub use header::looks_like_hex;
pub use line::follow;
pub use position::{Foul, Position};
pub use record::{Record, records};
pub use source::Source;
pub use split::sources;
pub use tree::{Node, NodeId, Tree};
