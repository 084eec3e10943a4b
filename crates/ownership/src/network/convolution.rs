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

/// A block of outputs, placed so that no load spans two lines of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Sums([i32; LANES]);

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
    products: Vec<[Sums; TERMS]>,
    /// For one tile, by row and column.
    sums: [[Sums; 2]; 2],
}

impl<S: Simd> Convolver<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: Layout) -> Self {
        let row = |row| (0..layout.columns).step_by(2).map(move |column| (column, row));
        let tiles = (0..layout.rows).step_by(2).flat_map(row).collect();
        let products = vec![[Sums::default(); TERMS]; BATCH];
        Self { simd, layout, tiles, windows: Vec::new(), products, sums: Default::default() }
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
                // The sums must stay in registers. Where those are narrow, half the outputs of two
                // tiles need fewer loads than all the outputs of one.
                match size_of::<S::i16s>() / size_of::<i16>() {
                    32.. => self.multiply::<6, 2>(weights, channels, count),
                    16.. => self.multiply::<4, 1>(weights, channels, count),
                    _ => self.multiply::<2, 1>(weights, channels, count),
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
        let (simd, stride, slices) = (self.simd, self.layout.stride(), channels / SLICE);
        let (corner, input) =
            (self.layout.cell(column, row) - stride - 1, input.as_chunks::<SLICE>().0);
        for (slice, terms) in self.windows[..slices].iter_mut().enumerate() {
            let input = &input[corner * slices + slice..];
            let rows = [
                read_row(simd, input, slices),
                read_row(simd, &input[stride * slices..], slices),
                read_row(simd, &input[2 * stride * slices..], slices),
                read_row(simd, &input[3 * stride * slices..], slices),
            ];
            for across in 0..4 {
                let [a, b, c, d] = spread(column_of(&rows, across));
                terms[across][tile] = a.to_array();
                terms[across + 4][tile] = b.to_array();
                terms[across + 8][tile] = c.to_array();
                terms[across + 12][tile] = d.to_array();
            }
        }
    }

    /// Works on so many tiles and halves of the block at once. With fewer tiles left, it takes stale ones too.
    #[inline(always)]
    fn multiply<const TILES: usize, const HALVES: usize>(
        &mut self,
        weights: &[i16],
        channels: usize,
        count: usize,
    ) {
        let weights = weights.as_chunks::<LANES>().0.as_chunks::<SLICE>().0;
        for (term, weights) in weights.chunks(channels / SLICE).take(TERMS).enumerate() {
            for tile in (0..count).step_by(TILES) {
                for half in (0..2).step_by(HALVES) {
                    let sums = self.sum_products::<TILES, HALVES>(weights, term, (tile, half));
                    for (products, sums) in self.products[tile..][..TILES].iter_mut().zip(&sums) {
                        let halves = &mut products[term].0.as_chunks_mut().0[half..][..HALVES];
                        for (products, sums) in halves.iter_mut().zip(sums) {
                            *products = sums.to_array();
                        }
                    }
                }
            }
        }
    }

    /// One term's products, summed over the channels, from this tile and this half on.
    #[inline(always)]
    fn sum_products<const TILES: usize, const HALVES: usize>(
        &self,
        weights: &[[[i16; LANES]; SLICE]],
        term: usize,
        (tile, half): (usize, usize),
    ) -> [[i32x16<S>; HALVES]; TILES] {
        let simd = self.simd;
        let mut sums = [[i32x16::splat(simd, 0); HALVES]; TILES];
        for (weights, windows) in weights.iter().zip(&self.windows) {
            let windows = &windows[term][tile..][..TILES];
            for at in (0..SLICE).step_by(2) {
                let weights = &weights[at + half..][..HALVES];
                for (sums, window) in sums.iter_mut().zip(windows) {
                    let pair = i32::from(window[at] as u16) | i32::from(window[at + 1]) << 16;
                    let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
                    for (sum, weights) in sums.iter_mut().zip(weights) {
                        let weights = i16x32::load_array_ref(simd, weights);
                        *sum += simd.pairwise_dot_product_i16x32(pair, weights);
                    }
                }
            }
        }
        sums
    }

    #[inline(always)]
    fn write_tile(
        &mut self,
        tile: usize,
        (column, row): (usize, usize),
        (biases, block): (&[i32], usize),
        output: &mut [i16],
    ) {
        let (simd, step) = (self.simd, size_of::<S::i32s>() / size_of::<i32>());
        let (products, biases_of_block) = (&self.products[tile], &biases[block * LANES..][..LANES]);
        // One register of outputs at a time, so that the 16 products of each stay in registers.
        for at in (0..LANES).step_by(step) {
            let rows = [
                gather_row::<S>(simd, &products[..4], at),
                gather_row::<S>(simd, &products[4..8], at),
                gather_row::<S>(simd, &products[8..12], at),
                gather_row::<S>(simd, &products[12..], at),
            ];
            let bias = S::i32s::from_slice(simd, &biases_of_block[at..][..step]);
            for across in 0..2 {
                let [upper, lower] = gather(column_of(&rows, across));
                let upper = ((upper >> EXTRA_SHIFT) + bias) >> SHIFT;
                let lower = ((lower >> EXTRA_SHIFT) + bias) >> SHIFT;
                upper.store_slice(&mut self.sums[0][across].0[at..][..step]);
                lower.store_slice(&mut self.sums[1][across].0[at..][..step]);
            }
        }
        for (row, sums) in (row..self.layout.rows).zip(&self.sums) {
            for (column, sums) in (column..self.layout.columns).zip(sums) {
                let (low, high) = sums.0.split_at(LANES / 2);
                let (low, high) = (i32x16::from_slice(simd, low), i32x16::from_slice(simd, high));
                let at = self.layout.cell(column, row) * biases.len() + block * LANES;
                simd.saturating_narrow_i32x16(low, high).store_slice(&mut output[at..][..LANES]);
            }
        }
    }
}

/// The terms of one row of a window, whose cells are `step` apart.
#[inline(always)]
fn read_row<S: Simd>(simd: S, input: &[[i16; SLICE]], step: usize) -> [i16x16<S>; 4] {
    spread([
        i16x16::load_array_ref(simd, &input[0]),
        i16x16::load_array_ref(simd, &input[step]),
        i16x16::load_array_ref(simd, &input[2 * step]),
        i16x16::load_array_ref(simd, &input[3 * step]),
    ])
}

/// The outputs of one row of products, for the lanes from `at`.
#[inline(always)]
fn gather_row<S: Simd>(simd: S, products: &[Sums], at: usize) -> [S::i32s; 2] {
    let lanes = at..at + size_of::<S::i32s>() / size_of::<i32>();
    gather([
        S::i32s::from_slice(simd, &products[0].0[lanes.clone()]),
        S::i32s::from_slice(simd, &products[1].0[lanes.clone()]),
        S::i32s::from_slice(simd, &products[2].0[lanes.clone()]),
        S::i32s::from_slice(simd, &products[3].0[lanes]),
    ])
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
