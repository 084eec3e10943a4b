//! A whole SVG file: boards one under another, each beside its caption and its matrix.

use maud::{Markup, html};

use super::board::{self, ACCENT};
use crate::text::printable;
use crate::view::board::Diagram;
use crate::view::phrase::wrap;

/// A board with the words that go beside it.
pub(crate) struct Panel<'a> {
    pub diagram: Diagram<'a>,
    pub heading: String,
    pub table: Option<Table>,
    pub sentences: Vec<String>,
}

impl<'a> Panel<'a> {
    pub fn new(diagram: Diagram<'a>, heading: &str, sentences: Vec<String>) -> Self {
        Self { diagram, heading: heading.to_owned(), table: None, sentences }
    }
}

/// A liberty matrix, with the labels of its chains.
pub(crate) struct Table {
    /// White's chains.
    pub rows: Vec<String>,
    /// Black's chains.
    pub columns: Vec<String>,
    pub entries: Vec<Vec<usize>>,
}

const GAP: u32 = 20;
const CELL: u32 = 32;
const LINE: u32 = 20;
/// SVG does not wrap text, so lines are broken at a count of letters that fits in any common font.
const CAPTION_LETTERS: usize = 52;
const CAPTION_WIDTH: u32 = 420;

/// It marks a picture as ours, so that the command may replace it.
pub(crate) const SIGNATURE: &str = "goseki";

/// The text of an SVG file.
pub(crate) fn figure(title: &str, panels: &[Panel]) -> String {
    // XML has no way to write these two characters.
    let title = printable(title).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    let (mut width, mut height) = (CAPTION_WIDTH, 2 * GAP + LINE);
    let mut drawn = Vec::new();
    for panel in panels {
        let (board_width, board_height) = board::extent(&panel.diagram);
        let (caption, caption_width, caption_height) = caption(panel);
        drawn.push(html! {
            g transform={ "translate(" (GAP) " " (height) ")" } {
                (board::draw(&panel.diagram))
                g transform={ "translate(" (board_width + GAP) " 0)" } { (caption) }
            }
        });
        width = width.max(board_width + caption_width + 3 * GAP);
        height += board_height.max(caption_height) + GAP;
    }
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) role="img"
            data-generator=(SIGNATURE)
            viewBox={ "0 0 " (width) " " (height) } fill="#1f2328"
            font-family="system-ui, 'Helvetica Neue', Arial, sans-serif" {
            title { (title) }
            (board::paints())
            rect width=(width) height=(height) rx="12" fill="#fff" {}
            text x=(GAP) y=(GAP + 14) font-size="15" fill="#59636e" { (title) }
            @for panel in drawn { (panel) }
        }
    };
    svg.into_string() + "\n"
}

/// What stands beside a board, with its width and height.
fn caption(panel: &Panel) -> (Markup, u32, u32) {
    let span = |labels: &[String]| (labels.len() as u32 + 1) * CELL;
    let (table_width, table_height) =
        panel.table.as_ref().map_or((0, 0), |table| (span(&table.columns), span(&table.rows) + 8));
    let lines: Vec<String> =
        panel.sentences.iter().flat_map(|text| wrap(text, CAPTION_LETTERS)).collect();
    let baseline = |line: usize| 2 * LINE + table_height + 8 + LINE * line as u32;
    let markup = html! {
        text y="18" font-size="18" font-weight="700" { (panel.heading) }
        @if let Some(table) = &panel.table {
            g transform={ "translate(0 " (LINE + 12) ")" } { (matrix(table)) }
        }
        @for (index, line) in lines.iter().enumerate() {
            text y=(baseline(index)) font-size="14" { (line) }
        }
    };
    (markup, table_width.max(CAPTION_WIDTH), baseline(lines.len()))
}

fn matrix(table: &Table) -> Markup {
    let middle = |index: usize| CELL / 2 + CELL * index as u32;
    let chain = |x: u32, y: u32, label: &str, (fill, ink): (&str, &str)| {
        html! {
            circle cx=(x) cy=(y) r="12" fill=(fill) stroke="#1d1e22" {}
            text x=(x) y=(y + 5) fill=(ink) { (label) }
        }
    };
    html! {
        g font-size="15" font-weight="600" text-anchor="middle" {
            @for (column, label) in table.columns.iter().enumerate() {
                (chain(middle(column + 1), middle(0), label, ("#1d1e22", "#fff")))
            }
            @for (row, (label, entries)) in table.rows.iter().zip(&table.entries).enumerate() {
                (chain(middle(0), middle(row + 1), label, ("#fff", "#111")))
                @for (column, entry) in entries.iter().enumerate() {
                    text x=(middle(column + 1)) y=(middle(row + 1) + 5)
                        fill=(if *entry == 0 { "#8c959f" } else { ACCENT }) { (entry) }
                }
            }
        }
    }
}
