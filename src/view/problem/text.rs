//! A checked problem on a terminal.

use std::io::{self, Write};

use goseki_checker::Verified;
use goseki_go::{Colour, Move, PointSet};
use goseki_life::Turn;

use super::numbered::Numbered;
use super::{Checked, prose};
use crate::audit::{Answer, Audit, Check, Objection};
use crate::problem::Grade;
use crate::view::analysis::text::write_matrix;
use crate::view::board::{Diagram, Mark};
use crate::view::phrase::list;
use crate::view::terminal::{BAD, BOLD, GOOD, UNSURE, paragraphs, styled};
use crate::view::{Shown, analysis, verified};

const OUT_OF_NODES: &str =
    "The budget ended. For a proof, give it longer with --time, or narrow it with --area.";
const OPEN: &str = "The result depends on what lies beyond the area. --area sets its bounds.";

fn headline(side: Colour, grade: &Grade) -> String {
    styled(grade.is_proved(), prose::headline(side, grade))
}

impl Shown for Checked {
    fn write_full(&self, out: &mut dyn Write) -> io::Result<()> {
        let (title, check) = (&self.game.title, &self.check);
        let (solution, side) = (&check.solution, check.position.to_play);
        writeln!(out, "{BOLD}{title}{BOLD:#}\n{}", headline(side, &solution.grade))?;
        writeln!(out, "\n{}", diagram(check))?;
        check.race.iter().try_for_each(|race| write_matrix(out, race, &check.position.board))?;
        let advice = if solution.exhausted { OUT_OF_NODES } else { OPEN };
        let advice = (!solution.grade.is_proved()).then(|| advice.to_owned());
        let assumptions = prose::assumptions(check).join(" ");
        let notes = [
            prose::idea(check),
            prose::best_play(side, &solution.line),
            check.verified.as_ref().map(verified::sentence).or(advice),
            solution.difficulty.map(|it| format!("Difficulty {it}, by the effort of the proof.")),
            Some(format!("Assumed: {assumptions} See --to-play, --goal, --target and --area.")),
            prose::alternative(check),
        ];
        paragraphs(out, 2, notes.iter().flatten())?;
        if let Some(Answer { grade, line }) = &check.other_side {
            writeln!(out, "\n{}", headline(!side, grade))?;
            paragraphs(out, 2, prose::best_play(!side, line))?;
        }
        if let Some(moves) = &check.moves {
            write_moves(out, side, moves)?;
        }
        check.audit.iter().try_for_each(|audit| write_audit(out, check, audit))?;
        check
            .added
            .iter()
            .try_for_each(|it| writeln!(out, "\n{BOLD}Added{BOLD:#}: {}", prose::added(it)))
    }

    /// One line for the problem, and then what its tree needs.
    fn write_brief(&self, out: &mut dyn Write) -> io::Result<()> {
        let (title, check, side) = (&self.game.title, &self.check, self.check.position.to_play);
        let tree = check.audit.as_ref().map(|audit| format!("; tree: {}", audit_line(audit)));
        let answer = headline(side, &check.solution.grade);
        let added = check.added.as_ref().map(|it| format!("; added {}", prose::added(it)));
        writeln!(
            out,
            "{title}: {answer}{}{}",
            tree.unwrap_or_default(),
            added.unwrap_or_default()
        )?;
        paragraphs(out, 2, check.verified.as_ref().map(verified::sentence))?;
        check.audit.iter().try_for_each(|audit| write_faults(out, check, audit))
    }

    fn checks(&self) -> Vec<&Verified> {
        self.check.verified.iter().collect()
    }
}

/// The stones at stake carry `^`, or in a race their labels, and the first move is `1`.
fn diagram(check: &Check) -> Diagram<'_> {
    let (problem, grade) = (&check.solution.problem, &check.solution.grade);
    let first = grade.best.filter(|_| grade.winner() != Some(!problem.to_play()));
    let first: PointSet = first.and_then(Move::point).into_iter().collect();
    let diagram =
        Diagram::new(&check.position.board).cropped(&(problem.area() | problem.targets()));
    let diagram = match &check.race {
        Some(race) => analysis::with_labels(diagram, race),
        None => diagram.mark(&problem.targets(), Mark::Target),
    };
    diagram.label(&first, "1")
}

fn write_moves(out: &mut dyn Write, side: Colour, moves: &[(Move, Answer)]) -> io::Result<()> {
    writeln!(out, "\n{BOLD}Every first move{BOLD:#}")?;
    let (proved, open): (Vec<_>, Vec<_>) =
        moves.iter().partition(|(_, answer)| answer.grade.is_proved());
    paragraphs(out, 2, proved.iter().map(|(first, it)| prose::first_move(side, *first, it)))?;
    let names = list(open.iter().map(|it| it.0), "and");
    paragraphs(out, 2, (!open.is_empty()).then(|| format!("Not proved: {names}.")))
}

fn audit_line(audit: &Audit) -> String {
    let style = match (audit.errors().count(), audit.unchecked.len()) {
        (0, 0) => GOOD,
        (0, _) => UNSURE,
        _ => BAD,
    };
    format!("{style}{}{style:#}", prose::outcome_of_audit(audit))
}

fn write_audit(out: &mut dyn Write, check: &Check, audit: &Audit) -> io::Result<()> {
    let side = check.position.to_play;
    writeln!(out, "\n{BOLD}Solution tree{BOLD:#}: {}", audit_line(audit))?;
    paragraphs(out, 2, [prose::marks(audit)])?;
    paragraphs(out, 2, prose::reading(audit, &check.position.board))?;
    write_faults(out, check, audit)?;
    if let Some(first) = audit.second_best.first() {
        writeln!(out, "  {BOLD}{}{BOLD:#}", prose::kind_title(first.kind))?;
    }
    paragraphs(out, 4, audit.second_best.iter().map(|it| prose::objection(side, it)))
}

fn write_faults(out: &mut dyn Write, check: &Check, audit: &Audit) -> io::Result<()> {
    paragraphs(out, 2, prose::unchecked(audit))?;
    for fault in &audit.faults {
        let (word, style) = if fault.is_error { ("Error", BAD) } else { ("Suggestion", UNSURE) };
        writeln!(
            out,
            "  {style}{word}{style:#}: {}",
            prose::kind_title(fault.kind).to_lowercase()
        )?;
        paragraphs(out, 4, [prose::objection(check.position.to_play, fault)])?;
        write_position(out, check, fault)?;
    }
    Ok(())
}

/// The position of a finding, with its move as 1 and the line after it.
fn write_position(out: &mut dyn Write, check: &Check, fault: &Objection) -> io::Result<()> {
    let problem = &check.judged().problem;
    let (before, last) = fault.moves.split_at(fault.moves.len() - 1);
    let turn = Turn::first(problem.to_play()).then_all(before);
    let Some((board, _)) = problem.after(&turn) else { return Ok(()) };
    let line = Vec::from_iter(last.iter().chain(fault.line.iter().take(prose::SHOWN)).copied());
    let numbered = Numbered::new(&board, turn.to_play, &line);
    let shown = (problem.targets() | numbered.points()).grown() & board.size().points();
    let text = numbered.diagram().cropped(&shown).to_string();
    writeln!(out)?;
    text.lines().try_for_each(|line| writeln!(out, "    {line}"))?;
    writeln!(out)
}
