//! Where the parentheses of a well-formed game are.

use crate::lexer::{Lexer, Token, game_start};
use crate::tree::Tree;

/// The parentheses of the variation that a node is in.
#[derive(Clone, Copy)]
pub(super) struct Parentheses {
    /// Only a variation's first node has it.
    pub opening: Option<usize>,
    pub closing: usize,
}

/// The parentheses of each node, by its number.
pub(super) fn parentheses(tree: &Tree) -> Vec<Parentheses> {
    let bytes = tree.text.as_bytes();
    let start = game_start(bytes, 0).unwrap_or_default();
    let mut nodes: Vec<Parentheses> = Vec::with_capacity(tree.nodes.len());
    // The nodes of the open variations, and how many there were as each opened.
    let (mut waiting, mut counts) = (Vec::new(), Vec::new());
    let mut opening = Some(start);
    for (token, span) in Lexer::new(bytes, start) {
        match token {
            Token::Open => {
                counts.push(waiting.len());
                opening = Some(span.start);
            }
            Token::Node => {
                waiting.push(nodes.len());
                nodes.push(Parentheses { opening: opening.take(), closing: 0 });
            }
            Token::Close => {
                let closed = waiting.drain(counts.pop().unwrap_or(0)..);
                closed.for_each(|node| nodes[node].closing = span.start);
            }
            _ => {}
        }
    }
    nodes
}
