//! Which chain lies where, on a coarse grid, found by simulated annealing.
//!
//! In a finished sketch each chain is connected, chains of one colour do not touch, and the two
//! chains of each entry share a border long enough for its liberties.

use fastrand::Rng;

use crate::Matrix;

/// The most cells along a side. A row of the grid takes one bit more, so that shifts do not wrap.
pub(super) const MAX_CELLS: usize = 10;
const STRIDE: usize = MAX_CELLS + 1;

/// What each fault costs. A change that raises the cost by `c` is accepted with a chance of about
/// 2^-(c × cold / 16), where `cold` is the inverse temperature and rises through `COLD`.
const EXTRA_PIECE: i32 = 4;
const NO_BORDER: i32 = 3;
const SHORT_BORDER: i32 = 1;
const CLASH: i32 = 2;
const TOO_SMALL: i32 = 3;
const COLD: std::ops::Range<i32> = 16..48;

/// The changes tried at each temperature, for each cell and chain.
const PATIENCE: usize = 4;

/// A random index, the same on a 32-bit machine as on any other.
pub(super) fn random_index(rng: &mut Rng, end: usize) -> usize {
    rng.u64(..end as u64) as usize
}

/// Whether a place in a grid of these `lengths` lies along one of its `walled` sides.
pub(super) fn is_by_wall(at: [usize; 2], lengths: [usize; 2], walled: [[bool; 2]; 2]) -> bool {
    (0..2).any(|axis| {
        walled[axis][0] && at[axis] == 0 || walled[axis][1] && at[axis] + 1 == lengths[axis]
    })
}

/// What a sketch must achieve. The chains are the rows of the matrix, then its columns.
pub(super) struct Brief<'a> {
    pub matrix: &'a Matrix,
    /// Cells across and up.
    pub cells: [usize; 2],
    /// For each direction, whether the first and the last cells lie along the black wall.
    pub walled: [[bool; 2]; 2],
    /// The fewest points along the side of a cell.
    pub scale: usize,
    /// The fewest cells for each chain.
    pub least_cells: Vec<usize>,
}

pub(super) struct Sketch<'a> {
    brief: &'a Brief<'a>,
    owners: [usize; MAX_CELLS * STRIDE],
    /// Each chain's cells, a bit each.
    regions: Vec<u128>,
    /// For each two chains, the sides of cells that they share, and that they need to.
    borders: Vec<Vec<i32>>,
    needs: Vec<Vec<i32>>,
}

impl<'a> Sketch<'a> {
    /// One run of annealing from a random start.
    pub fn attempt(brief: &'a Brief, rng: &mut Rng) -> Option<Self> {
        let mut sketch = Self::new(brief);
        let chains = sketch.regions.len();
        let mut faults = sketch.faults_of(&(0..chains).collect::<Vec<_>>());
        for cold in COLD {
            for _ in 0..PATIENCE * brief.cells[0] * brief.cells[1] * chains {
                faults += sketch.try_a_change(cold, rng);
                if faults == 0 {
                    return Some(sketch);
                }
            }
        }
        None
    }

    pub fn owner(&self, x: usize, y: usize) -> usize {
        self.owners[y * STRIDE + x]
    }

    /// The starting sketch, in which the first chain has all the cells.
    fn new(brief: &'a Brief) -> Self {
        let (rows, columns) = brief.matrix.size();
        let mut regions = vec![0; rows + columns];
        regions[0] =
            (0..brief.cells[1]).fold(0, |all, _| all << STRIDE | ((1 << brief.cells[0]) - 1));
        let borders = vec![vec![0; regions.len()]; regions.len()];
        let mut needs = borders.clone();
        for cell in brief.matrix.cells() {
            // Liberties go on both sides of a border, but not next to each other or at its ends.
            let points = brief.matrix[cell] as usize * 4 / 3 + 1;
            let sides = points.div_ceil(brief.scale) as i32;
            needs[cell.row][rows + cell.column] = sides;
            needs[rows + cell.column][cell.row] = sides;
        }
        Self { brief, owners: [0; _], regions, borders, needs }
    }

    /// Gives a cell to another chain, mostly a neighbour; returns the change in the faults.
    fn try_a_change(&mut self, cold: i32, rng: &mut Rng) -> i32 {
        let Brief { cells, walled, .. } = *self.brief;
        let at = [random_index(rng, cells[0]), random_index(rng, cells[1])];
        let old = self.owner(at[0], at[1]);
        let neighbour = self.neighbours(at).nth(random_index(rng, 5));
        let new = neighbour.unwrap_or_else(|| random_index(rng, self.regions.len()));
        if new == old || is_by_wall(at, cells, walled) && !self.is_white(new) {
            return 0;
        }
        let before = self.faults_of(&[old, new]);
        self.give(at, new);
        let change = self.faults_of(&[old, new]) - before;
        if change * cold / 16 > rng.u32(..).leading_zeros() as i32 {
            self.give(at, old);
            return 0;
        }
        change
    }

    fn neighbours(&self, [x, y]: [usize; 2]) -> impl Iterator<Item = usize> + use<> {
        let [across, up] = self.brief.cells;
        let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        around.map(|(x, y)| (x < across && y < up).then(|| self.owner(x, y))).into_iter().flatten()
    }

    fn give(&mut self, at: [usize; 2], new: usize) {
        let index = at[1] * STRIDE + at[0];
        let old = std::mem::replace(&mut self.owners[index], new);
        for (chain, change) in [(old, -1), (new, 1)] {
            self.regions[chain] ^= 1 << index;
            for other in self.neighbours(at).filter(|&other| other != chain) {
                self.borders[chain][other] += change;
                self.borders[other][chain] += change;
            }
        }
    }

    fn is_white(&self, chain: usize) -> bool {
        chain < self.brief.matrix.size().0
    }

    /// The cost of all the faults in which one of these chains has a part.
    fn faults_of(&self, chains: &[usize]) -> i32 {
        let (mut cost, whites) = (0, self.brief.matrix.size().0);
        for (index, &chain) in chains.iter().enumerate() {
            let region = self.regions[chain];
            cost += EXTRA_PIECE * (pieces(region) - 1).abs();
            cost += TOO_SMALL
                * (self.brief.least_cells[chain] as i32 - region.count_ones() as i32).max(0);
            for other in (0..self.regions.len()).filter(|other| !chains[..index].contains(other)) {
                let (border, need) = (self.borders[chain][other], self.needs[chain][other]);
                cost += if (chain < whites) == (other < whites) {
                    CLASH * border
                } else {
                    SHORT_BORDER * (need - border).max(0)
                        + NO_BORDER * i32::from(border == 0 && need > 0)
                };
            }
        }
        cost
    }
}

fn pieces(mut region: u128) -> i32 {
    let mut count = 0;
    while region != 0 {
        let mut front = region & region.wrapping_neg();
        while front != 0 {
            region &= !front;
            front = (front << 1 | front >> 1 | front << STRIDE | front >> STRIDE) & region;
        }
        count += 1;
    }
    count
}
