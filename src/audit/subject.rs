//! Which stones a tree is about: those that fare better at the ends of its right lines than at the ends of
//! its wrong ones, in the view of the ownership network, and those that its refutations attack. This only
//! chooses a question.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, PointSet};
use goseki_life::nodes_of_network;
use goseki_ownership::{Margins, Ownership};
use goseki_record::Position;

use super::convention::Mark;
use super::steps::{ROOT, Step};
use super::tree::AuthorTree;
use crate::problem::{Options, Problem};

/// At most so many ends of each kind are looked at.
const ENDS: usize = 8;
/// A smaller swing may come from no more than who has the move at the ends.
const CLEAR_SWING: f32 = 0.6;
/// A move within so many steps of some stones attacks them.
const REACH: usize = 2;

pub(super) struct Subject {
    side: Colour,
    /// The network's view of each end, with the side to move there.
    right: Vec<(Ownership, Colour)>,
    wrong: Vec<(Ownership, Colour)>,
    /// Whether a right line goes on after its first move. The network cannot see what one move will do.
    is_played_out: bool,
}

impl Subject {
    /// A tree with no wrong line is held against a pass.
    pub fn of(tree: &AuthorTree, position: &Position, budget: &mut Budget) -> Self {
        let side = position.to_play;
        let [right, mut wrong] = [Mark::Right, Mark::Wrong].map(|mark| {
            let ends = tree.ends(mark);
            let views = ends.iter().step_by(ends.len().div_ceil(ENDS).max(1)).filter_map(|step| {
                Some((Ownership::of(step.board.as_ref()?), if step.is_own { !side } else { side }))
            });
            Vec::from_iter(views)
        });
        if wrong.is_empty() {
            wrong.push((Ownership::of(&position.board), !side));
        }
        budget.spend((right.len() + wrong.len()) as u64 * nodes_of_network(&position.board));
        let is_played_out = tree.ends(Mark::Right).iter().any(|it| it.parent != ROOT);
        Self { side, right, wrong, is_played_out }
    }

    /// Whether the right lines show these stones faring better, as they would not if the marks were swapped.
    pub fn favours(&self, stones: &PointSet) -> bool {
        self.is_played_out && self.swing(stones) > 0.0
    }

    /// Whether the stones of one of the tree's own `readings` swing clearly, and far more than these `targets`.
    pub fn is_elsewhere(&self, targets: &PointSet, readings: &[Options]) -> bool {
        let least = CLEAR_SWING.max(2.0 * self.swing(targets));
        readings
            .iter()
            .any(|it| !it.targets.intersects(targets) && self.swing(&it.targets) >= least)
    }

    /// How much more the solver has these stones after a right line than after a wrong one, from -2 to 2.
    pub fn swing(&self, stones: &PointSet) -> f32 {
        let mean = |ends: &[(Ownership, Colour)]| {
            let margins = ends.iter().map(|(it, next)| it.mean(self.side, *next, stones));
            margins.sum::<f32>() / ends.len().max(1) as f32
        };
        mean(&self.right) - mean(&self.wrong)
    }
}

/// Whether the author's objection to the last of these moves turns on stones of the solver's that our
/// `problem` takes to be safe: the refutation puts a wall in atari, or ends with an attack away from our
/// area. For a move that the tree does not refute, the ends of all its wrong lines stand in.
pub(super) fn is_refuted_elsewhere(
    tree: &AuthorTree,
    moves: &[Move],
    (board, problem): (&Board, &Problem),
) -> bool {
    let own = board.stones(problem.to_play());
    let near = |points: PointSet| points.spread(REACH, &board.size().points());
    let (walls, elsewhere) = (problem.walls() & own, near(own) - near(problem.area()));
    let ends_elsewhere = |step: &Step| {
        let is_there = step.played.point().is_some_and(|it| elsewhere.contains(it));
        is_there && !step.is_own && step.children.is_empty()
    };
    let refutation = match tree.step(moves).filter(|&id| !tree.steps[id].children.is_empty()) {
        Some(id) => tree.subtree(id).collect(),
        None => tree.ends(Mark::Wrong),
    };
    refutation.into_iter().any(|it| it.endangers(&walls) || ends_elsewhere(it))
}
