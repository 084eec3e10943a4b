//! The nodes and properties of one game of any kind, flat, so that nothing recurses.

use std::borrow::Cow;
use std::fmt;
use std::iter::successors;
use std::ops::Range;

use arrayvec::ArrayString;

use super::error::{Error, Place, Warning};

/// A node's number in its tree. Nodes are numbered in the order of the text, from the root's 0.
pub type NodeId = usize;

#[derive(Clone)]
pub struct Tree {
    pub(super) text: String,
    pub(super) start: Place,
    pub(super) nodes: Vec<NodeData>,
    pub(super) properties: Vec<PropertyData>,
    pub(super) values: Vec<Range<u32>>,
    /// What would make `text` well-formed.
    pub repairs: Vec<(Range<u32>, &'static str)>,
    pub(super) warnings: Vec<Warning>,
    /// The encoding that the file was in, unless it was UTF-8.
    pub(super) converted_from: Option<&'static str>,
    /// Whether decoding or a repair dropped some of the file.
    pub(super) lossy: bool,
    /// What the text was made from, unless the file is SGF. Its places are then not the file's.
    pub(super) made_from: Option<&'static str>,
    /// Whether the text stands for the file's own bytes, which were not decoded.
    pub(super) is_verbatim: bool,
}

/// The root is no node's child or sibling, so 0 stands for none in those links.
#[derive(Clone)]
pub(super) struct NodeData {
    pub start: u32,
    pub properties: Range<u32>,
    pub parent: u32,
    pub first_child: u32,
    pub next_sibling: u32,
}

#[derive(Clone)]
pub(super) struct PropertyData {
    /// As in FF\[4\], without the lower-case letters that older files have.
    pub name: ArrayString<8>,
    pub start: u32,
    pub values: Range<u32>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    id: NodeId,
}

#[derive(Clone, Copy)]
pub struct Property<'a> {
    tree: &'a Tree,
    data: &'a PropertyData,
}

pub(super) fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Tree {
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    /// Every node, each after its parent.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        (0..self.nodes.len()).map(|id| self.node(id))
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    #[cfg(feature = "laws")]
    pub fn text(&self) -> &str {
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
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl<'a> Node<'a> {
    pub fn id(self) -> NodeId {
        self.id
    }

    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.id]
    }

    fn link(self, id: u32) -> Option<Self> {
        (id != 0).then(|| self.tree.node(id as usize))
    }

    pub fn parent(self) -> Option<Self> {
        (self.id != 0).then(|| self.tree.node(self.data().parent as usize))
    }

    pub fn children(self) -> impl Iterator<Item = Self> + use<'a> {
        successors(self.link(self.data().first_child), |node| node.link(node.data().next_sibling))
    }

    /// This node, its first child, that one's first child, and so on.
    pub fn main_line(self) -> impl Iterator<Item = Self> + use<'a> {
        successors(Some(self), |node| node.link(node.data().first_child))
    }

    pub fn properties(self) -> impl Iterator<Item = Property<'a>> + use<'a> {
        let tree = self.tree;
        tree.properties[widen(&self.data().properties)]
            .iter()
            .map(move |data| Property { tree, data })
    }

    pub(super) fn named(self, name: &str) -> impl Iterator<Item = Property<'a>> {
        self.properties().filter(move |property| property.name() == name)
    }

    /// From the semicolon to the end of the last value.
    pub(super) fn span(self) -> Range<usize> {
        let start = self.data().start as usize;
        start..self.properties().last().map_or(start + 1, |last| last.span().end)
    }

    pub fn has(self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    pub(super) fn has_move(self) -> bool {
        self.has("B") || self.has("W")
    }

    /// The values of a property, however often the node repeats its name.
    pub fn values(self, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
        self.named(name).flat_map(Property::values)
    }

    pub fn value(self, name: &str) -> Option<Cow<'a, str>> {
        self.values(name).next()
    }

    /// An error at this node's line and column.
    pub fn error(self, cause: impl Into<String>) -> Error {
        Error::at(self.place(), cause)
    }

    /// A warning at this node's line and column.
    pub(crate) fn warning(self, text: impl Into<String>) -> Warning {
        Warning::at(self.place(), text)
    }

    fn place(self) -> Option<Place> {
        let before = &self.tree.text.as_bytes()[..self.data().start as usize];
        self.tree.made_from.is_none().then(|| self.tree.start.after(before))
    }
}

impl<'a> Property<'a> {
    pub fn name(self) -> &'a str {
        &self.data.name
    }

    /// The values without their escapes and soft line breaks.
    pub fn values(self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        self.spans().map(move |span| unescape(&self.tree.text[span]))
    }

    /// The span of each value, between its brackets.
    pub(super) fn spans(self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        self.tree.values[widen(&self.data.values)].iter().map(widen)
    }

    /// From the name to the last bracket.
    pub(super) fn span(self) -> Range<usize> {
        let start = self.data.start as usize;
        start..self.spans().last().map_or(start, |last| last.end + 1)
    }
}

fn unescape(raw: &str) -> Cow<'_, str> {
    if raw.bytes().any(|byte| byte == b'\\' || byte == b'\r') {
        return characters(raw).map(|(_, character)| character).collect();
    }
    Cow::Borrowed(raw)
}

/// The characters that a value stands for, each with the span that spells it. Any line break is
/// `\n`, and one after a backslash is nothing.
pub(super) fn characters(raw: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut rest = raw.char_indices();
    std::iter::from_fn(move || {
        loop {
            let (start, first) = rest.next()?;
            let mut character =
                if first == '\\' { rest.next().map_or(first, |it| it.1) } else { first };
            if character == '\r' {
                character = '\n';
                if rest.as_str().starts_with('\n') {
                    rest.next();
                }
            }
            if first != '\\' || character != '\n' {
                return Some((start..rest.offset(), character));
            }
        }
    })
}
