//! The notes for a problem: the lines that its tree lacks, its answer, and what the audit found.
//!
//! A site grades a learner by the tree's lines and comments. So every new line is marked as the tree
//! marks its own, and all that is said about the tree stands at its start.

use goseki_record::Record;
use goseki_record::splice::Notes;

use super::Annotator;
use crate::audit::Check;
use crate::view::problem::{Marker, prose};

/// The lines alone, and a word on the task where its answer is a ko or a seki.
pub(crate) fn extension(record: &Record, check: &Check) -> Notes {
    let mut annotator = Annotator::new(record);
    annotator.add_lines(check);
    let task = record.tree().node(check.position.node).value("C").unwrap_or_default();
    let hint = check
        .added
        .as_ref()
        .and_then(|_| prose::hint(&task, check.position.to_play, &check.judged().grade));
    hint.into_iter().for_each(|it| annotator.say(check.position.node, it.to_owned()));
    annotator.notes
}

pub(crate) fn problem(record: &Record, check: &Check) -> Notes {
    let mut annotator = Annotator::new(record);
    let (start, solution) = (check.position.node, &check.solution);
    let side = solution.problem.to_play();
    annotator.say(start, format!("{}.", prose::headline(side, &solution.grade)));
    let best_play = prose::idea(check).into_iter().chain(prose::best_play(side, &solution.line));
    best_play.chain(prose::assumptions(check)).for_each(|it| annotator.say(start, it));
    annotator.mark(start, "TR", &solution.problem.targets());
    if let Some(audit) = &check.audit {
        annotator.say(start, format!("The solution tree: {}.", prose::outcome_of_audit(audit)));
        for objection in audit.faults.iter().chain(&audit.second_best) {
            let title = prose::kind_title(objection.kind);
            annotator.say(start, format!("{title}. {}", prose::objection(side, objection)));
            annotator.flag(objection.node, "HO", &[]);
        }
    }
    annotator.add_lines(check);
    annotator.notes
}

impl Annotator<'_> {
    fn add_lines(&mut self, check: &Check) {
        let solver = check.position.to_play;
        let conventions = check.audit.as_ref().map_or(&[][..], |it| &it.conventions);
        let marker = Marker::new(self.record, solver, conventions);
        for addition in check.added.iter().flatten() {
            let first = if addition.after.len().is_multiple_of(2) { solver } else { !solver };
            self.note(addition.node).variations.push(marker.line(&addition.branch, first));
        }
    }
}
