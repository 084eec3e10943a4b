//! An analysis on a terminal.

use std::io::{self, Write};

use anstyle::Style;
use goseki_checker::Verified;
use goseki_go::{Board, Colour};

use super::prose::{self, labelled};
use super::{Analyzed, diagram};
use crate::fight::{Change, Event, Fight};
use crate::review::Review;
use crate::text::{count, printable};
use crate::view::phrase::pairing;
use crate::view::terminal::{BAD, BOLD, paragraphs, styled};
use crate::view::verified::{self, EXHAUSTED};
use crate::view::{Shown, status};

impl Shown for Analyzed {
    /// Everything: each fight with its diagram, matrix and reasons, and then the history.
    fn write_full(&self, out: &mut dyn Write) -> io::Result<()> {
        let (title, fights) = (printable(&self.game.title), &self.analysis.fights);
        let moment = match self.game.position.move_number {
            0 => String::new(),
            number => format!(" after move {number}"),
        };
        let found = if self.analysis.exhausted { " found" } else { "" };
        if fights.is_empty() {
            let place = self.at.map(|point| format!(" at {point}")).unwrap_or_default();
            writeln!(out, "{title}: no fight{found}{place}{moment}.")?;
        } else {
            writeln!(out, "{BOLD}{title}{BOLD:#}: {}{moment}", count(fights.len(), "fight"))?;
            pairing(&self.game.record).map_or(Ok(()), |it| writeln!(out, "{}", printable(&it)))?;
        }
        let asked = self.analysis.asked.iter();
        paragraphs(out, 2, asked.map(|it| status::prose::group(it, &self.game.position.board)))?;
        if let Some(cycle) = &self.analysis.cycle {
            writeln!(out)?;
            paragraphs(out, 0, [prose::cycle(cycle, self.game.record.rule_set())])?;
        }
        for fight in fights {
            write_fight(out, &self.game.position.board, fight)?;
        }
        match &self.history {
            Some(events) if events.is_empty() && self.analysis.exhausted => {}
            Some(events) if events.is_empty() => {
                writeln!(out, "No move changed a fight's verdict.")?
            }
            Some(events) => {
                writeln!(out, "\n{BOLD}History{BOLD:#}")?;
                events.iter().try_for_each(|event| write_event(out, event))?;
            }
            None => {}
        }
        if self.analysis.exhausted {
            writeln!(out, "{}", styled(false, EXHAUSTED))?;
        }
        Ok(())
    }

    /// One line, if the game has a finding. The lesser turning points are left out.
    fn write_brief(&self, out: &mut dyn Write) -> io::Result<()> {
        let fights = self.analysis.fights.iter().map(|fight| {
            let verdict = styled(fight.is_proved(), fight.verdict());
            let doubt = if fight.is_proved() { "" } else { " (not proved)" };
            let (place, matrix) = (prose::place(fight), prose::matrix(fight));
            format!("{verdict}{doubt} at {place} [{matrix}]{}", prose::kinds(fight))
        });
        let is_notable = |event: &&Event| {
            event.mistake || !matches!(event.change, Change::Arose | Change::Shifted)
        };
        let events = self.events().iter().filter(is_notable).map(|event| {
            let (style, blame) =
                if event.mistake { (BAD, " (mistake)") } else { (Style::new(), "") };
            let title = prose::event_title(event).to_lowercase();
            format!("move {} {style}{title}{blame}{style:#}", event.move_number)
        });
        let findings: Vec<String> = fights
            .chain(self.analysis.cycle.as_ref().map(|it| prose::cycle_title(it).to_lowercase()))
            .chain(events)
            .chain(self.analysis.exhausted.then(|| "budget ended".to_owned()))
            .collect();
        if findings.is_empty() {
            return Ok(());
        }
        writeln!(out, "{}: {}", printable(&self.game.title), findings.join("; "))
    }

    fn checks(&self) -> Vec<&Verified> {
        let chances = self.review.iter().flat_map(Review::checks);
        self.analysis
            .fights
            .iter()
            .flat_map(|it| &it.verified)
            .chain(self.analysis.asked.iter().flat_map(|it| &it.verified))
            .chain(chances)
            .collect()
    }
}

fn write_fight(out: &mut dyn Write, board: &Board, fight: &Fight) -> io::Result<()> {
    let headline = styled(fight.is_proved(), prose::headline(fight));
    writeln!(out, "\n{}: {headline}\n\n{}", prose::place(fight), diagram(board, fight))?;
    paragraphs(out, 2, [prose::meaning(fight)])?;
    writeln!(out)?;
    write_matrix(out, fight, board)?;
    paragraphs(out, 2, prose::overrules_game(fight))?;
    for side in Colour::BOTH {
        paragraphs(out, 2, [prose::first_move(fight, side)])?;
        paragraphs(out, 4, prose::refutations(fight, side))?;
    }
    paragraphs(out, 2, prose::worth(fight))?;
    paragraphs(out, 2, prose::walls(fight, board))?;
    paragraphs(out, 2, fight.verified.as_ref().map(verified::sentence))
}

/// The matrix and what it says, if it has entries.
pub(crate) fn write_matrix(out: &mut dyn Write, fight: &Fight, board: &Board) -> io::Result<()> {
    let Some(class) = prose::matrix_class(fight, board) else { return Ok(()) };
    write_entries(out, fight)?;
    writeln!(out)?;
    paragraphs(out, 2, [class])
}

/// The shared liberties, with each chain's eyes and outside liberties in the margins if any has one.
fn write_entries(out: &mut dyn Write, fight: &Fight) -> io::Result<()> {
    let mut chains = fight.chains.black.iter().chain(&fight.chains.white);
    let has_margins = chains.any(|chain| !(chain.eyes | chain.outside).is_empty());
    let cells = |cells: Vec<String>| cells.iter().map(|it| format!("{it:>4}")).collect::<String>();
    let numbers = |numbers: Vec<usize>| cells(numbers.iter().map(usize::to_string).collect());

    let heads =
        cells(labelled(fight, Colour::Black).map(|(label, _)| format!("X{label}")).collect());
    writeln!(out, "  shared {heads}{}", if has_margins { " | eyes outside" } else { "" })?;
    for ((label, chain), row) in labelled(fight, Colour::White).zip(fight.matrix.entries()) {
        write!(out, "  {:>6} {BOLD}{}{BOLD:#}", format!("O{label}"), numbers(row))?;
        if has_margins {
            write!(out, " | {:4} {:7}", chain.eyes.len(), chain.outside.len())?;
        }
        writeln!(out)?;
    }
    if has_margins {
        let black = fight.chains.black.iter();
        writeln!(out, "  {}-+", "-".repeat(7 + heads.len()))?;
        writeln!(out, "    eyes {}", numbers(black.clone().map(|it| it.eyes.len()).collect()))?;
        writeln!(out, " outside {}", numbers(black.map(|it| it.outside.len()).collect()))?;
    }
    Ok(())
}

fn write_event(out: &mut dyn Write, event: &Event) -> io::Result<()> {
    let style = if event.mistake { BAD } else { BOLD };
    writeln!(out, "  {style}Move {}: {}{style:#}", event.move_number, prose::event_title(event))?;
    paragraphs(out, 4, [prose::event(event)])
}
