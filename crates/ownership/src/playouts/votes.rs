//! The votes of the playouts on each point.

use std::fmt;

use goseki_go::{Board, Colour, Point, PointSet};

use super::grid::{Cell, Cells, Content, Grid, holds, neighbours};
use super::orientation::Orientation;
use super::playout::Playout;

const SEED: u64 = 0x5E41;

#[derive(Clone, Copy, Default)]
struct Votes {
    playouts: u16,
    black: u16,
    white: u16,
    seki: u16,
}

/// The votes of the last round that was played on each point.
#[derive(Clone)]
pub(super) struct Ballot {
    orientation: Orientation,
    votes: Box<Cells<Votes>>,
}

impl fmt::Debug for Ballot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ballot").finish_non_exhaustive()
    }
}

/// The position that playouts start from, and the state that they reuse.
pub(super) struct Start {
    grid: Grid,
    safe: PointSet,
    playout: Playout,
}

impl Ballot {
    pub fn new(board: &Board) -> Self {
        let votes = Box::new(Cells::filled(Votes::default()));
        Self { orientation: Orientation::standard(board), votes }
    }

    /// Each `round` that starts afresh gets random moves of its own.
    pub fn start(&self, board: &Board, round: u8) -> Start {
        let view = self.orientation;
        let mut start = Grid::new(board.size().points().iter().map(|point| view.cell(point)));
        let stones = Colour::BOTH.map(|colour| self.cells(&board.stones(colour)));
        for (colour, cells) in Colour::BOTH.into_iter().zip(&stones) {
            cells.iter().for_each(|&cell| start.place(view.content(colour), cell));
        }
        // A record may set up a chain with no liberty, and a playout relies on there being none.
        let is_smothered = |&cell: &Cell| start.head(cell) == cell && start.liberties(cell).none();
        let smothered: Vec<Cell> = stones.into_iter().flatten().filter(is_smothered).collect();
        smothered.into_iter().for_each(|head| start.capture(head, |_| {}));
        Start {
            playout: Playout::new(&start, SEED + u64::from(round)),
            grid: start,
            safe: PointSet::EMPTY,
        }
    }

    /// The cells of some points, in an order that does not depend on how the board was turned.
    fn cells(&self, points: &PointSet) -> Vec<Cell> {
        let mut rows = [0_u32; 32];
        for cell in points.iter().map(|point| self.orientation.cell(point)) {
            rows[usize::from(cell / 32) % 32] |= 1 << (cell % 32);
        }
        let mut cells = Vec::with_capacity(points.len());
        for (y, mut row) in (0..).zip(rows) {
            while row != 0 {
                cells.push(y * 32 + row.trailing_zeros() as Cell);
                row &= row - 1;
            }
        }
        cells
    }

    /// Gives points to a side with no playout.
    pub fn award(&mut self, colour: Colour, points: &PointSet) {
        let mut votes = Votes { playouts: 1, ..Votes::default() };
        votes.count(self.orientation.content(colour));
        points.iter().for_each(|point| self.votes[self.orientation.cell(point)] = votes);
    }

    /// Replaces the votes on `open` by those of new playouts. The `safe` stones must enclose
    /// `open`. Returns the number of moves played.
    pub fn take(
        &mut self,
        start: &mut Start,
        safe: &PointSet,
        open: &PointSet,
        playouts: u16,
    ) -> usize {
        for stone in (*safe - start.safe).iter().map(|point| self.orientation.cell(point)) {
            if start.grid.head(stone) == stone {
                start.grid.make_safe(stone);
            }
        }
        start.safe = *safe;
        let area = self.cells(open);
        area.iter().for_each(|&cell| self.votes[cell] = Votes { playouts, ..Votes::default() });
        let mut moves = 0;
        for side in [Content::Black, Content::White].into_iter().cycle().take(playouts.into()) {
            moves += start.playout.run(&start.grid, &area, side);
            self.count(&start.playout.grid, &area);
        }
        moves
    }

    fn count(&mut self, end: &Grid, area: &[Cell]) {
        let mut in_seki = Vec::new();
        for &cell in area {
            let mut owner = end.at(cell);
            if owner == Content::Empty {
                let around = end.sides(cell);
                match (around.count(Content::Black), around.count(Content::White)) {
                    (0, 0) => {}
                    (_, 0) => owner = Content::Black,
                    (0, _) => owner = Content::White,
                    _ => {
                        self.votes[cell].seki += 1;
                        let stones = neighbours(cell).into_iter().filter(|&c| end.at(c).is_stone());
                        in_seki.extend(stones.map(|stone| end.head(stone)));
                    }
                }
            }
            self.votes[cell].count(owner);
        }
        if !in_seki.is_empty() {
            spread_through_eyes(end, area, &mut in_seki);
            for &cell in area.iter().filter(|&&cell| holds(&in_seki, end.head(cell))) {
                self.votes[cell].seki += 1;
            }
        }
    }

    pub fn share(&self, colour: Colour, point: Point) -> f32 {
        let votes = self.votes[self.orientation.cell(point)];
        let is_black = self.orientation.content(colour) == Content::Black;
        votes.share(if is_black { votes.black } else { votes.white })
    }

    pub fn seki_share(&self, point: Point) -> f32 {
        let votes = self.votes[self.orientation.cell(point)];
        votes.share(votes.seki)
    }
}

/// Adds the chains that share an empty point with one of `heads`, since they live or die together.
fn spread_through_eyes(end: &Grid, area: &[Cell], heads: &mut Vec<Cell>) {
    let mut eyes: Vec<Cell> =
        area.iter().copied().filter(|&cell| end.at(cell) == Content::Empty).collect();
    let mut before = 0;
    while before < heads.len() {
        before = heads.len();
        eyes.retain(|&eye| {
            let around = neighbours(eye).map(|cell| end.head(cell));
            let is_shared = heads.iter().any(|&head| holds(&around, head));
            if is_shared {
                heads.extend(around.into_iter().filter(|&head| head != 0));
            }
            !is_shared
        });
    }
}

impl Votes {
    fn count(&mut self, owner: Content) {
        self.black += u16::from(owner == Content::Black);
        self.white += u16::from(owner == Content::White);
    }

    fn share(self, votes: u16) -> f32 {
        f32::from(votes) / f32::from(self.playouts.max(1))
    }
}
