//! A problem with a solution tree, marked so that the common sites and apps all read it: a right
//! line ends in a comment with both "Correct" and "RIGHT", and a wrong first move carries `WV`.

use goseki_go::{Colour, Size};
use goseki_record::Record;
use goseki_record::write::{Draft, Properties};

use super::prose;
use crate::audit::{AREA, Branch, Check, GOAL, TARGETS};

/// What the author wrote of the problem as a whole.
const KEPT: [&str; 7] = ["GN", "GC", "AN", "AU", "US", "SO", "CP"];

/// None if no tree was worked out.
pub(crate) fn with_solution(record: &Record, check: &Check) -> Option<String> {
    let key = check.key.as_ref()?;
    let (position, size) = (&check.position, record.size());
    let (side, problem) = (position.to_play, &check.solution.problem);
    let task = record.tree().node(position.node).value("C");
    let task = task.unwrap_or_else(|| format!("{} to play.", side.name()).into());
    let root = Properties::root(&position.board)
        .turn(side)
        .text("RU", &record.rule_set().sgf_name())
        .points("MA", problem.targets().iter(), size)
        .text(GOAL, &problem.goal().to_string())
        .points(TARGETS, problem.targets().iter(), size)
        .points(AREA, (problem.area() & position.board.empty()).iter(), size)
        .text("C", &task);
    let mut draft =
        Draft::new(KEPT.into_iter().fold(root, |root, name| root.list(name, record.info(name))));
    for branch in key {
        add(&mut draft, Draft::ROOT, branch, side, size);
    }
    Some(format!("{draft}\n"))
}

fn add(draft: &mut Draft, parent: usize, branch: &Branch, first: Colour, size: Size) {
    let nodes = first.turns().zip(&branch.moves).enumerate().map(|(index, (side, &played))| {
        let mut node = Properties::play(side, played, size);
        if index == 0 && !branch.is_right {
            node = node.text("WV", "");
        }
        if index + 1 == branch.moves.len() && branch.branches.is_empty() {
            let (word, sign) = if branch.is_right { ("Correct", " RIGHT") } else { ("Wrong", "") };
            node = node.text("C", &format!("{word}: {}.{sign}", prose::result(&branch.grade)));
        }
        node
    });
    let last = draft.add_line(parent, nodes);
    let next = if branch.moves.len().is_multiple_of(2) { first } else { !first };
    for branch in &branch.branches {
        add(draft, last, branch, next, size);
    }
}
