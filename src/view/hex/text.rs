//! Figures for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use goseki_go::symbol;
use goseki_hex::{Colour, draw};

use super::report::Report;
use super::story::{Figure, Mark, tell};
use crate::view::terminal::{BOLD, paragraphs};

pub(crate) fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let dim = Style::new().dimmed();
    for (index, Figure { title, board, marks, caption }) in tell(report).iter().enumerate() {
        let diagram = draw(board, report.coords, |cell| {
            let mark = *marks.get(&cell)?;
            let (style, symbol) = (style(mark), mark.symbol().unwrap_or(symbol(board.get(cell))));
            Some(format!("{style}{symbol}{style:#}"))
        });
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{BOLD}{title}{BOLD:#}\n\n{diagram}\n")?;
        let mut legend = Vec::from_iter(marks.values().filter_map(|&mark| legend(mark)));
        legend.sort_unstable();
        legend.dedup();
        if !legend.is_empty() {
            writeln!(out, "{dim}{}{dim:#}", legend.join("   "))?;
        }
        paragraphs(out, 0, caption)?;
    }
    Ok(())
}

fn legend(mark: Mark) -> Option<String> {
    let meaning = match mark {
        Mark::Wins => "wins",
        Mark::Fails => "fails",
        Mark::Undecided => "undecided",
        Mark::Dead => "dead",
        Mark::Captured(Colour::Black) => "captured by Black",
        Mark::Captured(Colour::White) => "captured by White",
        Mark::WinSet(_) => "win-set",
        Mark::Key(_) => "first move",
        Mark::Carrier(_) | Mark::Played(_) => return None,
    };
    Some(format!("{} {meaning}", mark.symbol()?))
}

fn style(mark: Mark) -> Style {
    match mark {
        Mark::Wins => AnsiColor::Green.on_default().bold(),
        Mark::Fails => AnsiColor::Red.on_default().bold(),
        Mark::Undecided => AnsiColor::Yellow.on_default(),
        Mark::Dead | Mark::Captured(_) => Style::new().dimmed(),
        Mark::Key(_) => AnsiColor::Cyan.on_default().bold(),
        Mark::WinSet(_) => AnsiColor::Cyan.on_default(),
        Mark::Carrier(link) => [AnsiColor::Cyan, AnsiColor::Magenta][link % 2].on_default(),
        Mark::Played(_) => Style::new().bold().underline(),
    }
}
