//! An author's solution tree, as the app plays by it.

use goseki_go::Move;
use goseki_record::Record;
use serde::Serialize;

use crate::audit::{AuthorTree, Convention, Mark, Step};

/// The first is the root, which has no move of its own.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Tree {
    steps: Vec<TreeStep>,
    /// Whether the author marks some line as right or wrong.
    #[serde(skip)]
    pub is_marked: bool,
}

#[derive(Serialize)]
struct TreeStep {
    #[serde(rename = "move")]
    played: Move,
    /// The indices of the steps that follow, in the author's order.
    next: Vec<usize>,
    /// None for the opponent's moves, and where the author does not say.
    right: Option<bool>,
    comment: String,
}

impl Tree {
    /// None if the record has no move for the side to play.
    pub fn of(record: &Record) -> Option<Self> {
        let mut position = record.start();
        position.give_turn(record.moves().first()?.0);
        let tree = AuthorTree::read(record, &position, None)?;
        let step = |step: &Step| {
            let first = record.tree().node(step.node);
            let remarks =
                first.main_line().skip(1).take_while(|it| matches!(record.move_at(*it), Ok(None)));
            let comments = [first].into_iter().chain(remarks).filter_map(|it| it.value("C"));
            TreeStep {
                played: step.played,
                next: [&step.children[..], &step.onward].concat(),
                right: step.mark.map(|it| it == Mark::Right),
                comment: Vec::from_iter(comments).join("\n"),
            }
        };
        let is_marked = tree.conventions != [Convention::Unmarked];
        Some(Self { steps: tree.steps.iter().map(step).collect(), is_marked })
    }
}
