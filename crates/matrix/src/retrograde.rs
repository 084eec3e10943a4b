//! Retrograde analysis: a table of who wins each matrix that play can reach from a top one, filled
//! from the smallest matrices upwards, 64 to a word.
//!
//! The entries are the digits of a matrix's number. A few of them choose its lane, and the rest
//! its word; so a move either stays in the word or leads to the same lane of an earlier one. To
//! use more of the lanes, one entry is split into a lane digit and the lowest word digit.

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};
use goseki_dfpn::Budget;

use super::bitsliced::{LANES, Planes, Transfer, Word, include, transfers};
use super::{Cell, Game, Matrix, Player};

/// Filling this many words takes about as long as one node of the search.
const WORDS_PER_NODE: usize = 8;

/// Words are filled in blocks of at least this many.
const BLOCK_WORDS: usize = 32;

/// An entry as a digit, or a part of the split entry.
#[derive(Clone, Copy)]
struct Digit {
    cell: Cell,
    /// The liberties that one step of the digit stands for.
    unit: usize,
    base: usize,
    stride: usize,
}

impl Digit {
    fn in_number(self, number: usize) -> usize {
        number / self.stride % self.base
    }
}

/// Digits, lowest first.
struct Numbering {
    digits: Vec<Digit>,
    count: usize,
}

impl Numbering {
    /// From each digit's cell, unit and base.
    fn new(parts: impl Iterator<Item = (Cell, usize, usize)>) -> Option<Self> {
        let (mut digits, mut count) = (Vec::new(), 1usize);
        for (cell, unit, base) in parts {
            digits.push(Digit { cell, unit, base, stride: count });
            count = count.checked_mul(base)?;
        }
        Some(Self { digits, count })
    }

    fn number(&self, matrix: &Matrix) -> usize {
        self.digits.iter().map(|it| matrix[it.cell] as usize / it.unit % it.base * it.stride).sum()
    }
}

pub struct Retrograde {
    top: Matrix,
    lanes: Numbering,
    order: Numbering,
    /// The word digits that change within a block, and the words of a block.
    inner: usize,
    block: usize,
    /// The length of the ring buffer of words: all of them, or if memory is short, as many as one
    /// move can reach back.
    kept: usize,
    filled: usize,
    words: Vec<Word>,
}

impl Retrograde {
    /// Lays out the table without filling it, if it would fit in `memory` bytes.
    pub fn plan(top: &Matrix, memory: usize) -> Option<Self> {
        let mut cells: Vec<_> = top.cells().map(|cell| (cell, 1, top[cell] as usize + 1)).collect();
        // This also keeps the digits fewer than the bits of a set.
        cells.iter().try_fold(1u64, |count, part| count.checked_mul(part.2 as u64))?;
        // The higher the last digit's base, the fewer words a move spans.
        cells.sort_by_key(|part| part.2);
        let (in_lanes, split, low) =
            fullest_words(&cells.iter().map(|part| part.2).collect::<Vec<_>>())?;
        let whole = |set: u64| {
            let members = cells.iter().enumerate().filter(move |(at, _)| set >> at & 1 == 1);
            members.map(|(_, &part)| part)
        };
        let (cell, _, base) = cells[split];
        let lanes = Numbering::new([(cell, 1, low)].into_iter().chain(whole(in_lanes)))?;
        let high = (cell, low, base.div_ceil(low));
        let order = Numbering::new([high].into_iter().chain(whole(!(in_lanes | 1 << split))))?;
        let inner = order.digits.iter().take_while(|digit| digit.stride < BLOCK_WORDS).count();
        let block = order.digits.get(inner).map_or(order.count, |digit| digit.stride);
        let span = order.digits.last()?.stride.max(block) + block;
        let kept = [order.count, span].into_iter().find(|&it| it <= memory / size_of::<Word>())?;
        let (top, words) = (top.clone(), Vec::new());
        Some(Self { top, lanes, order, inner, block, kept, filled: 0, words })
    }

    /// The nodes of a budget that it takes to fill the rest of the table.
    pub fn cost(&self) -> u64 {
        ((self.order.count - self.filled) / WORDS_PER_NODE) as u64
    }

    /// Whether memory is short, so that later words overwrite earlier ones.
    pub fn is_ring(&self) -> bool {
        self.kept < self.order.count
    }

    /// Whether the filled table holds this matrix. It always holds the top one, and those a move away.
    pub fn covers(&self, matrix: &Matrix) -> bool {
        self.top.covers(matrix) && self.order.number(matrix) + self.kept >= self.order.count
    }

    pub fn is_filled(&self) -> bool {
        self.filled == self.order.count
    }

    /// Whether `attacker` wins a matrix that the filled table covers, with `first` to move.
    pub fn wins(&self, matrix: &Matrix, attacker: Player, first: Player) -> bool {
        let word = self.words[self.order.number(matrix) % self.kept];
        word.wins(self.lanes.number(matrix), attacker, first)
    }

    /// Fills the table, or goes on filling it; gives nothing if the budget or the memory runs out.
    pub fn fill(&mut self, game: Game, budget: &mut Budget) -> Option<()> {
        self.words.try_reserve_exact(self.kept - self.words.len()).ok()?;
        let (rules, level) = (self.rules(game), Level::new());
        while !self.is_filled() {
            dispatch!(level, simd => self.add_block(simd, &rules));
            if !budget.spend(self.block.div_ceil(WORDS_PER_NODE) as u64) {
                break;
            }
        }
        self.is_filled().then_some(())
    }

    fn rules(&self, game: Game) -> Rules {
        let (Numbering { digits, count }, (rows, columns)) = (&self.lanes, self.top.size());
        let within = (0..*count).flat_map(|lane| {
            let positive = digits.iter().filter(move |digit| digit.in_number(lane) > 0);
            positive.map(move |digit| (lane - digit.stride, lane))
        });
        let low = digits[0].base;
        let inner = &self.order.digits[..self.inner];
        Rules {
            game,
            within: transfers(within),
            borrow: transfers((0..*count).step_by(low).map(|lane| (lane + low - 1, lane)))[0],
            rows: (0..rows).map(|at| self.emptiness(|cell| cell.row == at)).collect(),
            columns: (0..columns).map(|at| self.emptiness(|cell| cell.column == at)).collect(),
            positive: (0..self.block)
                .map(|word| bits(inner.iter().map(|it| it.in_number(word) > 0)))
                .collect(),
        }
    }

    fn emptiness(&self, in_line: impl Fn(Cell) -> bool) -> Emptiness {
        let is_empty =
            |lane| self.lanes.digits.iter().all(|it| !in_line(it.cell) || it.in_number(lane) == 0);
        Emptiness {
            digits: bits(self.order.digits.iter().map(|digit| in_line(digit.cell))),
            lanes: bits((0..LANES).map(is_empty)),
        }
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

/// The game in terms of words and lanes.
struct Rules {
    game: Game,
    within: Vec<Transfer>,
    /// The move in the split entry when its lane digit is zero, which leads to the word before.
    borrow: Transfer,
    rows: Vec<Emptiness>,
    columns: Vec<Emptiness>,
    /// For each word of a block, the inner digits that are positive.
    positive: Vec<u64>,
}

impl Retrograde {
    #[inline(always)]
    fn add_block<S: Simd>(&mut self, simd: S, rules: &Rules) {
        let Self { order, inner, block, kept, filled, words, .. } = self;
        let place = |start: usize| start % *kept..start % *kept + *block;
        let here = place(*filled);
        match words.get_mut(here.clone()) {
            Some(used) => used.fill(Word::default()),
            None => words.resize(here.end, Word::default()),
        }
        let mut outer_positive = 0;
        for (at, digit) in order.digits.iter().enumerate().skip(*inner) {
            if digit.in_number(*filled) > 0 {
                outer_positive |= 1 << at;
                let blocks = words.get_disjoint_mut([here.clone(), place(*filled - digit.stride)]);
                let [target, source] = blocks.expect("the circle is longer than any move");
                include(simd, target, source);
            }
        }
        let at_risk = |lines: &[Emptiness]| -> ArrayVec<Emptiness, { Matrix::MAX_SIDE }> {
            lines.iter().filter(|line| line.digits & outer_positive == 0).copied().collect()
        };
        let (rows, columns) = (at_risk(&rules.rows), at_risk(&rules.columns));
        let (words, digits) = (&mut words[here], &order.digits[..]);
        for (index, &positive) in rules.positive.iter().enumerate() {
            let (mut moves, mut left) = (Planes::load(simd, &words[index]), positive & !1);
            while left != 0 {
                let stride = digits[left.trailing_zeros() as usize].stride;
                moves = moves.or(Planes::load(simd, &words[index - stride]));
                left &= left - 1;
            }
            if positive & 1 == 1 {
                moves = moves.or(Planes::load(simd, &words[index - 1]).carried(&rules.borrow));
            }
            let empty = [empty_lanes(&rows, positive), empty_lanes(&columns, positive)];
            words[index] = moves.settle(&rules.within, rules.game, empty).1.store();
        }
        *filled += *block;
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

/// The layout with the most matrices to a word: the set of entries that are lane digits, the entry
/// to split, and the base of its lane digit.
fn fullest_words(bases: &[usize]) -> Option<(u64, usize, usize)> {
    let mut with_product = [None; LANES + 1];
    with_product[1] = Some(0u64);
    for (index, &base) in bases.iter().enumerate() {
        for product in (1..=LANES / base).rev() {
            let longer = with_product[product].map(|set| set | 1 << index);
            with_product[product * base] = with_product[product * base].or(longer);
        }
    }
    let sets =
        with_product.iter().enumerate().filter_map(|(product, set)| Some((product, (*set)?)));
    let layouts = sets.flat_map(|(product, set)| {
        let others = bases.iter().enumerate().filter(move |(index, _)| set >> index & 1 == 0);
        others.map(move |(index, &base)| {
            let words = base.div_ceil(LANES / product);
            (product * base * 100 / words, (set, index, base.div_ceil(words)))
        })
    });
    layouts.max_by_key(|&(fullness, _)| fullness).map(|(_, layout)| layout)
}
