//! The board and its stones.

use super::cell::LONGEST_SIDE;
use super::{Cell, Colour, Error};

/// A Hex board of up to 19 columns and rows. Black joins the first row to the last, and White the
/// first column to the last. `c3` touches `b3`, `d3`, `c2`, `d2`, `b4` and `c4`.
///
/// It parses from a diagram, and displays as one: a line for each row, with `X` for Black, `O` for
/// White and `.` for an empty cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    columns: usize,
    rows: usize,
    stones: Vec<Option<Colour>>,
}

impl Board {
    /// An empty board.
    pub fn new(columns: usize, rows: usize) -> Result<Self, Error> {
        if columns.min(rows) == 0 || columns.max(rows) > LONGEST_SIDE {
            return Err(Error::new(format!(
                "a Hex board has 1 to {LONGEST_SIDE} columns and rows, not {columns}x{rows}"
            )));
        }
        Ok(Self { columns, rows, stones: vec![None; columns * rows] })
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Every cell, in sorted order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let rows = self.rows;
        (0..self.stones.len()).filter_map(move |index| Cell::new(index / rows, index % rows))
    }

    /// The stone on a cell; `None` if the cell is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Colour> {
        self.stones[self.index(cell)?]
    }

    /// Puts a stone on a cell or clears it, whatever was there. Fails if the cell is off the board.
    pub fn set(&mut self, cell: Cell, stone: Option<Colour>) -> Result<(), Error> {
        let (columns, rows) = (self.columns, self.rows);
        let off = || Error::new(format!("{cell} is off the {columns}x{rows} board"));
        let index = self.index(cell).ok_or_else(off)?;
        self.stones[index] = stone;
        Ok(())
    }

    /// The player whose two sides a chain joins, if there is one.
    pub fn connected(&self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| {
            self.chains(colour).iter().any(|chain| self.sides_of(chain, colour) == [true; 2])
        })
    }

    /// The image of a cell when the board is turned by 180 degrees, if the position is symmetric
    /// under that turn.
    pub(crate) fn twin(&self, cell: Cell) -> Option<Cell> {
        Cell::new(self.columns - 1 - cell.column(), self.rows - 1 - cell.row())
            .filter(|_| self.stones.iter().eq(self.stones.iter().rev()))
    }

    /// The player to move if Black began: White when Black has more stones.
    pub(crate) fn turn_by_count(&self) -> Colour {
        let [black, white] = Colour::BOTH.map(|colour| self.holding(Some(colour)).count());
        if black > white { Colour::White } else { Colour::Black }
    }

    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (1, 0), (0, -1), (1, -1), (-1, 1), (0, 1)].into_iter().filter_map(
            move |(right, down)| {
                let column = cell.column().checked_add_signed(right)?;
                let next = Cell::new(column, cell.row().checked_add_signed(down)?)?;
                self.index(next).map(|_| next)
            },
        )
    }

    /// Whether any of the cells lies on a player's first side, and on the second.
    #[doc(hidden)]
    pub fn sides_of(&self, cells: &[Cell], colour: Colour) -> [bool; 2] {
        let (depth, last): (fn(Cell) -> usize, _) = match colour {
            Colour::Black => (Cell::row, self.rows - 1),
            Colour::White => (Cell::column, self.columns - 1),
        };
        [0, last].map(|side| cells.iter().any(|&cell| depth(cell) == side))
    }

    /// A player's chains, each starting with its first cell.
    #[doc(hidden)]
    pub fn chains(&self, colour: Colour) -> Vec<Vec<Cell>> {
        let mut rest = self.clone();
        let mut take = |cell: Cell| {
            let index = self.index(cell)?;
            rest.stones[index].take_if(|stone| *stone == colour).map(|_| cell)
        };
        let mut chains = Vec::new();
        for first in self.cells() {
            let mut chain = Vec::from_iter(take(first));
            let mut done = 0;
            while let Some(&cell) = chain.get(done) {
                chain.extend(self.neighbours(cell).filter_map(&mut take));
                done += 1;
            }
            chains.extend((done > 0).then_some(chain));
        }
        chains
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        (cell.column() < self.columns && cell.row() < self.rows)
            .then(|| cell.column() * self.rows + cell.row())
    }
}

#[doc(hidden)]
impl Board {
    /// An empty board of a size written `7`, `6x7` or `6:7`, with the columns first.
    pub fn of_size(text: &str) -> Result<Self, Error> {
        let (columns, rows) = text.split_once([':', 'x', 'X']).unwrap_or((text, text));
        match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) => Self::new(columns, rows),
            _ => Err(Error::new(format!("{} is not a board size", super::cell::quoted(text)))),
        }
    }

    /// The board after moves by the players in turn, on cells that it has.
    pub fn after(&self, line: &[Cell], first: Colour) -> Self {
        let mut next = self.clone();
        for (cell, colour) in line.iter().zip([first, !first].into_iter().cycle()) {
            next.stones[cell.column() * self.rows + cell.row()] = Some(colour);
        }
        next
    }

    /// The board with columns and rows exchanged, and each stone recoloured.
    pub fn transposed(&self, recolour: impl Fn(Colour) -> Colour) -> Self {
        let mut turned = Self { columns: self.rows, rows: self.columns, ..self.clone() };
        turned.stones = turned.cells().map(|at| self.get(at.transposed()).map(&recolour)).collect();
        turned
    }

    /// The cells that hold this stone, or the empty ones.
    pub fn holding(&self, stone: Option<Colour>) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&cell| self.get(cell) == stone)
    }
}
