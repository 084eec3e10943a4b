//! Figures for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::story::{Figure, Mark};
use crate::hex::{Coords, draw, symbol};
use crate::view::analysis::text::paragraph;

pub(super) fn write(out: &mut dyn Write, figures: &[Figure], coords: Coords) -> io::Result<()> {
    let bold = Style::new().bold();
    for (index, Figure { title, board, marks, caption }) in figures.iter().enumerate() {
        let diagram = draw(board, coords, |cell| {
            let mark = *marks.get(&cell)?;
            let (style, symbol) = (style(mark), mark.symbol().unwrap_or(symbol(board.get(cell))));
            Some(format!("{style}{symbol}{style:#}"))
        });
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{bold}{title}{bold:#}\n\n{diagram}\n")?;
        caption.iter().try_for_each(|sentence| paragraph(out, 0, sentence))?;
    }
    Ok(())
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
