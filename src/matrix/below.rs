//! The values of all the matrices that play can reach from one, 64 to a word.
//!
//! The entries are the digits of a matrix's number. A few of them choose its lane, and the rest
//! its word; so a move either stays in the word or leads to the same lane of an earlier one.

use arrayvec::ArrayVec;

use super::word::{Kernel, LANES, Planes, Transfer, Word, include, transfers};
use super::{Cell, Game, Matrix, Player};
use crate::Budget;

/// Filling this many words takes about as long as one node of the search.
const WORDS_PER_NODE: usize = 8;

/// Words are filled in blocks of at least this many.
const BLOCK_WORDS: usize = 32;

/// An entry of the largest matrix, as a digit.
#[derive(Clone, Copy)]
struct Digit {
    cell: Cell,
    base: usize,
    stride: usize,
}

impl Digit {
    fn in_number(self, number: usize) -> usize {
        number / self.stride % self.base
    }
}

/// What it takes for a row or a column to be empty.
#[derive(Clone, Copy)]
struct Emptiness {
    /// These word digits are all zero,
    digits: u64,
    /// and the lane is one of these.
    lanes: u64,
}

pub(super) struct Below {
    top: Matrix,
    lane_digits: Vec<Digit>,
    word_digits: Vec<Digit>,
    /// The number of words once it is filled.
    length: usize,
    words: Vec<Word>,
}

impl Below {
    /// Lays out the table without filling it, if it would fit in `memory` bytes.
    pub fn plan(top: &Matrix, memory: usize) -> Option<Self> {
        let base = |cell: Cell| top[cell] as usize + 1;
        let cells: Vec<Cell> = top.cells().take(u64::BITS as usize + 1).collect();
        cells.iter().try_fold(1u64, |count, &cell| count.checked_mul(base(cell) as u64))?;
        let in_lanes = fullest_word(cells.iter().map(|&cell| base(cell)));
        let (mut digits, mut strides) = ([Vec::new(), Vec::new()], [1usize; 2]);
        for (index, &cell) in cells.iter().enumerate() {
            let kind = (in_lanes >> index & 1) as usize;
            digits[kind].push(Digit { cell, base: base(cell), stride: strides[kind] });
            strides[kind] = strides[kind].checked_mul(base(cell))?;
        }
        let ([word_digits, lane_digits], length) = (digits, strides[0]);
        (length <= memory / size_of::<Word>()).then(|| Self {
            top: top.clone(),
            lane_digits,
            word_digits,
            length,
            words: Vec::new(),
        })
    }

    /// The nodes of a budget that it takes to fill the table.
    pub fn cost(&self) -> u64 {
        (self.length / WORDS_PER_NODE) as u64
    }

    pub fn covers(&self, matrix: &Matrix) -> bool {
        self.top.covers(matrix)
    }

    pub fn is_filled(&self) -> bool {
        self.words.len() == self.length
    }

    /// Whether `attacker` wins a matrix that the filled table covers, with `first` to move.
    pub fn wins(&self, matrix: &Matrix, attacker: Player, first: Player) -> bool {
        let number = |digits: &[Digit]| -> usize {
            digits.iter().map(|digit| matrix[digit.cell] as usize * digit.stride).sum()
        };
        self.words[number(&self.word_digits)].wins(number(&self.lane_digits), attacker, first)
    }

    /// Fills the table, or goes on filling it; gives nothing if the budget or the memory runs out.
    pub fn fill(&mut self, game: Game, budget: &mut Budget) -> Option<()> {
        self.words.try_reserve_exact(self.length - self.words.len()).ok()?;
        let lanes = self.lane_digits.iter().map(|digit| digit.base).product();
        let within = transfers((0..lanes).flat_map(|lane| {
            let positive = self.lane_digits.iter().filter(move |digit| digit.in_number(lane) > 0);
            positive.map(move |digit| (lane - digit.stride, lane))
        }));
        let (rows, columns) = self.top.size();
        let rows: Vec<_> = (0..rows).map(|row| self.emptiness(|cell| cell.row == row)).collect();
        let columns: Vec<_> =
            (0..columns).map(|at| self.emptiness(|cell| cell.column == at)).collect();
        let inner = self.word_digits.iter().take_while(|digit| digit.stride < BLOCK_WORDS).count();
        let (inner, outer) = self.word_digits.split_at(inner);
        let block: Vec<u64> = (0..inner.iter().map(|digit| digit.base).product())
            .map(|word| bits(inner.iter().map(|digit| digit.in_number(word) > 0)))
            .collect();
        let rules = Rules { game, within, lines: [rows, columns], inner, outer, block };
        while self.words.len() < self.length {
            AddBlock { rules: &rules, words: &mut self.words }.run();
            if !budget.spend(rules.block.len().div_ceil(WORDS_PER_NODE) as u64) {
                break;
            }
        }
        self.is_filled().then_some(())
    }

    fn emptiness(&self, in_line: impl Fn(Cell) -> bool) -> Emptiness {
        let is_empty = |lane| {
            self.lane_digits.iter().all(|digit| !in_line(digit.cell) || digit.in_number(lane) == 0)
        };
        Emptiness {
            digits: bits(self.word_digits.iter().map(|digit| in_line(digit.cell))),
            lanes: bits((0..LANES).map(is_empty)),
        }
    }
}

/// What filling needs to know. The inner word digits change within a block, the outer between blocks.
struct Rules<'a> {
    game: Game,
    within: Vec<Transfer>,
    /// The rows, and the columns.
    lines: [Vec<Emptiness>; 2],
    inner: &'a [Digit],
    outer: &'a [Digit],
    /// For each word of a block, the inner digits that are positive.
    block: Vec<u64>,
}

struct AddBlock<'a> {
    rules: &'a Rules<'a>,
    words: &'a mut Vec<Word>,
}

impl Kernel for AddBlock<'_> {
    #[inline(always)]
    fn run_with<P: Planes>(self) {
        let (Rules { game, within, lines, inner, outer, block }, start) =
            (self.rules, self.words.len());
        self.words.resize(start + block.len(), Word::default());
        let (earlier, words) = self.words.split_at_mut(start);
        let mut outer_positive = 0;
        for (place, digit) in outer.iter().enumerate() {
            if digit.in_number(start) > 0 {
                outer_positive |= 1 << (inner.len() + place);
                include::<P>(words, &earlier[start - digit.stride..]);
            }
        }
        let at_risk = |lines: &[Emptiness]| -> ArrayVec<Emptiness, { Matrix::MAX_SIDE }> {
            lines.iter().filter(|line| line.digits & outer_positive == 0).copied().collect()
        };
        let (rows, columns) = (at_risk(&lines[0]), at_risk(&lines[1]));
        for (index, &positive) in block.iter().enumerate() {
            let (mut moves, mut left) = (P::load(&words[index]), positive);
            while left != 0 {
                moves =
                    moves.or(P::load(&words[index - inner[left.trailing_zeros() as usize].stride]));
                left &= left - 1;
            }
            let (empty_row, empty_column) =
                (empty_lanes(&rows, positive), empty_lanes(&columns, positive));
            words[index] = moves.settle(within, *game, empty_row, empty_column).1.store();
        }
    }
}

/// The lanes in which one of these lines is empty, given which word digits are positive.
#[inline(always)]
fn empty_lanes(lines: &[Emptiness], positive: u64) -> u64 {
    let mut lanes = 0;
    for line in lines {
        lanes |= if line.digits & positive == 0 { line.lanes } else { 0 };
    }
    lanes
}

fn bits(flags: impl DoubleEndedIterator<Item = bool>) -> u64 {
    flags.rev().fold(0, |set, flag| set << 1 | u64::from(flag))
}

/// The set of bases whose product comes nearest to the lanes of a word without passing it.
fn fullest_word(bases: impl Iterator<Item = usize>) -> u64 {
    let mut with_product = [None; LANES + 1];
    with_product[1] = Some(0u64);
    for (index, base) in bases.enumerate() {
        for product in (1..=LANES / base).rev() {
            let longer = with_product[product].map(|set| set | 1 << index);
            with_product[product * base] = with_product[product * base].or(longer);
        }
    }
    with_product.into_iter().flatten().next_back().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::super::plain::random_matrix;
    use super::super::search::Search;
    use super::*;

    #[test]
    fn the_table_and_the_search_agree_even_when_filling_is_interrupted() {
        let mut rng = fastrand::Rng::with_seed(2);
        for game in [Game::Seki, Game::SekiI].repeat(150) {
            let top = random_matrix(&mut rng, 1..=5, 1..=5, 300_000);
            let (mut table, mut search) =
                (Below::plan(&top, 1 << 24).unwrap(), Search::new(game, 1 << 24));
            while table.fill(game, &mut Budget::nodes(1)).is_none() {}
            let smaller = top.cells().filter_map(|cell| top.after(cell, Player::Row, game).ok());
            for matrix in smaller.chain([top.clone()]) {
                for (attacker, first) in
                    Player::BOTH.into_iter().flat_map(|a| Player::BOTH.map(|b| (a, b)))
                {
                    let searched =
                        search.wins(&matrix, attacker, first, &mut Budget::nodes(u64::MAX));
                    assert_eq!(
                        Some(table.wins(&matrix, attacker, first)),
                        searched,
                        "{matrix} {game:?}"
                    );
                }
            }
        }
    }
}
