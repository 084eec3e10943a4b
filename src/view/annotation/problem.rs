//! The notes for a problem: its answer, and what the audit found in its tree.

use goseki_go::Colour;
use goseki_record::Record;
use goseki_record::splice::Notes;

use super::Annotator;
use crate::audit::{Check, Objection};
use crate::view::problem::prose;

pub(crate) fn problem(record: &Record, check: &Check) -> Notes {
    let mut annotator = Annotator::new(record);
    let (start, solution) = (check.position.node, &check.solution);
    let side = solution.problem.to_play();
    let headline = format!("{}.", prose::headline(side, &solution.grade));
    annotator.say(start, headline.clone());
    let best_play = prose::best_play(side, &solution.line).into_iter();
    best_play.chain(prose::assumptions(check)).for_each(|it| annotator.say(start, it));
    annotator.mark(start, "TR", &solution.problem.targets());
    annotator.show(start, side, &solution.line, headline);
    if let Some(audit) = &check.audit {
        annotator.say(start, format!("The solution tree: {}.", prose::outcome_of_audit(audit)));
        for objection in audit.faults.iter().chain(&audit.second_best) {
            let title = prose::kind_title(objection.kind);
            let text = format!("{title}. {}", prose::objection(side, objection));
            if objection.node != start {
                annotator.say(start, text.clone());
            }
            annotator.objection(side, objection, text);
        }
    }
    annotator.finish()
}

impl Annotator<'_> {
    fn objection(&mut self, side: Colour, objection: &Objection, text: String) {
        self.say(objection.node, text.clone());
        self.flag(objection.node, "HO", &[]);
        let Some(&last) = objection.moves.last() else { return };
        let player = if objection.moves.len().is_multiple_of(2) { !side } else { side };
        let played = self.record.move_at(self.record.tree().node(objection.node));
        if played == Ok(Some((player, last))) {
            self.show(objection.node, !player, &objection.line, text);
        } else {
            self.show(objection.node, player, &[&[last], &objection.line[..]].concat(), text);
        }
    }
}
