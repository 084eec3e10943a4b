//! The census by a table. A move lowers the sum of a prefix by one or stays in the last row, so
//! prefixes are decided in layers by their sum, and only two layers are held at a time.

use std::io;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::canonical::canonical;
use super::lanes::{Decide, Lanes, Neighbour};
use super::line::{line_sum, to_matrix};
use super::prefix::{Key, Prefix, Prefixes};
use super::request::{Census, Found, Sink};
use crate::Class;
use crate::bitsliced::Word;

/// One task decides about this many matrices.
const TASK_LANES: usize = 1 << 16;

/// The bytes that a prefix takes beside its words: in the index, and in the lists of keys.
const KEY_BYTES: usize = 128;

pub struct Table<'a> {
    census: &'a Census,
    /// Whether the table's rows are the census's columns.
    transposed: bool,
    prefixes: Prefixes,
    /// The numbers of prefixes in the largest layer, and in all.
    widest: usize,
    steps: u64,
}

/// The prefixes of one sum.
#[derive(Default)]
struct Layer {
    index: FxHashMap<Key, usize>,
    words: Vec<Word>,
}

impl<'a> Table<'a> {
    /// Counts the prefixes, and gives a table if it fits in `memory` bytes.
    pub fn plan(census: &'a Census, memory: usize) -> Option<Self> {
        // Long rows leave fewer prefixes, and more matrices to each.
        let tall = census.rows > census.columns;
        let orientations = if census.rows == census.columns { &[tall][..] } else { &[tall, !tall] };
        orientations.iter().find_map(|&transposed| Self::plan_oriented(census, transposed, memory))
    }

    fn plan_oriented(census: &'a Census, transposed: bool, memory: usize) -> Option<Self> {
        let (rows, width) =
            if transposed { (census.columns, census.rows) } else { (census.rows, census.columns) };
        let prefixes = Prefixes::new(rows - 1, width, census.height, census.max_sum)?;
        let room = (memory as u64).checked_sub(Lanes::bytes(&prefixes))?;
        let most = room / (2 * Lanes::words(&prefixes) * size_of::<Word>() + KEY_BYTES) as u64;
        let (mut keys, mut widest, mut steps) = (vec![0], 0, 0);
        while !keys.is_empty() {
            if keys.len() as u64 > most {
                return None;
            }
            widest = widest.max(keys.len());
            steps += keys.len() as u64;
            keys = next_layer(&prefixes, &keys);
        }
        Some(Self { census, transposed, prefixes, widest, steps })
    }

    /// The steps that [`run`](Self::run) reports in all.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn run(&self, sink: &mut Sink) -> io::Result<()> {
        let classes = self.census.classes.iter().map(|&class| self.oriented(class)).collect();
        let lanes = Lanes::new(self.census.game, classes, &self.prefixes);
        let words = Lanes::words(&self.prefixes);
        let task = (TASK_LANES / self.prefixes.lines.len()).max(1);
        let batch = task * 4 * rayon::current_num_threads();
        let (mut below, mut layer) = (Layer::default(), Layer::default());
        for layer in [&mut below, &mut layer] {
            layer.words.try_reserve_exact(self.widest * words)?;
        }
        let mut keys = vec![0];
        while !keys.is_empty() {
            layer.words.resize(keys.len() * words, Word::default());
            for (keys, space) in keys.chunks(batch).zip(layer.words.chunks_mut(batch * words)) {
                let tasks = keys.par_chunks(task).zip(space.par_chunks_mut(task * words));
                let found =
                    tasks.flat_map_iter(|(keys, space)| self.decide(&lanes, &below, keys, space));
                sink(found.collect(), keys.len() as u64)?;
            }
            // One index serves both layers in turn.
            layer.index = std::mem::take(&mut below.index);
            layer.index.clear();
            layer.index.extend(keys.iter().copied().zip((0..).step_by(words)));
            std::mem::swap(&mut below, &mut layer);
            keys = next_layer(&self.prefixes, &keys);
        }
        Ok(())
    }

    fn decide(&self, lanes: &Lanes, below: &Layer, keys: &[Key], space: &mut [Word]) -> Vec<Found> {
        let (mut found, mut hits, mut neighbours) = (Vec::new(), Vec::new(), Vec::new());
        for (&key, words) in keys.iter().zip(space.chunks_mut(Lanes::words(&self.prefixes))) {
            let prefix = self.prefixes.prefix(key);
            self.find_neighbours(prefix.clone(), below, &mut neighbours);
            let (prefixes, prefix, neighbours) = (&self.prefixes, &prefix[..], &neighbours[..]);
            let decide = Decide { lanes, prefixes, prefix, neighbours, words, hits: &mut hits };
            dispatch!(Level::new(), simd => decide.run(simd));
            // A prefix with a symmetry has several last rows for one matrix.
            let mut own: Vec<_> =
                hits.drain(..).filter_map(|(lane, class)| self.report(key, lane, class)).collect();
            own.sort_unstable();
            own.dedup();
            found.append(&mut own);
        }
        found
    }

    fn find_neighbours<'b>(
        &self,
        mut prefix: Prefix,
        below: &'b Layer,
        all: &mut Vec<Neighbour<'b>>,
    ) {
        let mut keys = arrayvec::ArrayVec::<_, 64>::new();
        for row in 0..prefix.len() {
            let line = prefix[row];
            if row > 0 && prefix[row - 1] == line {
                continue;
            }
            for column in (0..self.prefixes.width).filter(|&column| line[column] > 0) {
                prefix[row] = (u64::from_le_bytes(line) - (1 << (8 * column))).to_le_bytes();
                keys.push(self.prefixes.key(&prefix));
            }
            prefix[row] = line;
        }
        // Looked up together, so that the waits for memory overlap.
        let words = Lanes::words(&self.prefixes);
        all.clear();
        all.extend(
            keys.iter().map(|(key, order)| (&below.words[below.index[key]..][..words], *order)),
        );
    }

    /// The matrix in a lane, if the census is to report it from this prefix. Any of its rows could
    /// serve as the last, so it turns up under several prefixes. To be listed once, it is reported
    /// only if the last row has the largest sum and, among such rows, leaves the prefix with the
    /// least key.
    fn report(&self, key: Key, lane: usize, class: Class) -> Option<Found> {
        let (mut rows, last) = (self.prefixes.prefix(key), self.prefixes.lines[lane]);
        let sum = line_sum(&last);
        if sum > self.census.max_sum || rows.iter().any(|row| line_sum(row) > sum) {
            return None;
        }
        for row in (0..rows.len()).filter(|&row| line_sum(&rows[row]) == sum) {
            let mut other = rows.clone();
            other[row] = last;
            if self.prefixes.key(&other).0 < key {
                return None;
            }
        }
        rows.push(last);
        let matrix = to_matrix(&rows, self.prefixes.width).filter(|it| self.census.admits(it))?;
        let matrix = canonical(&if self.transposed { matrix.transposed() } else { matrix });
        let found = Found { matrix, class: self.oriented(class) };
        (!self.census.yields_to_transpose(&found)).then_some(found)
    }

    fn oriented(&self, class: Class) -> Class {
        if self.transposed { class.transposed() } else { class }
    }
}

fn next_layer(prefixes: &Prefixes, keys: &[Key]) -> Vec<Key> {
    let larger = |some: &[Key]| {
        let mut larger = Vec::new();
        some.iter().for_each(|&key| prefixes.larger(key, &mut larger));
        larger
    };
    let mut next: Vec<Key> = keys.par_chunks(1024).flat_map_iter(larger).collect();
    next.par_sort_unstable();
    next.dedup();
    next.shrink_to_fit();
    next
}
