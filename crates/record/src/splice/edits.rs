//! Changes to the text of a game that leave every other byte as it is.

use std::ops::Range;

use crate::error::Error;
use crate::tree::{Tree, widen};

/// Replacements in a text. Those at one place are made in the order in which they were given.
#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.0.push((span, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn remove(&mut self, span: Range<usize>) {
        self.replace(span, "");
    }

    pub fn apply(mut self, text: &str) -> String {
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
    /// The same game with its repairs made.
    pub fn well_formed(self) -> Result<Self, Error> {
        let repairs = self.repairs.iter().map(|(span, text)| (widen(span), (*text).to_owned()));
        let edits = Edits(repairs.collect());
        self.edited(edits)
    }

    /// The same game with another text. It keeps what is known of the file that it came from.
    pub(super) fn edited(self, edits: Edits) -> Result<Self, Error> {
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
