//! A prefix is a matrix without its last row. The table holds one for each class of prefixes under
//! permutations, and finds it by a key.

use arrayvec::ArrayVec;

use super::line::{Line, MAX_SIDE, line_sum};
use crate::position::scramble;

/// The rows of a prefix. No column's sum exceeds a byte.
pub(super) type Prefix = ArrayVec<Line, MAX_SIDE>;

/// The numbers of the rows in sorted order, packed.
pub(super) type Key = u128;

/// Column `c` of the stored prefix is column `order[c]` of the one that was looked up.
pub(super) type Order = [u8; MAX_SIDE];

pub(super) const UNCHANGED: Order = [0, 1, 2, 3, 4, 5, 6, 7];

pub(super) fn column_sums(rows: &[Line]) -> Line {
    rows.iter().map(|&row| u64::from_le_bytes(row)).sum::<u64>().to_le_bytes()
}

/// The prefixes of one size and height. A row's number has its entries as digits, lowest first.
pub(super) struct Prefixes {
    rows: usize,
    pub width: usize,
    height: u8,
    max_sum: u32,
    pub strides: [u32; MAX_SIDE],
    bits: u32,
    /// Every row, by its number.
    pub lines: Vec<Line>,
}

impl Prefixes {
    const MAX_LINES: u32 = 1 << 20;

    /// Gives nothing if a row's number, a key or a column's sum would not fit.
    pub fn new(rows: usize, width: usize, height: u8, max_sum: u32) -> Option<Self> {
        let base = u32::from(height) + 1;
        let count = base.checked_pow(width as u32).filter(|&count| count <= Self::MAX_LINES)?;
        let bits = count.next_power_of_two().ilog2();
        if bits * rows as u32 > Key::BITS || rows * usize::from(height) > u8::MAX.into() {
            return None;
        }
        let strides = std::array::from_fn(|at| base.pow(at.min(width) as u32));
        let lines = (0..count).map(|number| strides.map(|stride| (number / stride % base) as u8));
        Some(Self { rows, width, height, max_sum, strides, bits, lines: lines.collect() })
    }

    pub fn prefix(&self, key: Key) -> Prefix {
        let number = |row| (key >> (row as u32 * self.bits)) as usize & ((1 << self.bits) - 1);
        (0..self.rows).map(|row| self.lines[number(row)]).collect()
    }

    /// The keys of prefixes with one more liberty. Each larger prefix comes from some smaller one
    /// by the largest entry of its largest row, so other entries are not tried.
    pub fn larger(&self, key: Key, keys: &mut Vec<Key>) {
        let mut prefix = self.prefix(key);
        let columns = column_sums(&prefix);
        let largest = prefix.iter().map(line_sum).max().unwrap_or(0);
        for row in 0..self.rows {
            let (line, sum) = (prefix[row], line_sum(&prefix[row]));
            if sum + 1 < largest || sum >= self.max_sum || prefix[..row].contains(&line) {
                continue;
            }
            let weight = |at: usize| u32::from(line[at]) << 16 | u32::from(columns[at]);
            let heaviest = (0..self.width).map(weight).max().unwrap_or(0);
            for column in 0..self.width {
                let has_room =
                    line[column] < self.height && u32::from(columns[column]) < self.max_sum;
                if has_room && weight(column) + (1 << 16 | 1) >= heaviest {
                    prefix[row][column] += 1;
                    keys.push(self.key(&prefix).0);
                    prefix[row] = line;
                }
            }
        }
    }

    /// The key that all permutations of a prefix share.
    ///
    /// Columns go by their sums first. One move seldom changes that order, so most lookups leave
    /// the columns where they are, which spares the table a shuffle.
    pub fn key(&self, rows: &[Line]) -> (Key, Order) {
        let sums = column_sums(rows);
        if sums[..self.width].is_sorted_by(|left, right| left < right) {
            return (self.key_in_order(rows, &UNCHANGED), UNCHANGED);
        }
        let mut ranks = self.column_ranks(rows, &sums);
        ranks[..self.width].sort_unstable();
        let order = ranks.map(|rank| rank as u8);
        if ranks[..self.width].is_sorted_by(|left, right| left >> 8 < right >> 8) {
            return (self.key_in_order(rows, &order), order);
        }
        self.least_key(rows, &ranks.map(|rank| rank >> 8), order, 0)
    }

    /// For each column: its sum, a hash of its place in the prefix that no permutation changes,
    /// and its index in the low byte.
    fn column_ranks(&self, rows: &[Line], sums: &Line) -> [u64; MAX_SIDE] {
        let weights = sums.map(|sum| WEIGHTS[usize::from(sum)]);
        let mut hashes = [0u32; MAX_SIDE];
        for row in rows {
            let terms = row.map(|entry| WEIGHTS[usize::from(entry)]);
            let products =
                terms.iter().zip(weights).map(|(term, weight)| (term >> 3).wrapping_mul(weight));
            let hash = products.fold(0, u32::wrapping_add);
            for (column, term) in hashes.iter_mut().zip(terms) {
                *column = column.wrapping_add(term.wrapping_mul(hash ^ hash >> 15));
            }
        }
        std::array::from_fn(|at| u64::from(sums[at]) << 40 | u64::from(hashes[at]) << 8 | at as u64)
    }

    /// Tries each order of the columns from `place` on that moves only columns of equal rank.
    fn least_key(&self, rows: &[Line], ranks: &[u64], order: Order, place: usize) -> (Key, Order) {
        if place + 1 >= self.width {
            return (self.key_in_order(rows, &order), order);
        }
        let alike =
            |a: u8, b: u8| rows.iter().all(|row| row[usize::from(a)] == row[usize::from(b)]);
        let mut least = self.least_key(rows, ranks, order, place + 1);
        for other in (place + 1..self.width).take_while(|&other| ranks[other] == ranks[place]) {
            if !order[place..other].iter().any(|&tried| alike(tried, order[other])) {
                let mut swapped = order;
                swapped.swap(place, other);
                least = least.min(self.least_key(rows, ranks, swapped, place + 1));
            }
        }
        least
    }

    fn key_in_order(&self, rows: &[Line], order: &Order) -> Key {
        let strides = self.strides_in_order(order);
        let mut numbers = [0; MAX_SIDE];
        for (count, row) in rows.iter().enumerate() {
            // An insertion sort without branches, since the order is hard to predict.
            let mut number = number(row, &strides);
            for sorted in &mut numbers[..count] {
                (*sorted, number) = (number.min(*sorted), number.max(*sorted));
            }
            numbers[count] = number;
        }
        numbers[..rows.len()].iter().fold(0, |key, &number| key << self.bits | Key::from(number))
    }

    /// What each column is worth in a row's number, once the columns are put in this order.
    pub fn strides_in_order(&self, order: &Order) -> [u32; MAX_SIDE] {
        let mut strides = [0; MAX_SIDE];
        for (&column, &stride) in order.iter().zip(&self.strides) {
            strides[usize::from(column) % MAX_SIDE] = stride;
        }
        strides
    }
}

pub(super) fn number(row: &Line, strides: &[u32; MAX_SIDE]) -> u32 {
    row.iter().zip(strides).map(|(&entry, stride)| u32::from(entry) * stride).sum()
}

static WEIGHTS: [u32; 256] = {
    let (mut weights, mut value) = ([0; 256], 0);
    while value < weights.len() {
        weights[value] = scramble(value as u64) as u32;
        value += 1;
    }
    weights
};
