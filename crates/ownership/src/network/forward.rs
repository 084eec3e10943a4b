//! One pass of the network, in integers, so that every processor gets the same bits.
//!
//! It is a residual network of 3x3 convolutions. A convolution sees only a point's neighbours, but
//! a chain lives or dies as one. So in the middle of each block, the stones of a chain pool the first
//! quarter of their channels.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, i16x8, i16x32, i32x8, i32x16};
use goseki_go::{Board, Colour, Point};

use super::convolution::{Convolver, LANES, Layout};
use super::weights::{HEADS, PLANES, SHIFT, Weights};

/// Activations are in fixed point, and this stands for 1.
pub const ONE: i16 = 256;
/// The input of a convolution is cut off here, so that its sums fit in 32 bits.
const CEILING: i16 = 6 * ONE;

/// The input tells this many counts of liberties apart.
const LIBERTIES: usize = 6;

/// Ownership before `tanh` with the first colour to move and with the second, and then each one's
/// policy.
pub(super) type Outputs = [i32; HEADS];

/// The board as cells.
struct Grid {
    layout: Layout,
    /// The cell of each point, by rows.
    points: Vec<usize>,
    /// The cells of each chain of several stones.
    chains: Vec<Vec<usize>>,
}

/// The outputs for each point, by rows. The network's Black is `first`.
pub fn run(weights: &Weights, board: &Board, first: Colour) -> Vec<Outputs> {
    run_at(Level::new(), weights, board, first)
}

pub fn run_at(level: Level, weights: &Weights, board: &Board, first: Colour) -> Vec<Outputs> {
    let (grid, planes) = input(board, first);
    dispatch!(level, simd => Pass { simd, grid: &grid, width: weights.width }.run(weights, &planes))
}

/// Plane 0 is the board itself. Each colour then has a plane for its stones, and one for each
/// count of their liberties.
fn input(board: &Board, first: Colour) -> (Grid, Vec<i16>) {
    let (columns, rows) = (usize::from(board.size().width()), usize::from(board.size().height()));
    let layout = Layout { columns, rows };
    let points: Vec<usize> = (0..rows)
        .flat_map(|row| (0..columns).map(move |column| layout.cell(column, row)))
        .collect();
    let cell = |it: Point| layout.cell(it.x().into(), it.y().into());
    let (mut planes, mut chains) = (vec![0; layout.cells() * PLANES], Vec::new());
    points.iter().for_each(|cell| planes[cell * PLANES] = ONE);
    for chain in board.chains() {
        let (stones, liberties) =
            (Vec::from_iter(chain.stones.iter().map(cell)), chain.liberties.len());
        for cell in &stones {
            let plane = cell * PLANES + if chain.colour == first { 1 } else { 2 + LIBERTIES };
            planes[plane] = ONE;
            if liberties <= LIBERTIES {
                planes[plane + liberties] = ONE;
            }
        }
        chains.extend((stones.len() > 1).then_some(stones));
    }
    (Grid { layout, points, chains }, planes)
}

/// A pass with one set of SIMD instructions. Every method must be inlined into `dispatch!`, or it is
/// not compiled for those instructions.
#[derive(Clone, Copy)]
struct Pass<'a, S> {
    simd: S,
    grid: &'a Grid,
    width: usize,
}

impl<S: Simd> Pass<'_, S> {
    #[inline(always)]
    fn run(self, weights: &Weights, planes: &[i16]) -> Vec<Outputs> {
        let mut convolver = Convolver::new(self.simd, self.grid.layout);
        let mut state = vec![0; self.grid.layout.cells() * self.width];
        let (mut active, mut output) = (state.clone(), state.clone());
        // In one loop, so that the convolution is compiled once.
        for (index, layer) in
            [&weights.stem].into_iter().chain(weights.blocks.as_flattened()).enumerate()
        {
            convolver.run(layer, if index == 0 { planes } else { &active }, &mut output);
            let is_mid_block = index % 2 == 1;
            if is_mid_block {
                self.activate(&output, &mut active);
                self.pool(&mut active);
            } else {
                self.add(&output, &mut state);
                self.activate(&state, &mut active);
            }
        }
        let mut outputs = vec![[0; HEADS]; self.grid.points.len()];
        for (outputs, cell) in outputs.iter_mut().zip(&self.grid.points) {
            let inputs = &active[cell * self.width..][..self.width];
            for (head, output) in outputs.iter_mut().enumerate() {
                let sum = self.dot(&weights.head.weights[head * self.width..], inputs);
                *output = (sum + i32::from(weights.head.biases[head]) * i32::from(ONE)) >> SHIFT;
            }
        }
        outputs
    }

    #[inline(always)]
    fn load(self, values: &[i16; LANES]) -> i16x32<S> {
        i16x32::load_array_ref(self.simd, values)
    }

    #[inline(always)]
    fn add(self, changes: &[i16], state: &mut [i16]) {
        for (state, change) in state.as_chunks_mut().0.iter_mut().zip(changes.as_chunks().0) {
            *state = self.load(state).saturating_add(self.load(change)).to_array();
        }
    }

    #[inline(always)]
    fn activate(self, values: &[i16], active: &mut [i16]) {
        let [floor, ceiling] = [i16x32::splat(self.simd, 0), i16x32::splat(self.simd, CEILING)];
        for (active, values) in active.as_chunks_mut().0.iter_mut().zip(values.as_chunks().0) {
            *active = self.load(values).max(floor).min(ceiling).to_array();
        }
    }

    #[inline(always)]
    fn dot(self, weights: &[i16], inputs: &[i16]) -> i32 {
        let mut sums = i32x16::splat(self.simd, 0);
        for (weights, inputs) in weights.as_chunks().0.iter().zip(inputs.as_chunks().0) {
            sums += self.simd.pairwise_dot_product_i16x32(self.load(weights), self.load(inputs));
        }
        sums.reduce_sum()
    }

    /// Each stone's first channels become their sum over its chain, divided by the root of its length.
    #[inline(always)]
    fn pool(self, active: &mut [i16]) {
        const AT_ONCE: usize = LANES / 4;
        let simd = self.simd;
        for chain in &self.grid.chains {
            let scale = ((1 << 20) / chain.len() as i32).isqrt();
            for start in (0..self.width / 4).step_by(AT_ONCE) {
                let mut sums = i32x8::splat(simd, 0);
                for cell in chain {
                    let values = &active[cell * self.width + start..][..AT_ONCE];
                    let (low, high) = simd.widen_i16x8(i16x8::from_slice(simd, values));
                    sums += low.combine(high);
                }
                let (low, high) = ((sums * scale) >> 10).min(i32::from(CEILING)).split();
                let pooled = simd.saturating_narrow_i32x4(low, high).to_array();
                for cell in chain {
                    active[cell * self.width + start..][..AT_ONCE].copy_from_slice(&pooled);
                }
            }
        }
    }
}
