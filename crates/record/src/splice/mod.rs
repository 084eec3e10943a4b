//! Adds notes to the text of a game, and takes them out again, touching no other byte.

mod add;
mod edits;
mod marker;
mod parentheses;
mod strip;
pub(super) mod verbatim;

pub use add::{AddedNode, Note, Notes};
