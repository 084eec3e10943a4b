//! One pass of the network, in integers, so that every processor gets the same bits.
//!
//! It is a residual network of 3x3 convolutions. A convolution sees only a point's neighbours, but
//! a chain lives or dies as one. So in the middle of each block, the stones of a chain pool the first
//! quarter of their channels.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, i16x32, i32x16};
use goseki_go::{Board, Colour, Point};

use super::weights::{HEADS, Layer, PLANES, SHIFT, Weights};

/// Activations are in fixed point, and this stands for 1.
pub const ONE: i16 = 256;
/// The input of a convolution is cut off here, so that its sums fit in 32 bits.
const CEILING: i16 = 6 * ONE;
/// The outputs of a convolution that are summed at once.
const LANES: usize = 32;
/// The input tells this many counts of liberties apart.
const LIBERTIES: usize = 6;

/// Ownership before `tanh` with the first colour to move and with the second, and then each one's
/// policy.
pub(super) type Outputs = [i32; HEADS];

/// The board with a margin of cells that stay zero, so that a convolution needs no test for the edge.
struct Grid {
    stride: usize,
    /// With the margin.
    cells: usize,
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
    let (stride, cells) = (columns + 1, (columns + 1) * (rows + 2) + 1);
    let points: Vec<usize> =
        (1..=rows).flat_map(|row| (1..=columns).map(move |column| row * stride + column)).collect();
    let cell = |it: Point| points[usize::from(it.y()) * columns + usize::from(it.x())];
    let (mut planes, mut chains) = (vec![0; cells * PLANES], Vec::new());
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
    (Grid { stride, cells, points, chains }, planes)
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
        let mut state = vec![0; self.grid.cells * self.width];
        let (mut active, mut hidden, mut change) = (state.clone(), state.clone(), state.clone());
        self.convolve(&weights.stem, planes, &mut state);
        for [first, second] in &weights.blocks {
            activate(&state, &mut active);
            self.convolve(first, &active, &mut hidden);
            activate(&hidden, &mut active);
            self.pool(&mut active);
            self.convolve(second, &active, &mut change);
            for (state, change) in state.iter_mut().zip(&change) {
                *state = state.saturating_add(*change);
            }
        }
        activate(&state, &mut active);
        let mut outputs = vec![[0; HEADS]; self.grid.points.len()];
        for (outputs, cell) in outputs.iter_mut().zip(&self.grid.points) {
            let inputs = &active[cell * self.width..][..self.width];
            for (head, output) in outputs.iter_mut().enumerate() {
                let mut sum = i32::from(weights.head.biases[head]) * i32::from(ONE);
                for (&weight, &input) in
                    weights.head.weights[head * self.width..].iter().zip(inputs)
                {
                    sum += i32::from(weight) * i32::from(input);
                }
                *output = sum >> SHIFT;
            }
        }
        outputs
    }

    /// Each stone's first channels become their sum over its chain, divided by the root of its length.
    #[inline(always)]
    fn pool(self, active: &mut [i16]) {
        const AT_ONCE: usize = LANES / 4;
        for chain in &self.grid.chains {
            let scale = ((1 << 20) / chain.len() as i32).isqrt();
            for start in (0..self.width / 4).step_by(AT_ONCE) {
                let mut sums = [0; AT_ONCE];
                for cell in chain {
                    for (sum, &value) in
                        sums.iter_mut().zip(&active[cell * self.width + start..][..AT_ONCE])
                    {
                        *sum += i32::from(value);
                    }
                }
                let pooled = sums.map(|sum| ((sum * scale) >> 10).min(CEILING.into()) as i16);
                for cell in chain {
                    active[cell * self.width + start..][..AT_ONCE].copy_from_slice(&pooled);
                }
            }
        }
    }

    #[inline(always)]
    fn convolve(self, layer: &Layer, input: &[i16], output: &mut [i16]) {
        // Take as many points at once as can keep their sums in registers.
        match size_of::<S::i16s>() / size_of::<i16>() {
            32.. => self.convolve_by::<6>(layer, input, output),
            16.. => self.convolve_by::<2>(layer, input, output),
            _ => self.convolve_by::<1>(layer, input, output),
        }
    }

    #[inline(always)]
    fn convolve_by<const COUNT: usize>(self, layer: &Layer, input: &[i16], output: &mut [i16]) {
        let (simd, channels) = (self.simd, input.len() / self.grid.cells);
        // The three cells of one row of the window are next to each other in memory.
        let pairs = 3 * channels / 2;
        let blocks = layer.weights.as_chunks::<LANES>().0.as_chunks::<2>().0.chunks(3 * pairs);
        for (block, (weights, biases)) in
            blocks.zip(layer.biases.as_chunks::<LANES>().0).enumerate()
        {
            // Half a unit more makes the last shift round.
            let bias = |at: usize| i32::from(biases[at]) * i32::from(ONE) + (1 << (SHIFT - 1));
            let low = i32x16::load_array_ref(simd, &std::array::from_fn(bias));
            let high =
                i32x16::load_array_ref(simd, &std::array::from_fn(|at| bias(at + LANES / 2)));
            for cells in self.grid.points.chunks(COUNT) {
                // A short last chunk works on its last point several times.
                let cells: [usize; COUNT] =
                    std::array::from_fn(|at| cells[at.min(cells.len() - 1)]);
                let mut sums = [[low, high]; COUNT];
                for row in 0..3 {
                    let start = |cell: usize| {
                        (cell + row * self.grid.stride - self.grid.stride - 1) * channels
                    };
                    let windows =
                        cells.map(|cell| &input[start(cell)..].as_chunks::<2>().0[..pairs]);
                    let weights = &weights[row * pairs..][..pairs];
                    for at in 0..pairs {
                        let low = i16x32::load_array_ref(simd, &weights[at][0]);
                        let high = i16x32::load_array_ref(simd, &weights[at][1]);
                        for (sums, window) in sums.iter_mut().zip(windows) {
                            let pair =
                                i32::from(window[at][0] as u16) | i32::from(window[at][1]) << 16;
                            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
                            sums[0] += simd.pairwise_dot_product_i16x32(pair, low);
                            sums[1] += simd.pairwise_dot_product_i16x32(pair, high);
                        }
                    }
                }
                for ([low, high], cell) in sums.into_iter().zip(cells) {
                    let narrow = simd.saturating_narrow_i32x16(low >> SHIFT, high >> SHIFT);
                    output[cell * self.width + block * LANES..][..LANES]
                        .copy_from_slice(&narrow.to_array());
                }
            }
        }
    }
}

#[inline(always)]
fn activate(values: &[i16], active: &mut [i16]) {
    for (active, value) in active.iter_mut().zip(values) {
        *active = (*value).clamp(0, CEILING);
    }
}
