//! One row a fight, for a spreadsheet.

use std::io;

use goseki_go::Colour;

use super::{Analyzed, prose};
use crate::fight::Fight;
use crate::text::printable;

type Cell = fn(&Analyzed, &Fight) -> String;

const COLUMNS: &[(&str, Cell)] = &[
    ("file", |analyzed, _| as_text(&analyzed.game.file)),
    ("game", |analyzed, _| analyzed.game.number.to_string()),
    ("move", |analyzed, _| analyzed.game.position.move_number.to_string()),
    ("black", |analyzed, _| as_text(analyzed.game.record.players().black.unwrap_or_default())),
    ("white", |analyzed, _| as_text(analyzed.game.record.players().white.unwrap_or_default())),
    ("date", |analyzed, _| as_text(&analyzed.game.record.info("DT").unwrap_or_default())),
    ("result", |analyzed, _| as_text(analyzed.game.record.result().unwrap_or_default())),
    ("place", |_, fight| prose::place(fight)),
    ("verdict", |_, fight| fight.verdict().to_string()),
    ("proved", |_, fight| fight.is_proved().to_string()),
    // A spreadsheet would read a bare 11/11 as a date.
    ("matrix", |_, fight| format!("[{}]", prose::matrix(fight))),
    ("class", |_, fight| fight.matrix.class.map(|it| it.to_string()).unwrap_or_default()),
    ("exact", |_, fight| fight.matrix.is_exact().to_string()),
    ("black_stones", |_, fight| fight.stones(Colour::Black).len().to_string()),
    ("white_stones", |_, fight| fight.stones(Colour::White).len().to_string()),
    ("kinds", |_, fight| fight.kinds.iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" ")),
    // It would read a key such as 12e5 as a number.
    ("shape", |_, fight| format!("[{}]", fight.shape)),
];

/// Text from a file, with an apostrophe before anything that a spreadsheet would run as a formula.
fn as_text(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}

impl Analyzed {
    pub(crate) fn csv_header() -> String {
        COLUMNS.iter().map(|column| column.0).collect::<Vec<_>>().join(",")
    }

    pub(crate) fn write_csv(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        for fight in &self.analysis.fights {
            writer.write_record(COLUMNS.iter().map(|(_, cell)| cell(self, fight)))?;
        }
        writer.flush()
    }
}
