//! Dead, captured and dominated cells.
//!
//! All of them follow from one test, with no table of patterns. A cell whose neighbours in either
//! player's graph all touch each other is *dead*: any path can go round it, so its colour never
//! matters. A stone *kills* the cells that it leaves dead. Two cells are *captured* by a player
//! whose stone on either kills the other, since an intrusion can be answered and is then worthless.
//!
//! ```text
//!  X X X X      Black's side, and a black stone on the second row:
//!   . a b .     a stone on a does all that one on b could, and the reverse.
//!    . X .      So both cells may be filled with black stones.
//! ```
//!
//! A dead or captured cell stays so whatever stones are added, which is what keeps win-sets valid.

use goseki_go::ByColour;

use super::bits::Bits;
use super::graph::{Graph, Reach};
use crate::Colour;

/// What can become of a cell.
pub enum Fate<const N: usize> {
    /// It is dead, and a stone of this colour on it joins nothing new.
    Dead(Colour),
    /// Where each player's stone would kill it.
    Killers(ByColour<Bits<N>>),
}

/// The cells that were filled because the result does not depend on them.
#[derive(Clone, Copy, Default)]
pub struct Fill<const N: usize> {
    pub dead: Bits<N>,
    pub captured: ByColour<Bits<N>>,
}

impl<const N: usize> Fill<N> {
    pub fn add(&mut self, more: Self) {
        self.dead |= more.dead;
        Colour::BOTH.into_iter().for_each(|colour| self.captured[colour] |= more.captured[colour]);
    }
}

impl<const N: usize> Reach<N> {
    /// Where the owner's stone would make a cell needless in this graph, and where the opponent's
    /// would. `None` if it is needless already.
    #[inline]
    fn bypasses(&self, cell: usize, empty: Bits<N>) -> Option<(Bits<N>, Bits<N>)> {
        let others = empty - Bits::one(cell);
        let around = self.near[cell] & others;
        let side = match self.sides.map(|side| side.has(cell)) {
            [true, true] => return Some((Bits::NONE, Bits::NONE)),
            [true, false] => self.sides[0],
            [false, true] => self.sides[1],
            [false, false] => return self.bypasses_inland(around, others),
        };
        let beyond = around - side;
        let joins = beyond.into_iter().fold(side & others, |all, next| all & self.near[next]);
        (!beyond.is_empty()).then(|| (joins, beyond.if_single()))
    }

    #[inline]
    fn bypasses_inland(&self, around: Bits<N>, others: Bits<N>) -> Option<(Bits<N>, Bits<N>)> {
        let (mut joins, mut cuts) = (others, around);
        for next in around {
            joins &= self.near[next];
            let apart = around - self.near[next];
            if !apart.is_empty() {
                cuts &= Bits::one(next) | apart.if_single();
                if (joins | cuts).is_empty() {
                    break;
                }
            }
        }
        (!around.within(joins)).then_some((joins, cuts))
    }
}

impl<const N: usize> Graph<N> {
    #[inline]
    pub fn fate(&self, cell: usize) -> Fate<N> {
        let Some((black_joins, white_cuts)) = self.reach.black.bypasses(cell, self.empty) else {
            return Fate::Dead(Colour::Black);
        };
        let Some((white_joins, black_cuts)) = self.reach.white.bypasses(cell, self.empty) else {
            return Fate::Dead(Colour::White);
        };
        Fate::Killers(ByColour { black: black_joins | black_cuts, white: white_joins | white_cuts })
    }

    /// Where a player's stone would leave a cell dead.
    pub fn killers(&self, cell: usize, colour: Colour) -> Bits<N> {
        match self.fate(cell) {
            Fate::Dead(_) => self.empty - Bits::one(cell),
            Fate::Killers(killers) => killers[colour],
        }
    }

    /// The one among a cell's killers that it kills in turn, so that the two are captured.
    #[inline]
    fn partner(&self, cell: usize, killers: Bits<N>, colour: Colour) -> Option<usize> {
        killers.into_iter().find(|&other| self.killers(other, colour).has(cell))
    }

    /// The cells that a player has captured outright, before any other is filled.
    pub fn captured(&self, colour: Colour) -> Bits<N> {
        let pairs = self.empty.into_iter().filter_map(|cell| match self.fate(cell) {
            Fate::Dead(_) => None,
            Fate::Killers(killers) => Some([cell, self.partner(cell, killers[colour], colour)?]),
        });
        pairs.flatten().collect()
    }

    /// Fills dead and captured cells, looking at `suspects` and around each cell that is filled.
    pub fn fill(&mut self, mut suspects: Bits<N>) -> Fill<N> {
        let mut fill = Fill::default();
        while let Some(cell) = (suspects & self.empty).first().filter(|_| self.connected.is_none())
        {
            suspects -= Bits::one(cell);
            match self.fate(cell) {
                Fate::Dead(colour) => {
                    fill.dead |= Bits::one(cell);
                    suspects |= self.place(cell, colour);
                }
                Fate::Killers(killers) => {
                    let partner =
                        |colour| Some((colour, self.partner(cell, killers[colour], colour)?));
                    if let Some((colour, other)) = Colour::BOTH.into_iter().find_map(partner) {
                        fill.captured[colour] |= Bits::one(cell) | Bits::one(other);
                        suspects |= self.place(cell, colour) | self.place(other, colour);
                    }
                }
            }
        }
        fill
    }

    /// Plays a move and fills what it leaves dead or captured.
    pub fn play(&mut self, cell: usize, colour: Colour) -> Fill<N> {
        let changed = self.place(cell, colour);
        self.fill(changed)
    }

    /// Makes a win-set smaller. The loser could as well have every cell outside it, and then more
    /// cells are dead, or captured by the loser.
    pub fn shrink(&self, win_set: Bits<N>, winner: Colour, scratch: &mut Self) -> Bits<N> {
        scratch.copy(self);
        for cell in self.empty - win_set {
            scratch.place(cell, !winner);
        }
        let fill = scratch.fill(win_set);
        fill.captured[winner] | if scratch.connected.is_some() { Bits::NONE } else { scratch.empty }
    }
}
