//! A board made for playouts: a move, a capture or a test for atari costs a few additions.

use std::ops::{AddAssign, Index, IndexMut, SubAssign};

/// An index into the grid, which has a border of [`Content::Edge`] all round.
pub type Cell = u16;

pub const STRIDE: Cell = 32;
const CELLS: usize = 1024;
/// A chain with this many pseudo-liberties (see [`Liberties`]) is too strong to be in a capturing
/// race.
const STRONG: u16 = 16;

/// Below, left, above, right: each is at a right angle to the next.
pub(super) fn neighbours(cell: Cell) -> [Cell; 4] {
    [cell - STRIDE, cell - 1, cell + STRIDE, cell + 1]
}

/// Diagonal `i` lies between neighbours `i` and `i + 1`.
pub(super) fn diagonals(cell: Cell) -> [Cell; 4] {
    [cell - STRIDE - 1, cell + STRIDE - 1, cell + STRIDE + 1, cell - STRIDE + 1]
}

/// `contains` for a handful of cells, where the slice's own method costs three times as much.
pub(super) fn holds(cells: &[Cell], cell: Cell) -> bool {
    cells.iter().fold(false, |found, &other| found | (other == cell))
}

/// The cells that pass a test, in order, found with no branch on each.
pub(super) fn those(cells: [Cell; 4], test: impl Fn(Cell) -> bool) -> Picked {
    Picked { cells, bits: (0..4).fold(0, |bits, i| bits | u32::from(test(cells[i])) << i) }
}

pub struct Picked {
    cells: [Cell; 4],
    bits: u32,
}

impl Iterator for Picked {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let cell = *self.cells.get(self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some(cell)
    }
}

/// A value for each cell.
#[derive(Clone, Copy)]
pub(super) struct Cells<T>([T; CELLS]);

impl<T: Copy> Cells<T> {
    pub fn filled(value: T) -> Self {
        Self([value; CELLS])
    }
}

impl<T> Index<Cell> for Cells<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell) % CELLS]
    }
}

impl<T> IndexMut<Cell> for Cells<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell) % CELLS]
    }
}

/// What a cell holds. The values let [`Around`] count four cells by adding them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Content {
    Empty = 0,
    Black = 4,
    White = 8,
    Edge = 12,
}

impl Content {
    pub fn opponent(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }

    pub fn is_stone(self) -> bool {
        matches!(self, Self::Black | Self::White)
    }
}

/// How many of four cells hold each content.
#[derive(Clone, Copy)]
pub struct Around(u16);

impl Around {
    pub fn count(self, content: Content) -> u16 {
        self.0 >> content as u8 & 15
    }
}

/// The pseudo-liberties of a chain: each liberty counts once for every stone that it touches. It
/// packs their number, their sum and the sum of their squares. They are all one cell exactly when
/// number times squares equals the sum squared (Cauchy-Schwarz).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Liberties(u64);

impl Liberties {
    pub fn of(cell: Cell) -> Self {
        let cell = u64::from(cell);
        Self(1 | cell << 12 | (cell * cell) << 33)
    }

    fn count(self) -> u64 {
        self.0 & 0xFFF
    }

    fn sum(self) -> u64 {
        self.0 >> 12 & 0x1F_FFFF
    }

    /// These liberties if `holds`, or else none. It does not branch: playouts are random, so a
    /// branch on a cell's content is often mispredicted.
    fn when(self, holds: bool) -> Self {
        std::hint::select_unpredictable(holds, self, Self(0))
    }

    pub fn none(self) -> bool {
        self.0 == 0
    }

    pub fn at_most_one(self) -> bool {
        self.count() * (self.0 >> 33) == self.sum() * self.sum()
    }

    /// The liberty of a chain in atari.
    pub fn last(self) -> Cell {
        (self.sum() as u32 / self.count() as u32) as Cell
    }
}

impl AddAssign for Liberties {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl SubAssign for Liberties {
    fn sub_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_sub(other.0);
    }
}

/// The chain that a move would make, before any capture.
pub struct Prospect {
    pub liberties: Liberties,
    pub stones: u16,
    pub captures: u16,
}

#[derive(Clone, Copy)]
pub struct Grid {
    content: Cells<Content>,
    /// What the neighbours of each cell hold.
    sides: Cells<Around>,
    /// The cell that stands for a stone's chain; 0 where there is no stone.
    head: Cells<Cell>,
    /// The stones of a chain form a ring.
    next: Cells<Cell>,
    liberties: Cells<Liberties>,
    size: Cells<u16>,
}

impl Grid {
    pub fn new(cells: impl Iterator<Item = Cell>) -> Self {
        let mut grid = Self {
            content: Cells::filled(Content::Edge),
            sides: Cells::filled(Around(4 << Content::Edge as u8)),
            head: Cells::filled(0),
            next: Cells::filled(0),
            liberties: Cells::filled(Liberties::default()),
            size: Cells::filled(0),
        };
        cells.for_each(|cell| grid.set(cell, Content::Empty));
        grid
    }

    fn set(&mut self, cell: Cell, content: Content) {
        let old = std::mem::replace(&mut self.content[cell], content);
        for next in neighbours(cell) {
            self.sides[next].0 = self.sides[next].0 - (1 << old as u8) + (1 << content as u8);
        }
    }

    pub fn at(&self, cell: Cell) -> Content {
        self.content[cell]
    }

    pub fn sides(&self, cell: Cell) -> Around {
        self.sides[cell]
    }

    pub fn corners(&self, cell: Cell) -> Around {
        Around(diagonals(cell).iter().map(|&corner| 1 << self.content[corner] as u8).sum())
    }

    /// The neighbours that hold this content.
    pub fn beside(&self, cell: Cell, content: Content) -> Picked {
        those(neighbours(cell), |next| self.at(next) == content)
    }

    /// The neighbours that hold a stone of this side with one liberty at most.
    pub fn ataris(&self, cell: Cell, side: Content) -> Picked {
        those(neighbours(cell), |next| (self.at(next) == side) & self.in_atari(next))
    }

    pub fn head(&self, stone: Cell) -> Cell {
        self.head[stone]
    }

    pub fn liberties(&self, stone: Cell) -> Liberties {
        self.liberties[self.head[stone]]
    }

    pub fn in_atari(&self, stone: Cell) -> bool {
        self.liberties(stone).at_most_one()
    }

    pub fn is_strong(&self, stone: Cell) -> bool {
        self.liberties(stone).count() >= u64::from(STRONG)
    }

    pub fn size(&self, stone: Cell) -> u16 {
        self.size[self.head[stone]]
    }

    pub fn chain(&self, stone: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(stone), move |&cell| {
            Some(self.next[cell]).filter(|&next| next != stone)
        })
    }

    /// The liberties of a chain, without one that it is known to have.
    pub fn liberties_but(&self, stone: Cell, liberty: Cell) -> Liberties {
        let head = self.head[stone];
        let mut rest = self.liberties[head];
        for next in neighbours(liberty) {
            if self.head[next] == head {
                rest -= Liberties::of(liberty);
            }
        }
        rest
    }

    /// Gives a chain liberties off the board, so that it is always strong.
    pub fn make_safe(&mut self, stone: Cell) {
        (1..=STRONG).for_each(|cell| self.liberties[self.head[stone]] += Liberties::of(cell));
    }

    pub fn prospect(&self, side: Content, cell: Cell) -> Prospect {
        let mut prospect = Prospect { liberties: Liberties::default(), stones: 1, captures: 0 };
        let mut joined = [0; 4];
        for (i, next) in neighbours(cell).into_iter().enumerate() {
            let (content, head) = (self.content[next], self.head[next]);
            let is_joined = (content == side) & !holds(&joined, head);
            let is_taken = (content == side.opponent()) & self.liberties[head].at_most_one();
            joined[i] = head;
            prospect.liberties += Liberties::of(next).when(content == Content::Empty);
            prospect.liberties += self.liberties[head].when(is_joined);
            prospect.liberties -= Liberties::of(cell).when(content == side);
            prospect.stones += self.size[head] * u16::from(is_joined);
            prospect.captures += self.size[head] * u16::from(is_taken);
        }
        prospect
    }

    /// Puts a stone on an empty cell, capturing nothing.
    pub fn place(&mut self, side: Content, cell: Cell) {
        let mut liberties = Liberties::default();
        for next in neighbours(cell) {
            // Cell 0 takes the changes that belong to no chain.
            self.liberties[self.head[next]] -= Liberties::of(cell);
            liberties += Liberties::of(next).when(self.content[next] == Content::Empty);
        }
        self.set(cell, side);
        self.head[cell] = cell;
        self.next[cell] = cell;
        self.size[cell] = 1;
        self.liberties[cell] = liberties;
        for next in self.beside(cell, side) {
            if self.head[next] != self.head[cell] {
                self.join(self.head[next], self.head[cell]);
            }
        }
    }

    fn join(&mut self, one: Cell, other: Cell) {
        let (large, small) =
            if self.size[one] >= self.size[other] { (one, other) } else { (other, one) };
        let gained = self.liberties[small];
        self.liberties[large] += gained;
        self.size[large] += self.size[small];
        let mut stone = small;
        while self.head[stone] != large {
            self.head[stone] = large;
            stone = self.next[stone];
        }
        (self.next[large], self.next[small]) = (self.next[small], self.next[large]);
    }

    /// Takes a chain off, and tells `freed` each of its cells.
    pub fn capture(&mut self, first: Cell, mut freed: impl FnMut(Cell)) {
        let mut stone = first;
        while self.content[stone] != Content::Empty {
            self.set(stone, Content::Empty);
            self.head[stone] = 0;
            for next in neighbours(stone) {
                self.liberties[self.head[next]] += Liberties::of(stone);
            }
            freed(stone);
            stone = self.next[stone];
        }
    }
}
