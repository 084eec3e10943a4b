//! The alternating moves below a position of a record, each with what its nodes say.

use goseki_go::{Board, Colour, Move, PointSet};
use goseki_record::{Node, NodeId, Position, Record};

use super::convention::{Convention, Mark, Remarks, Sign, SignReader};

pub(super) const ROOT: usize = 0;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub played: Move,
    pub node: NodeId,
    /// The node from which further moves can hang: the last of those that only comment on the move.
    pub fork: Option<NodeId>,
    /// The position after it. None from an illegal move on.
    pub board: Option<Board>,
    /// Whether the move is the solver's, and not the opponent's.
    pub is_own: bool,
    pub parent: usize,
    pub children: Vec<usize>,
    /// The steps of other lines in which play goes on, where the tree keeps each position once.
    pub onward: Vec<usize>,
    pub(super) remarks: Remarks,
    pub(super) sign: Option<Sign>,
    /// None for the opponent's moves, and where the author does not say.
    pub mark: Option<Mark>,
    /// Whether no sign, on the move or after it, gives that mark.
    pub is_presumed: bool,
    /// Whether a sign for right stands here or further on.
    pub leads_right: bool,
}

impl Step {
    /// Whether one of these stones is in atari after it, or captured.
    pub fn endangers(&self, stones: &PointSet) -> bool {
        self.board.as_ref().is_some_and(|board| {
            stones.iter().any(|it| board.chain(it).is_none_or(|it| it.liberties.len() < 2))
        })
    }

    fn new(played: Move, node: NodeId, board: Option<Board>, is_own: bool, parent: usize) -> Self {
        Self {
            played,
            node,
            fork: Some(node),
            board,
            is_own,
            parent,
            children: Vec::new(),
            onward: Vec::new(),
            remarks: Remarks::default(),
            sign: None,
            mark: None,
            is_presumed: false,
            leads_right: false,
        }
    }
}

/// Each step comes after its parent. The first stands for the position, and has no move.
///
/// A node with no move belongs to the move before it, unless it heads a variation: it then speaks of
/// the solver's first move there. A line ends where stones are set up, where a side moves twice running,
/// and at a move that cannot be read. Twin variations are merged.
pub(super) fn read_steps(
    record: &Record,
    position: &Position,
    only: Option<Convention>,
) -> Vec<Step> {
    let solver = position.to_play;
    let side = |is_own: bool| if is_own { solver } else { !solver };
    let reader = SignReader::new(record, solver, only);
    let start = record.tree().node(position.node);
    let mut steps =
        vec![Step::new(Move::Pass, start.id(), Some(position.board.clone()), false, ROOT)];
    steps[ROOT].remarks = Remarks::read(record.tree().root()).with(Remarks::read(start));
    // Each node waits with the step before it, and with the head of its variation.
    let mut pending: Vec<(Node<'_>, usize, Option<Node<'_>>)> = Vec::new();
    if position.move_number == 0 && (start.has("B") || start.has("W")) {
        steps[ROOT].fork = None;
        pending.push((start, ROOT, None));
    } else {
        pending.extend(start.children().map(|child| (child, ROOT, None)));
        pending.reverse();
    }
    while let Some((node, parent, mut head)) = pending.pop() {
        let sets_up = node.id() != start.id() && ["AB", "AW", "AE"].iter().any(|it| node.has(it));
        let id = match record.move_at(node) {
            Ok(None) if !sets_up => parent,
            Ok(Some(it)) if !sets_up && it.0 == side(!steps[parent].is_own) => {
                child(&mut steps, parent, it, node.id())
            }
            _ => continue,
        };
        let (step, above) = (&mut steps[id], node.parent());
        if id == parent && (head.is_some() || above.is_some_and(|it| it.children().count() > 1)) {
            head = head.or(Some(node));
        } else {
            if id == parent && step.fork == above.map(Node::id) {
                step.fork = Some(node.id());
            }
            for said in [Some(node), head.take_if(|_| step.is_own)].into_iter().flatten() {
                step.remarks = step.remarks.with(Remarks::read(said));
                let sign = reader.read(said, (side(step.is_own), step.played));
                step.sign = step.sign.or(sign.filter(|_| id != ROOT));
            }
        }
        // The first child ends on top of the stack, so that steps keep the author's order.
        let first = pending.len();
        pending.extend(node.children().map(|child| (child, id, head)));
        pending[first..].reverse();
    }
    steps
}

fn child(
    steps: &mut Vec<Step>,
    parent: usize,
    (side, played): (Colour, Move),
    node: NodeId,
) -> usize {
    let known = steps[parent].children.iter().copied().find(|&id| steps[id].played == played);
    known.unwrap_or_else(|| {
        let board = steps[parent].board.clone().and_then(|mut board| {
            played.point().map(|point| board.play(side, point)).transpose().ok()?;
            Some(board)
        });
        let id = steps.len();
        steps.push(Step::new(played, node, board, !steps[parent].is_own, parent));
        steps[parent].children.push(id);
        id
    })
}
