//! A matrix as the search sees it: changed in place, with its line sums, the lemmas and a key.

use super::{Matrix, Player};

/// A matrix seen from one player, whose lines are the rows here.
#[derive(Default)]
pub(super) struct Lines {
    /// The length of a line.
    width: usize,
    entries: Vec<i32>,
    sums: Vec<i32>,
}

impl Lines {
    fn load(&mut self, matrix: &Matrix, player: Player) {
        let (rows, columns) = matrix.size();
        self.entries.clear();
        self.sums.clear();
        if player == Player::Row {
            self.width = columns;
            self.entries.extend(matrix.rows().flatten().map(|&entry| entry as i32));
        } else {
            self.width = rows;
            for column in 0..columns {
                self.entries.extend(matrix.rows().map(|row| row[column] as i32));
            }
        }
        self.sums.extend(self.entries.chunks(self.width).map(|line| line.iter().sum::<i32>()));
    }

    pub fn count(&self) -> usize {
        self.sums.len()
    }

    pub fn sum(&self, line: usize) -> i32 {
        self.sums[line]
    }

    pub fn line(&self, line: usize) -> &[i32] {
        &self.entries[line * self.width..][..self.width]
    }

    fn add(&mut self, line: usize, place: usize, change: i32) {
        self.entries[line * self.width + place] += change;
        self.sums[line] += change;
    }

    /// For each entry of a line: the entry, and the rest of the line that crosses there.
    fn crossings<'a>(&'a self, line: usize, other: &'a Self) -> impl Iterator<Item = (i32, i32)> {
        self.line(line).iter().zip(&other.sums).map(|(&entry, &sum)| (entry, sum - entry))
    }

    /// By how much a line meets S1, the condition of Lemma 1; negative if it fails.
    pub fn s1_margin(&self, line: usize, other: &Self) -> i32 {
        self.crossings(line, other).map(|(_, rest)| rest).fold(i32::MAX, i32::min) - self.sums[line]
    }

    /// By how much a line meets S2, the condition of Lemma 2; negative if it fails.
    pub fn s2_margin(&self, line: usize, other: &Self) -> i32 {
        let rests = self.crossings(line, other).map(|(entry, rest)| rest - i32::from(entry == 0));
        rests.fold(i32::MAX, i32::min) - self.sums[line]
    }

    /// Lemma 3: a move in this line that empties it or makes it meet S2.
    pub fn move_to_s2(&self, line: usize, other: &Self) -> Option<usize> {
        let sum = self.sums[line];
        if self.s2_margin(line, other) < -1 {
            return None;
        }
        let keeps_s2 = |(entry, rest)| entry > 1 || entry == 1 && (rest >= sum || sum == 1);
        self.crossings(line, other).position(keeps_s2)
    }

    /// The lines in an order that does not depend on how the matrix was written, ties apart.
    fn sort_into(&self, other: &Self, order: &mut Vec<u32>) {
        order.clear();
        for line in 0..self.count() {
            let terms = self.crossings(line, other).map(|(entry, rest)| {
                (entry as u32).wrapping_mul((rest as u32).wrapping_mul(0x9e37_79b1) >> 8 | 1)
            });
            order.push(terms.fold(0, u32::wrapping_add) << 6 | line as u32);
        }
        order.sort_unstable();
        order.iter_mut().for_each(|rank| *rank &= 63);
    }
}

/// The same matrix from both sides: the player who tries to win, and the one who resists.
#[derive(Default)]
pub(super) struct Position {
    pub attacker: Lines,
    pub defender: Lines,
    orders: [Vec<u32>; 2],
}

impl Position {
    pub fn load(&mut self, matrix: &Matrix, attacker: Player) {
        self.attacker.load(matrix, attacker);
        self.defender.load(matrix, attacker.opponent());
    }

    /// Changes the entry where a line of the attacker meets one of the defender.
    pub fn add(&mut self, attacked: usize, defended: usize, change: i32) {
        self.attacker.add(attacked, defended, change);
        self.defender.add(defended, attacked, change);
    }

    /// The nodes that a visit counts for, so that a budget takes about as long at any size.
    pub fn cost(&self) -> u64 {
        1 + self.attacker.entries.len() as u64 / 40
    }

    /// The sum of the entries, each times a random 128-bit number for its place once the lines are
    /// sorted. Most permutations of a matrix share its key; two different games share the 120 bits
    /// that are stored with a chance below 2^-100.
    pub fn key(&mut self) -> u128 {
        let [rows, columns] = &mut self.orders;
        self.attacker.sort_into(&self.defender, rows);
        self.defender.sort_into(&self.attacker, columns);
        let mut key = 0u128;
        for (&row, weights) in rows.iter().zip(&WEIGHTS) {
            let line = self.attacker.line(row as usize);
            for (&column, weight) in columns.iter().zip(weights) {
                key = key.wrapping_add(weight.wrapping_mul(line[column as usize] as u32 as u128));
            }
        }
        key
    }
}

static WEIGHTS: [[u128; Matrix::MAX_SIDE]; Matrix::MAX_SIDE] = {
    let mut weights = [[0; Matrix::MAX_SIDE]; Matrix::MAX_SIDE];
    let mut place = 0;
    while place < Matrix::MAX_SIDE * Matrix::MAX_SIDE {
        let (high, low) = (scramble(2 * place as u64), scramble(2 * place as u64 + 1));
        weights[place / Matrix::MAX_SIDE][place % Matrix::MAX_SIDE] =
            (high as u128) << 64 | low as u128;
        place += 1;
    }
    weights
};

/// The output of the SplitMix64 generator at a step.
pub(super) const fn scramble(step: u64) -> u64 {
    let mut bits = step.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
