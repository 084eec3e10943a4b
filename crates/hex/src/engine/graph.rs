//! A position as each player's graph of the empty cells.
//!
//! A player's stone joins all its neighbours to each other, and is a hole in the opponent's graph.
//! Nothing else about the stones matters, so different boards often have the same graphs.

use goseki_dfpn::Key;
use goseki_go::ByColour;

use super::bits::Bits;
use crate::{Board, Cell, Colour};

/// Numbers the cells that are empty when a search begins, so that its sets are short.
pub struct Numbering(Vec<Cell>);

impl Numbering {
    pub fn new(board: &Board) -> Self {
        Self(board.holding(None).collect())
    }

    pub fn cell(&self, number: usize) -> Cell {
        self.0[number]
    }

    pub fn number(&self, cell: Cell) -> Option<usize> {
        self.0.binary_search(&cell).ok()
    }

    pub fn cells<const N: usize>(&self, set: Bits<N>) -> Vec<Cell> {
        set.into_iter().map(|number| self.cell(number)).collect()
    }

    /// The cells that have a number, among these.
    pub fn set<const N: usize>(&self, cells: impl IntoIterator<Item = Cell>) -> Bits<N> {
        cells.into_iter().filter_map(|cell| self.number(cell)).collect()
    }
}

/// One player's graph. Its sets may still hold cells that have been filled.
#[derive(Clone, Default)]
pub struct Reach<const N: usize> {
    /// For each cell: itself, and the cells that it touches directly or through a chain or a side.
    pub near: Vec<Bits<N>>,
    /// The cells that touch each side, directly or through a chain.
    pub sides: [Bits<N>; 2],
    /// The liberties of each chain that touches no side.
    pub chains: Vec<Bits<N>>,
    /// The player's stones on numbered cells.
    pub stones: Bits<N>,
}

#[derive(Clone, Default)]
pub struct Graph<const N: usize> {
    pub empty: Bits<N>,
    pub reach: ByColour<Reach<N>>,
    /// The player who has joined both sides.
    pub connected: Option<Colour>,
}

pub struct State<const N: usize> {
    pub graph: Graph<N>,
    pub to_play: Colour,
}

impl<const N: usize> Graph<N> {
    /// Every empty cell of the board must have a number.
    pub fn new(board: &Board, numbering: &Numbering) -> Self {
        Self {
            empty: numbering.set(board.holding(None)),
            reach: ByColour::from_fn(|colour| Reach::new(board, numbering, colour)),
            connected: board.connected(),
        }
    }

    /// Becomes a copy of `other` without allocating.
    pub fn copy(&mut self, other: &Self) {
        (self.empty, self.connected) = (other.empty, other.connected);
        for colour in Colour::BOTH {
            let (to, from) = (&mut self.reach[colour], &other.reach[colour]);
            to.near.clone_from(&from.near);
            to.chains.clone_from(&from.chains);
            (to.sides, to.stones) = (from.sides, from.stones);
        }
    }

    /// Puts a stone on an empty cell, and returns the cells whose neighbours have changed.
    pub fn place(&mut self, cell: usize, colour: Colour) -> Bits<N> {
        self.empty -= Bits::one(cell);
        let own = &mut self.reach[colour];
        own.stones |= Bits::one(cell);
        let joined = own.near[cell] & self.empty;
        for neighbour in joined {
            own.near[neighbour] |= joined;
        }
        own.chains.retain(|liberties| !liberties.has(cell));
        match own.sides.map(|side| side.has(cell)) {
            [true, true] => self.connected = Some(colour),
            [true, false] => own.sides[0] |= joined,
            [false, true] => own.sides[1] |= joined,
            [false, false] => own.chains.push(joined),
        }
        joined | (self.reach[!colour].near[cell] & self.empty)
    }

    /// Equal for positions with the same graphs and the same player to move.
    pub fn key(&self, to_play: Colour) -> Key {
        let mix =
            |key: Key, set: Bits<N>| (set & self.empty).words().into_iter().fold(key, Key::with);
        let header = to_play as u64 + 2 * self.connected.map_or(0, |colour| 1 + colour as u64);
        let mut key = mix(Key::default().with(header), self.empty);
        for colour in Colour::BOTH {
            let reach = &self.reach[colour];
            key = reach.sides.into_iter().fold(key, mix);
            key = self.empty.into_iter().fold(key, |key, cell| mix(key, reach.near[cell]));
        }
        key.with(0)
    }
}

impl<const N: usize> Reach<N> {
    fn new(board: &Board, numbering: &Numbering, colour: Colour) -> Self {
        let around = |&cell: &Cell| numbering.set(board.neighbours(cell).chain([cell]));
        let mut near: Vec<Bits<N>> = numbering.0.iter().map(around).collect();
        let mut sides = [0, 1].map(|side| {
            numbering.set(board.cells().filter(|&cell| board.sides_of(&[cell], colour)[side]))
        });
        let mut chains = Vec::new();
        for chain in board.chains(colour) {
            let liberties = chain.iter().map(around).fold(Bits::NONE, |all, some| all | some);
            match board.sides_of(&chain, colour).iter().position(|&touches| touches) {
                Some(side) => sides[side] |= liberties,
                None => chains.push(liberties),
            }
        }
        for &clique in chains.iter().chain(&sides) {
            clique.into_iter().for_each(|cell| near[cell] |= clique);
        }
        Self { near, sides, chains, stones: numbering.set(board.holding(Some(colour))) }
    }
}
