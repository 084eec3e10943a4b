//! A part of a board, with labels and marks.

use goseki_go::{Board, Colour, Point, PointSet};
use rustc_hash::FxHashMap;

/// What a diagram points out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// An empty point that matters, such as a shared liberty: `*`.
    Key,
    /// A dead stone: `x` or `o`.
    Dead,
    /// An empty point that a side owns: `b` or `w`.
    Territory(Colour),
    /// A stone at stake: `X^` or `O^`.
    Target,
    /// A stone in seki: `X=` or `O=`.
    Seki,
    /// A stone or point whose status is in doubt: `X?`, `O?` or `?`.
    Doubt,
}

/// A rectangle of a board, with labels and marks.
///
/// It prints with ANSI styles, so write it through an `anstream` stream, which drops them unless
/// a terminal wants them.
#[derive(Clone, Debug)]
pub(crate) struct Diagram<'a> {
    pub board: &'a Board,
    /// The lower left corner of what is shown.
    pub low: Point,
    /// The upper right corner of what is shown.
    pub high: Point,
    pub labels: FxHashMap<Point, String>,
    pub marks: FxHashMap<Point, Mark>,
}

/// A cut this near an edge is moved to it, since the edge matters to any fight that close.
const EDGE_REACH: u8 = 2;

impl<'a> Diagram<'a> {
    /// The whole board.
    pub fn new(board: &'a Board) -> Self {
        let size = board.size();
        Self {
            board,
            low: Point::at(0, 0),
            high: Point::at(size.width() - 1, size.height() - 1),
            labels: FxHashMap::default(),
            marks: FxHashMap::default(),
        }
    }

    /// Shows only `points` and one line round them; with no points, everything.
    pub fn cropped(mut self, points: &PointSet) -> Self {
        let Some((low, high)) = points.bounds() else { return self };
        let down = |line: u8| if line <= 1 + EDGE_REACH { 0 } else { line - 1 };
        let up = |line: u8, last: u8| if line + 1 + EDGE_REACH >= last { last } else { line + 1 };
        self.low = Point::at(down(low.x()), down(low.y()));
        self.high = Point::at(up(high.x(), self.high.x()), up(high.y(), self.high.y()));
        self
    }

    /// Writes a letter or two on each of `points`. A label hides a mark.
    pub fn label(mut self, points: &PointSet, label: &str) -> Self {
        self.labels.extend(points.iter().map(|point| (point, label.to_owned())));
        self
    }

    /// Marks each of `points`, in place of any earlier mark.
    pub fn mark(mut self, points: &PointSet, mark: Mark) -> Self {
        self.marks.extend(points.iter().map(|point| (point, mark)));
        self
    }

    /// The points that are shown.
    pub fn shown(&self) -> PointSet {
        PointSet::rectangle(self.low, self.high)
    }
}
