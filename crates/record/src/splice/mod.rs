//! Adds notes to the text of a game, and takes them out again, touching no other byte.
//!
//! Each node that is added or added to gets a private property that lists the additions:
//!
//! ```text
//! ;W[cg]C[Mine.\n\nSeki.]SQ[ca]GOSEKI[1][C:Seki.][SQ:ca][fork]
//! ```
//!
//! The list is by content and not by place, so it still holds after an editor has saved the file.
//! docs/annotate.md defines it. Users keep these files: every version must stay readable.

mod add;
mod layout;
mod strip;
pub(super) mod verbatim;

use std::ops::Range;

pub use add::{AddedNode, Note, Notes};
use goseki_go::Size;

use super::error::Error;
use super::tree::{Tree, widen};

const MARKER: &str = "GOSEKI";
const VERSION: &str = "1";
/// The node itself was added.
const NODE: &str = "node";
/// The node had no `C`.
const NEW_COMMENT: &str = "comment";
/// The node's one child was put in parentheses.
const FORK: &str = "fork";
const PARAGRAPH_BREAK: &str = "\n\n";

/// Replacements in a text. Those at one place are made in the order in which they were given.
#[derive(Default)]
struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.0.push((span, text.into()));
    }

    fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    fn remove(&mut self, span: Range<usize>) {
        self.replace(span, "");
    }

    fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(span, _)| span.start);
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for (span, replacement) in &self.0 {
            edited += &text[copied..span.start.max(copied)];
            edited += replacement;
            copied = copied.max(span.end);
        }
        edited + &text[copied..]
    }
}

impl Tree {
    #[cfg(any(test, fuzzing))]
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// What writing this game back would lose of the file, if anything.
    pub fn loss(&self) -> Option<String> {
        let converted =
            self.made_from.map(|source| format!("it is {source}, and would become SGF"));
        converted.or(self.lossy.then(|| "repairing or decoding it drops some of its bytes".into()))
    }

    /// The encoding that the file was in, unless it was UTF-8.
    pub fn converted_from(&self) -> Option<&'static str> {
        self.converted_from
    }

    pub fn is_verbatim(&self) -> bool {
        self.is_verbatim
    }

    /// The game as it is written to a file.
    pub fn bytes(&self) -> Vec<u8> {
        self.encode(&self.text)
    }

    /// The same for a [clean](Self::clean) game with notes in it.
    pub fn bytes_with_notes(&self, notes: &Notes, size: Size) -> Vec<u8> {
        self.encode(&self.with_notes(notes, size))
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        if self.is_verbatim { verbatim::bytes(text) } else { text.into() }
    }

    /// The same game with its repairs made.
    pub fn well_formed(self) -> Result<Self, Error> {
        let repairs = self.repairs.iter().map(|(span, text)| (widen(span), (*text).to_owned()));
        let edits = Edits(repairs.collect());
        self.edited(edits)
    }

    /// The same game, well-formed, with no additions of ours.
    pub fn clean(self) -> Result<Self, Error> {
        self.well_formed()?.stripped()
    }

    pub fn is_annotated(&self) -> bool {
        self.properties.iter().any(|property| &property.name == MARKER)
    }

    /// The same game with another text. It keeps what is known of the file that it came from.
    fn edited(self, edits: Edits) -> Result<Self, Error> {
        if edits.0.is_empty() {
            return Ok(self);
        }
        let Self { text, nodes, properties, values, repairs, .. } =
            Self::parse(edits.apply(&self.text))?;
        if !repairs.is_empty() {
            return Err(self.root().error("the game is too damaged to be written back"));
        }
        Ok(Self { text, nodes, properties, values, repairs, ..self })
    }

    /// The same game, well-formed, with a `CA` that says UTF-8.
    pub fn declared_utf8(self) -> Result<Self, Error> {
        let (tree, mut edits) = (self.well_formed()?, Edits::default());
        let declared = tree.nodes().flat_map(|node| node.named("CA"));
        declared.flat_map(|it| it.spans()).for_each(|span| edits.replace(span, "UTF-8"));
        if !tree.root().has("CA") {
            edits.insert(tree.root().span().start + 1, "CA[UTF-8]");
        }
        tree.edited(edits)
    }
}
