//! Text diagrams, which are turned into SGF so that one reader serves both.

mod plain;
mod senseis;

use goseki_go::{Board, Colour, Move, Point, Size};
pub(super) use senseis::second_diagram;

use super::error::{Error, Place, Warning};
use super::text::{self, TextLine};
use super::write::{Draft, Properties};

/// What one character of a diagram puts on its point.
#[derive(Clone, Copy, Default)]
struct Cell {
    stone: Option<Colour>,
    /// The SGF property of a mark.
    mark: Option<&'static str>,
    label: Option<char>,
}

impl Cell {
    fn stone(colour: Colour) -> Self {
        Self { stone: Some(colour), ..Self::default() }
    }
}

struct Diagram {
    size: Size,
    cells: Vec<(Point, Cell)>,
    to_play: Option<Colour>,
    /// They alternate, starting with `to_play`.
    moves: Vec<Move>,
    caption: String,
    warnings: Vec<Warning>,
}

/// No diagram, with all the prose round it, is longer.
const LONGEST: usize = 1 << 20;

pub(super) fn to_sgf(text: &str, start: Place) -> Result<(String, Vec<Warning>), Error> {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.len() > LONGEST {
        return Err(not_a_record(text));
    }
    let lines: Vec<TextLine<'_>> = text::lines(text, start).collect();
    let diagram = match senseis::read(&lines)? {
        Some(diagram) => diagram,
        None => plain::read(&lines)?.ok_or_else(|| not_a_record(text))?,
    };
    Ok((format!("{}\n", diagram.draft()), diagram.warnings))
}

fn not_a_record(text: &str) -> Error {
    Error::new(match text.trim_start().chars().next() {
        None => "the file is empty",
        Some('<') => "this is a web page or XML, not SGF or a diagram",
        Some(_) => {
            "found no SGF game, which starts with `(;`, no GIB, NGF or UGF, and no diagram of X, O and ."
        }
    })
}

fn board_size(width: usize, height: usize, first: TextLine<'_>) -> Result<Size, Error> {
    let side = |length: usize| u8::try_from(length).unwrap_or(0);
    Size::new(side(width), side(height)).ok_or_else(|| {
        let most = Size::MAX;
        first.error(0, format!("the diagram is {width}x{height}, and the limit is {most}x{most}"))
    })
}

/// The width that all rows share.
fn common_width<T>(rows: &[(TextLine<'_>, Vec<T>)]) -> Result<usize, Error> {
    let width = rows[0].1.len();
    match rows.iter().find(|(_, row)| row.len() != width) {
        Some((line, row)) => {
            Err(line
                .error(0, format!("this row has {} points, and the first has {width}", row.len())))
        }
        None => Ok(width),
    }
}

impl Diagram {
    fn draft(&self) -> Draft {
        let size = self.size;
        let mut board = Board::new(size);
        self.cells.iter().for_each(|&(point, cell)| board.set(point, cell.stone));
        let mut root = Properties::root(&board);
        if let Some(colour) = self.to_play {
            root = root.turn(colour);
        }
        for mark in ["CR", "SQ", "TR", "MA"] {
            let marked = self.cells.iter().filter(|(_, cell)| cell.mark == Some(mark));
            root = root.points(mark, marked.map(|&(point, _)| point), size);
        }
        let labels = self.cells.iter().filter_map(|&(point, cell)| Some((point, cell.label?)));
        let caption = Some(&self.caption).filter(|caption| !caption.is_empty());
        let mut draft = Draft::new(root.labels(labels, size).list("C", caption));
        let first = self.to_play.unwrap_or(Colour::Black);
        let turns = [first, !first].into_iter().cycle().zip(&self.moves);
        draft.add_line(
            Draft::ROOT,
            turns.map(|(colour, &choice)| Properties::play(colour, choice, size)),
        );
        draft
    }
}
