//! The rules of the game for 64 matrices at once, one in each bit (a lane) of a word.
//!
//! A matrix has four facts, chosen so that each is only ever combined by "or". Taken over all the
//! matrices one move away, they become four facts about moves:
//!
//! ```text
//! plane   of a matrix              of its moves
//!   0     R wins moving second     R has a winning move
//!   1     C wins moving second     C has a winning move
//!   2     R does not win first     C has a safe move
//!   3     C does not win first     R has a safe move
//! ```
//!
//! The four planes of 64 lanes fill one 256-bit register.
//! A loop over words must be inlined into `dispatch!`, which compiles it for each instruction set.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

#[cfg(feature = "census")]
use crate::Class;
use crate::{Game, Player};

pub const LANES: usize = u64::BITS as usize;

/// Four planes of 64 lanes.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Word(pub [u64; 4]);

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
    #[cfg(feature = "census")]
    pub(crate) fn sekis(self) -> u64 {
        !(self.0[0] | self.0[1])
    }

    /// The lanes in a class, from the facts about moves.
    #[inline(always)]
    #[cfg(feature = "census")]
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

/// A word in a register.
#[derive(Clone, Copy)]
pub struct Planes<S: Simd>(u64x4<S>);

impl<S: Simd> Planes<S> {
    #[inline(always)]
    pub fn load(simd: S, word: &Word) -> Self {
        Self(word.0.simd_into(simd))
    }

    #[inline(always)]
    pub fn store(self) -> Word {
        Word(self.0.into())
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The lanes that a transfer takes from this word, in their new places.
    #[inline(always)]
    pub fn carried(self, &Transfer { lanes, rotation, .. }: &Transfer) -> Self {
        let left = u64x4::splat(self.0.simd, rotation.into());
        let right = u64x4::splat(self.0.simd, (rotation.wrapping_neg() % u64::BITS).into());
        Self((self.0 << left | self.0 >> right) & lanes)
    }

    /// From the facts about moves to the facts about the matrix. To win moving second, a player
    /// must win moving first, since the opponent may pass, and the opponent must have no safe move.
    /// So `[a, b, c, d]` becomes `[a & !c, b & !d, !a, !b]`.
    #[inline(always)]
    fn decide(self) -> u64x4<S> {
        let (wins, safe) = self.0.split();
        let upper_half: u64x4<S> = [0, 0, u64::MAX, u64::MAX].simd_into(self.0.simd);
        (self.0 | upper_half) & !safe.combine(wins)
    }

    /// Completes a word. `self` has the facts about the moves that lead to other words, `within`
    /// has the moves between lanes of this word, and the game is over in the lanes that have an
    /// empty row or an empty column. Returns the facts about all its moves, and about its matrices.
    ///
    /// Lanes of one word depend on each other, but never in a circle. So iterating to a fixed point
    /// gives the answer, and it takes few rounds since the first guess is nearly right.
    #[inline(always)]
    pub fn settle(self, within: &[Transfer], game: Game, empty: [u64; 2]) -> (Self, Self) {
        let [row, column] = empty;
        let drawn = if game == Game::SekiI { row & column } else { 0 };
        let finished = Self::load(self.0.simd, &Word([row & !drawn, column & !drawn, column, row]));
        let mut facts = Self(self.decide() & !(row | column)).or(finished);
        loop {
            let mut moves = self;
            for transfer in within {
                moves = moves.or(facts.carried(transfer));
            }
            let better = Self(moves.decide() & !(row | column)).or(finished);
            if better.0.simd_eq(facts.0).all_true() {
                return (moves, facts);
            }
            facts = better;
        }
    }
}

/// Adds to each word a move that leads to the same lanes of the matching word of `source`.
#[inline(always)]
pub(crate) fn include<S: Simd>(simd: S, words: &mut [Word], source: &[Word]) {
    let source = &source[..words.len()];
    for index in 0..words.len() {
        words[index] =
            Planes::load(simd, &words[index]).or(Planes::load(simd, &source[index])).store();
    }
}

/// Carries some lanes from one word to another.
#[derive(Clone, Copy)]
pub struct Transfer {
    /// The lanes that it fills.
    pub lanes: u64,
    pub(crate) from: u16,
    pub(crate) to: u16,
    pub rotation: u32,
}

/// The fewest transfers for pairs of lanes `(from, to)`, which come in the order of `to`.
pub fn transfers(pairs: impl Iterator<Item = (usize, usize)>) -> Vec<Transfer> {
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
