//! A 3x3 convolution by Winograd's method, F(2x2, 3x3) in Lavin and Gray, "Fast Algorithms for
//! Convolutional Neural Networks".
//!
//! The board is cut into *tiles* of 2x2 points, each of which depends on a window of 4x4. Sums and
//! differences turn the window and the weights into 16 *terms* each. Those are multiplied term by term,
//! and more sums turn the 16 products into the tile's four outputs, which would otherwise take 36. All is
//! in integers, so the outputs are exactly those of the definition.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i16x16, i16x32, i32x16};

use super::forward::ONE;
use super::weights::{Layer, SHIFT};

/// The outputs that are summed at once.
pub(super) const LANES: usize = 32;
const TERMS: usize = 16;
/// The inputs that are taken at once.
const SLICE: usize = 16;
/// So many tiles use a term's weights while those are in the cache.
const BATCH: usize = 12;
/// The terms of the weights are doubled across and down to keep them whole, which adds so many bits.
const EXTRA_SHIFT: u32 = 2;

/// Where the points of a board are among the cells of a layer, by rows. The margin stays zero, so that a
/// window needs no test for the edge. A tile may hang over the edge: what its window then takes from the
/// next row goes only into outputs that are dropped.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub columns: usize,
    pub rows: usize,
}

impl Layout {
    pub fn cell(self, column: usize, row: usize) -> usize {
        (row + 1) * self.stride() + column + 1
    }

    pub fn cells(self) -> usize {
        (self.rows + 3) * self.stride() + 2
    }

    fn stride(self) -> usize {
        self.columns + 1
    }
}

/// The weights of a convolution with the 16 terms in place of the 9 rows and columns. None if one of
/// them is too large.
pub(super) fn terms_of(weights: &[i16], inputs: usize) -> Option<Vec<i16>> {
    const MIX: [[i32; 3]; 4] = [[2, 0, 0], [1, 1, 1], [1, -1, 1], [0, 0, 2]];
    let mut terms = Vec::new();
    for block in weights.chunks(9 * inputs * LANES) {
        for term in 0..TERMS {
            let mut sums = vec![0; inputs * LANES];
            for (place, weights) in block.chunks(inputs * LANES).enumerate() {
                let factor = MIX[term / 4][place / 3] * MIX[term % 4][place % 3];
                sums.iter_mut().zip(weights).for_each(|(sum, &it)| *sum += factor * i32::from(it));
            }
            sums.iter().all(|&it| i16::try_from(it).is_ok()).then_some(())?;
            terms.extend(sums.iter().map(|&it| it as i16));
        }
    }
    Some(terms)
}

/// Convolutions with one set of SIMD instructions. Every function must be inlined into `dispatch!`, or it
/// is not compiled for those instructions.
pub(super) struct Convolver<S: Simd> {
    simd: S,
    layout: Layout,
    /// The column and the row of each tile's first point.
    tiles: Vec<(usize, usize)>,
    /// For a batch, by slice of the channels, term and tile.
    windows: Vec<[[[i16; SLICE]; BATCH]; TERMS]>,
    /// For a batch, by tile and term.
    products: Vec<[[i32x16<S>; 2]; TERMS]>,
}

impl<S: Simd> Convolver<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: Layout) -> Self {
        let row = |row| (0..layout.columns).step_by(2).map(move |column| (column, row));
        let tiles = (0..layout.rows).step_by(2).flat_map(row).collect();
        let products = vec![[[i32x16::splat(simd, 0); 2]; TERMS]; BATCH];
        Self { simd, layout, tiles, windows: Vec::new(), products }
    }

    #[inline(always)]
    pub fn run(&mut self, layer: &Layer, input: &[i16], output: &mut [i16]) {
        let channels = input.len() / self.layout.cells();
        // Half a unit more makes the last shift round.
        let bias = |&it: &i16| i32::from(it) * i32::from(ONE) + (1 << (SHIFT - 1));
        let biases = Vec::from_iter(layer.biases.iter().map(bias));
        self.windows.resize(channels / SLICE, [[[0; SLICE]; BATCH]; TERMS]);
        for start in (0..self.tiles.len()).step_by(BATCH) {
            let count = BATCH.min(self.tiles.len() - start);
            for tile in 0..count {
                self.read_window(tile, self.tiles[start + tile], input, channels);
            }
            for (block, weights) in layer.terms.chunks(TERMS * channels * LANES).enumerate() {
                // Take as many tiles at once as can keep their sums in registers.
                match size_of::<S::i16s>() / size_of::<i16>() {
                    32.. => self.multiply::<6>(weights, channels, count),
                    16.. => self.multiply::<2>(weights, channels, count),
                    _ => self.multiply::<1>(weights, channels, count),
                }
                for tile in 0..count {
                    self.write_tile(tile, self.tiles[start + tile], (&biases, block), output);
                }
            }
        }
    }

    #[inline(always)]
    fn read_window(
        &mut self,
        tile: usize,
        (column, row): (usize, usize),
        input: &[i16],
        channels: usize,
    ) {
        let (stride, slices) = (self.layout.stride(), channels / SLICE);
        let (corner, input) =
            (self.layout.cell(column, row) - stride - 1, input.as_chunks::<SLICE>().0);
        for (slice, terms) in self.windows[..slices].iter_mut().enumerate() {
            let mut rows = [[i16x16::splat(self.simd, 0); 4]; 4];
            for (down, row) in rows.iter_mut().enumerate() {
                for (across, values) in row.iter_mut().enumerate() {
                    let cell = corner + down * stride + across;
                    *values = i16x16::load_array_ref(self.simd, &input[cell * slices + slice]);
                }
                *row = spread(*row);
            }
            for across in 0..4 {
                for (down, values) in spread(column_of(&rows, across)).into_iter().enumerate() {
                    terms[4 * down + across][tile] = values.to_array();
                }
            }
        }
    }

    /// With fewer than `AT_ONCE` tiles left, it works on stale ones too.
    #[inline(always)]
    fn multiply<const AT_ONCE: usize>(&mut self, weights: &[i16], channels: usize, count: usize) {
        let (simd, slices) = (self.simd, channels / SLICE);
        let weights = weights.as_chunks::<LANES>().0.as_chunks::<SLICE>().0;
        for (term, weights) in weights.chunks(slices).take(TERMS).enumerate() {
            for first in (0..count).step_by(AT_ONCE) {
                let mut sums = [[i32x16::splat(simd, 0); 2]; AT_ONCE];
                for (weights, windows) in weights.iter().zip(&self.windows) {
                    let windows = &windows[term][first..][..AT_ONCE];
                    for at in (0..SLICE).step_by(2) {
                        let low = i16x32::load_array_ref(simd, &weights[at]);
                        let high = i16x32::load_array_ref(simd, &weights[at + 1]);
                        for (sums, window) in sums.iter_mut().zip(windows) {
                            let pair =
                                i32::from(window[at] as u16) | i32::from(window[at + 1]) << 16;
                            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
                            sums[0] += simd.pairwise_dot_product_i16x32(pair, low);
                            sums[1] += simd.pairwise_dot_product_i16x32(pair, high);
                        }
                    }
                }
                for (products, sums) in self.products[first..][..AT_ONCE].iter_mut().zip(sums) {
                    products[term] = sums;
                }
            }
        }
    }

    #[inline(always)]
    fn write_tile(
        &self,
        tile: usize,
        (column, row): (usize, usize),
        (biases, block): (&[i32], usize),
        output: &mut [i16],
    ) {
        let (simd, zero) = (self.simd, i32x16::splat(self.simd, 0));
        // By row, column and half of the lanes.
        let mut sums = [[[zero; 2]; 2]; 2];
        for (half, biases) in
            biases[block * LANES..][..LANES].as_chunks::<16>().0.iter().enumerate()
        {
            let bias = i32x16::load_array_ref(simd, biases);
            let mut rows = [[zero; 2]; 4];
            for (row, it) in rows.iter_mut().zip(self.products[tile].as_chunks::<4>().0) {
                *row = gather([it[0][half], it[1][half], it[2][half], it[3][half]]);
            }
            for across in 0..2 {
                for (sums, sum) in sums.iter_mut().zip(gather(column_of(&rows, across))) {
                    sums[across][half] = ((sum >> EXTRA_SHIFT) + bias) >> SHIFT;
                }
            }
        }
        for (row, sums) in (row..self.layout.rows).zip(sums) {
            for (column, [low, high]) in (column..self.layout.columns).zip(sums) {
                let at = self.layout.cell(column, row) * biases.len() + block * LANES;
                output[at..][..LANES]
                    .copy_from_slice(&simd.saturating_narrow_i32x16(low, high).to_array());
            }
        }
    }
}

/// The terms of one row or column of a window.
#[inline(always)]
fn spread<T: Copy + Add<Output = T> + Sub<Output = T>>([a, b, c, d]: [T; 4]) -> [T; 4] {
    [a - c, b + c, c - b, b - d]
}

/// The outputs of one row or column of products.
#[inline(always)]
fn gather<T: Copy + Add<Output = T> + Sub<Output = T>>([a, b, c, d]: [T; 4]) -> [T; 2] {
    [a + b + c, b - c - d]
}

#[inline(always)]
fn column_of<T: Copy, const WIDTH: usize>(rows: &[[T; WIDTH]; 4], at: usize) -> [T; 4] {
    [rows[0][at], rows[1][at], rows[2][at], rows[3][at]]
}
