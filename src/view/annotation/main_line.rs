//! Keeps proofs off the main line in every viewer.
//!
//! OGS makes no node for one without a move, and merges variations that start with the same move.
//! So a proof after the last move becomes the rest of the game there, and so does one under a copy
//! of that move. But it merges no pass out of turn with a move in turn, and such a pass changes no
//! position:
//!
//! ```text
//! ;W[..]  (;B[last])
//!         (;W[];B[last] (;proof) (;proof))
//! ```

use goseki_go::{Colour, Move};
use goseki_record::splice::{AddedNode, Notes};
use goseki_record::{Node, write};

use super::Annotator;

type Variation = Vec<AddedNode>;

impl Annotator<'_> {
    /// The notes, with the variations where they cannot lengthen the main line.
    pub(super) fn finish(mut self) -> Notes {
        let record = self.record;
        let line: Vec<Node<'_>> = record.tree().root().main_line().collect();
        let played = |node: &Node<'_>| record.move_at(*node).ok().flatten();
        let last = line.iter().rposition(|node| played(node).is_some());
        let mut ahead = record.moves();
        for (index, node) in line.iter().enumerate() {
            ahead = &ahead[usize::from(played(node).is_some())..];
            let Some(note) = self.notes.get_mut(&node.id()) else { continue };
            if let Some(&(next, _)) = ahead.first() {
                for variation in note.variations.iter_mut().filter(|it| goes_beyond(it, ahead)) {
                    variation.insert(0, AddedNode::play(!next, Move::Pass).saying(WHY_A_PASS));
                }
            } else if !note.variations.is_empty() {
                match last.filter(|&last| last > 0) {
                    Some(last) => self.move_beside_last_move(&line[last - 1..=index]),
                    None => self.end_line(*node),
                }
            }
        }
        self.notes
    }

    /// `nodes` run from the one before the last move to the one that has the variations.
    fn move_beside_last_move(&mut self, nodes: &[Node<'_>]) {
        let [before, .., end] = *nodes else { return };
        let Some(&(player, _)) = self.record.moves().last() else { return };
        let mut copy = vec![AddedNode::play(!player, Move::Pass).saying(WHY_A_PASS)];
        copy.extend(nodes[1..].iter().map(|&node| self.copy_of(node)));
        let proofs = std::mem::take(&mut self.note(end.id()).variations);
        if let Some(last) = copy.last_mut() {
            last.note
                .paragraphs
                .push("The last position again. What follows are proofs.".to_owned());
            last.note.variations = proofs;
        }
        self.note(before.id()).variations.push(copy);
        self.say(end.id(), "The proofs are in the variation that repeats this move.".to_owned());
    }

    /// The move and the setup of a node.
    fn copy_of(&self, node: Node<'_>) -> AddedNode {
        let played = self.record.move_at(node).ok().flatten();
        let mut copy = AddedNode { played, ..AddedNode::default() };
        for name in ["AE", "AB", "AW"] {
            let points = self.record.points(node, name);
            let values = points.iter().map(|point| write::point(point, self.record.size()));
            copy.note.marks.extend((!points.is_empty()).then(|| (name, values.collect())));
        }
        copy
    }

    /// With no move to repeat, the main line goes on by taking a stone off and putting it back,
    /// for which OGS does make a node. KaTrain refuses to set up a stone on a stone.
    fn end_line(&mut self, node: Node<'_>) {
        let board = &self.record.end().board;
        let Some(stone) = board.occupied().first() else { return };
        let point = vec![write::point(stone, self.record.size())];
        let (mut off, mut back) = (AddedNode::default(), AddedNode::end_of_line());
        off.note.marks.insert("AE", point.clone());
        back.note
            .marks
            .insert(if board.get(stone) == Some(Colour::Black) { "AB" } else { "AW" }, point);
        // It belongs at the very end of the line, below any nodes that only comment.
        let end = node.main_line().last().unwrap_or(node);
        self.note(end.id()).variations.insert(0, vec![off, back]);
    }
}

const WHY_A_PASS: &str =
    "This pass is no move of the game. It keeps what follows off the main line.";

/// Whether a variation plays all the moves that the game has left, and then more.
fn goes_beyond(variation: &Variation, ahead: &[(Colour, Move)]) -> bool {
    variation.len() > ahead.len()
        && variation.iter().zip(ahead).all(|(node, &it)| node.played == Some(it))
}
