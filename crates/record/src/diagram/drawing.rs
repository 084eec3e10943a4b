//! What a diagram shows, whichever notation it is in, and the same as SGF.

use goseki_go::{Board, Colour, Move, Point, Size};

use crate::error::{Error, Warning};
use crate::text_lines::TextLine;
use crate::write::{Draft, Properties};

/// What one character of a diagram puts on its point.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub stone: Option<Colour>,
    /// The SGF property of a mark.
    pub mark: Option<&'static str>,
    pub label: Option<char>,
}

impl Cell {
    pub fn stone(colour: Colour) -> Self {
        Self { stone: Some(colour), ..Self::default() }
    }
}

pub(super) struct Diagram {
    pub size: Size,
    pub cells: Vec<(Point, Cell)>,
    pub to_play: Option<Colour>,
    /// They alternate, starting with `to_play`.
    pub moves: Vec<Move>,
    pub caption: String,
    pub warnings: Vec<Warning>,
}

pub(super) fn board_size(width: usize, height: usize, first: TextLine<'_>) -> Result<Size, Error> {
    let side = |length: usize| u8::try_from(length).unwrap_or(0);
    Size::new(side(width), side(height)).ok_or_else(|| {
        let most = Size::MAX;
        first.error(format!("the diagram is {width}x{height}, and the limit is {most}x{most}"))
    })
}

/// The width that all rows share.
pub(super) fn common_width<T>(rows: &[(TextLine<'_>, Vec<T>)]) -> Result<usize, Error> {
    let width = rows[0].1.len();
    match rows.iter().find(|(_, row)| row.len() != width) {
        Some((line, row)) => {
            Err(line.error(format!("this row has {} points, and the first has {width}", row.len())))
        }
        None => Ok(width),
    }
}

impl Diagram {
    pub fn draft(&self) -> Draft {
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
        let node = |(colour, &choice)| Properties::play(colour, choice, size);
        draft.add_line(Draft::ROOT, first.turns().zip(&self.moves).map(node));
        draft
    }
}
