//! A word of four planes, the operations on it, and their portable form.

use crate::{Class, Game, Player};

pub(crate) const LANES: usize = u64::BITS as usize;

/// Four planes of 64 lanes.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Word(pub(super) [u64; 4]);

impl Word {
    /// Whether `attacker` wins the matrix in a lane with `first` to move.
    pub(crate) fn wins(self, lane: usize, attacker: Player, first: Player) -> bool {
        let [row_second, column_second, not_row_first, not_column_first] = self.0;
        let lanes = match (attacker, first) {
            (Player::Row, Player::Row) => !not_row_first,
            (Player::Row, Player::Column) => row_second,
            (Player::Column, Player::Row) => column_second,
            (Player::Column, Player::Column) => !not_column_first,
        };
        lanes >> lane & 1 == 1
    }

    /// The lanes in which neither player has a winning move.
    #[inline(always)]
    pub(crate) fn sekis(self) -> u64 {
        !(self.0[0] | self.0[1])
    }

    /// The lanes in a class, from the facts about moves.
    #[inline(always)]
    pub(crate) fn of_class(self, class: Class) -> u64 {
        let [row_wins, column_wins, column_safe, row_safe] = self.0;
        let seki = self.sekis();
        match class {
            Class::CompleteSeki => seki & !(row_safe | column_safe),
            Class::SemiCompleteSeki => seki & (row_safe ^ column_safe),
            Class::Seki => seki & row_safe & column_safe,
            Class::RowWins => row_wins & !column_safe,
            Class::ColumnWins => column_wins & !row_safe,
            Class::FirstWins => row_wins & column_wins,
            Class::RowWinsOrDraw => row_wins & !column_wins & column_safe,
            Class::ColumnWinsOrDraw => column_wins & !row_wins & row_safe,
        }
    }
}

/// A word in registers.
pub(crate) trait Planes: Copy {
    fn load(word: &Word) -> Self;
    fn store(self) -> Word;
    fn or(self, other: Self) -> Self;
    fn only(self, lanes: u64) -> Self;
    fn rotate(self, by: u32) -> Self;
    fn is_same(self, other: Self) -> bool;

    /// From the facts about moves to the facts about the matrix. To win moving second, a player
    /// must win moving first, since the opponent may pass, and the opponent must have no safe move.
    fn decide(self) -> Self;

    /// The lanes that a transfer takes from this word, in their new places.
    #[inline(always)]
    fn carried(self, transfer: &Transfer) -> Self {
        self.rotate(transfer.rotation).only(transfer.lanes)
    }

    /// Completes a word. `self` has the facts about the moves that lead to other words, `within`
    /// has the moves between lanes of this word, and the game is over in the lanes of `empty_row`
    /// and `empty_column`. Returns the facts about all its moves, and those about its matrices.
    ///
    /// Lanes of one word depend on each other, but never in a circle. So iterating to a fixed point
    /// gives the answer, and it takes few rounds since the first guess is nearly right.
    #[inline(always)]
    fn settle(
        self,
        within: &[Transfer],
        game: Game,
        empty_row: u64,
        empty_column: u64,
    ) -> (Self, Self) {
        let live = !(empty_row | empty_column);
        let drawn = if game == Game::SekiI { empty_row & empty_column } else { 0 };
        let finished =
            Self::load(&Word([empty_row & !drawn, empty_column & !drawn, empty_column, empty_row]));
        let mut facts = self.decide().only(live).or(finished);
        loop {
            let mut moves = self;
            for transfer in within {
                moves = moves.or(facts.carried(transfer));
            }
            let better = moves.decide().only(live).or(finished);
            if better.is_same(facts) {
                return (moves, facts);
            }
            facts = better;
        }
    }
}

/// The portable path.
impl Planes for Word {
    #[inline(always)]
    fn load(word: &Word) -> Self {
        *word
    }

    #[inline(always)]
    fn store(self) -> Word {
        self
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a | e, b | f, c | g, d | h])
    }

    #[inline(always)]
    fn only(self, lanes: u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([a & lanes, b & lanes, c & lanes, d & lanes])
    }

    #[inline(always)]
    fn rotate(self, by: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.rotate_left(by), b.rotate_left(by), c.rotate_left(by), d.rotate_left(by)])
    }

    #[inline(always)]
    fn is_same(self, other: Self) -> bool {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        (a ^ e) | (b ^ f) | (c ^ g) | (d ^ h) == 0
    }

    #[inline(always)]
    fn decide(self) -> Self {
        let [row_wins, column_wins, column_safe, row_safe] = self.0;
        Self([row_wins & !column_safe, column_wins & !row_safe, !row_wins, !column_wins])
    }
}

/// Adds to each word a move that leads to the same lanes of the matching word of `source`.
#[inline(always)]
pub(crate) fn include<P: Planes>(words: &mut [Word], source: &[Word]) {
    let source = &source[..words.len()];
    for index in 0..words.len() {
        words[index] = P::load(&words[index]).or(P::load(&source[index])).store();
    }
}

/// A loop over words, written once for every kind of register.
pub(crate) trait Kernel {
    /// Must be `#[inline(always)]`, to be compiled with its caller's instruction set.
    fn run_with<P: Planes>(self);
}

/// Carries some lanes from one word to another.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    /// The lanes that it fills.
    lanes: u64,
    pub(crate) from: u16,
    pub(crate) to: u16,
    rotation: u32,
}

/// The fewest transfers for pairs of lanes `(from, to)`, which come in the order of `to`.
pub(crate) fn transfers(pairs: impl Iterator<Item = (usize, usize)>) -> Vec<Transfer> {
    let mut all: Vec<Transfer> = Vec::new();
    for (from, to) in pairs {
        let (lanes, rotation) = (1 << (to % LANES), (to.wrapping_sub(from) % LANES) as u32);
        let (from, to) = ((from / LANES) as u16, (to / LANES) as u16);
        let mut same_word = all.iter_mut().rev().take_while(|known| known.to == to);
        match same_word.find(|known| (known.from, known.rotation) == (from, rotation)) {
            Some(known) => known.lanes |= lanes,
            None => all.push(Transfer { lanes, from, to, rotation }),
        }
    }
    all.shrink_to_fit();
    all
}
