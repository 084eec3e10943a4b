//! Puts notes into the text.

use std::collections::BTreeMap;

use super::layout::{Parentheses, parentheses};
use super::{Edits, FORK, MARKER, NEW_COMMENT, NODE, PARAGRAPH_BREAK, VERSION};
use crate::sgf::tree::{Node, NodeId, Tree};
use crate::sgf::write::{Properties, escape};

pub(crate) type Notes = BTreeMap<NodeId, Note>;

/// What is to be added at a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Note {
    /// They follow the node's own comment. Each is one line.
    pub paragraphs: Vec<String>,
    /// Properties by name, with their values.
    pub marks: BTreeMap<&'static str, Vec<String>>,
    /// They follow the node's own children.
    pub variations: Vec<Vec<AddedNode>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AddedNode {
    /// The move, if there is one.
    pub played: Properties,
    pub paragraphs: Vec<String>,
}

impl Tree {
    /// The text of a [clean](Self::clean) game with notes in it.
    pub(crate) fn with_notes(&self, notes: &Notes) -> String {
        let (parentheses, mut edits) = (parentheses(self), Edits::default());
        // Nodes of one variation add theirs at the same parenthesis, and the deeper must come first.
        for (&id, note) in notes.iter().rev() {
            let node = self.node(id);
            let inline_child = node.children().next().filter(|child| {
                !note.variations.is_empty() && parentheses[child.id()].opening.is_none()
            });
            add_properties(&mut edits, node, note, inline_child.is_some());
            add_variations(&mut edits, node, note, inline_child, parentheses[id]);
        }
        edits.apply(&self.text)
    }
}

fn add_properties(edits: &mut Edits, node: Node<'_>, note: &Note, forks: bool) {
    let (mut added, mut listed) = (Properties::default(), vec![VERSION.to_owned()]);
    let last_value = |name| node.named(name).last()?.spans().last();
    if !note.paragraphs.is_empty() {
        let text = note.paragraphs.join(PARAGRAPH_BREAK);
        match last_value("C") {
            Some(own) if own.is_empty() => edits.insert(own.end, escape(&text)),
            Some(own) => edits.insert(own.end, format!("{PARAGRAPH_BREAK}{}", escape(&text))),
            None => {
                added = added.text("C", &text);
                listed.push(NEW_COMMENT.to_owned());
            }
        }
        listed.extend(note.paragraphs.iter().map(|paragraph| format!("C:{paragraph}")));
    }
    for (&name, values) in &note.marks {
        // A node may have a property only once.
        match last_value(name) {
            Some(own) => {
                edits.insert(own.end + 1, Properties::default().list("", values).to_string())
            }
            None => added = added.list(name, values),
        }
        listed.extend(values.iter().map(|value| format!("{name}:{value}")));
    }
    listed.extend(forks.then(|| FORK.to_owned()));
    if listed.len() > 1 {
        edits.insert(node.span().end, added.list(MARKER, listed).to_string());
    }
}

fn add_variations(
    edits: &mut Edits,
    node: Node<'_>,
    note: &Note,
    inline_child: Option<Node<'_>>,
    around: Parentheses,
) {
    if let Some(child) = inline_child {
        edits.insert(child.span().start, "(");
        edits.insert(around.closing, ")");
    }
    // At the end of a line, the first variation would become the rest of the game.
    let ends_line = node.children().next().is_none() && !note.variations.is_empty();
    let stop = ends_line.then(|| {
        let paragraphs = vec!["The line ends here. The other variations are proofs.".to_owned()];
        vec![AddedNode { played: Properties::default(), paragraphs }]
    });
    for variation in stop.iter().chain(&note.variations) {
        let nodes: String = variation.iter().map(AddedNode::text).collect();
        edits.insert(around.closing, format!("\n({nodes})"));
    }
}

impl AddedNode {
    fn text(&self) -> String {
        let (mut properties, mut listed) =
            (self.played.clone(), vec![VERSION.to_owned(), NODE.to_owned()]);
        if !self.paragraphs.is_empty() {
            properties = properties.text("C", &self.paragraphs.join(PARAGRAPH_BREAK));
            listed.push(NEW_COMMENT.to_owned());
            listed.extend(self.paragraphs.iter().map(|paragraph| format!("C:{paragraph}")));
        }
        format!(";{}", properties.list(MARKER, listed))
    }
}
