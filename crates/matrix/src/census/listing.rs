//! The census by search. The first rows of a canonical matrix are canonical themselves, so the
//! matrices are made a row at a time with nothing to remember, and each is solved on its own.

use std::io;
use std::sync::{Mutex, PoisonError};

use goseki_dfpn::Budget;
use rayon::prelude::*;

use super::canonical::least_rows;
use super::line::{Line, MAX_SIDE, line_sum, to_matrix};
use super::request::{Census, Found, Sink};
use crate::{Matrix, Player, Solver};

/// The work is dealt out to shards by the first rows of a matrix (its *start*): this many.
const SHARD_ROWS: usize = 3;

/// Prefixes handed to each thread at a time.
const BATCH: usize = 32;

pub struct Listing<'a> {
    census: &'a Census,
    /// One for each thread.
    solvers: Vec<Mutex<Solver>>,
}

impl<'a> Listing<'a> {
    pub fn new(census: &'a Census, memory: usize) -> Self {
        let threads = rayon::current_num_threads();
        let solver = |_| Mutex::new(Solver::with_memory(census.game, memory / threads));
        Self { census, solvers: (0..threads).map(solver).collect() }
    }

    /// Lists the matrices whose start has a number that `takes` accepts. Progress is counted in
    /// prefixes: matrices without their last row.
    pub fn run(&self, takes: impl Fn(usize) -> bool, sink: &mut Sink) -> io::Result<()> {
        let (last, mut turn, mut batch) = (self.census.rows - 1, 0, Vec::new());
        self.grow(&mut Vec::new(), last.min(SHARD_ROWS), &mut |start| {
            turn += 1;
            if !takes(turn - 1) {
                return Ok(());
            }
            self.grow(&mut start.to_vec(), last, &mut |prefix| {
                batch.push(prefix.to_vec());
                if batch.len() < BATCH * self.solvers.len() {
                    return Ok(());
                }
                self.flush(std::mem::take(&mut batch), sink)
            })
        })?;
        self.flush(batch, sink)
    }

    fn flush(&self, batch: Vec<Vec<Line>>, sink: &mut Sink) -> io::Result<()> {
        let steps = batch.len() as u64;
        let found: io::Result<Vec<_>> =
            batch.into_par_iter().map(|rows| self.finish(rows)).collect();
        sink(found?.into_iter().flatten().collect(), steps)
    }

    /// Visits each canonical way to extend `rows` to `count` rows.
    fn grow(&self, rows: &mut Vec<Line>, count: usize, visit: Visit<'_, [Line]>) -> io::Result<()> {
        if rows.len() == count {
            return visit(rows);
        }
        NextRows::new(self.census, rows).each(&mut |&row| {
            rows.push(row);
            if self.is_canonical(rows) {
                self.grow(rows, count, visit)?;
            }
            rows.pop();
            Ok(())
        })
    }

    /// Solves the matrices that begin with these rows.
    fn finish(&self, mut rows: Vec<Line>) -> io::Result<Vec<Found>> {
        let solver = &self.solvers[rayon::current_thread_index().unwrap_or(0)];
        let mut solver = solver.lock().unwrap_or_else(PoisonError::into_inner);
        let mut all = Vec::new();
        NextRows::new(self.census, &rows).each(&mut |&row| {
            rows.push(row);
            let matrix = to_matrix(&rows, self.census.columns).filter(|matrix| {
                self.census.admits(matrix)
                    && !self.is_ruled_out(matrix, &mut solver, &mut Budget::nodes(0))
                    && self.is_canonical(&rows)
            });
            rows.pop();
            if let Some(matrix) = matrix {
                all.extend(self.solve(matrix, &mut solver)?);
            }
            Ok(())
        })?;
        Ok(all)
    }

    fn solve(&self, matrix: Matrix, solver: &mut Solver) -> io::Result<Option<Found>> {
        let mut budget = Budget::nodes(u64::MAX);
        if self.is_ruled_out(&matrix, solver, &mut budget) {
            return Ok(None);
        }
        let too_long = || io::Error::other(format!("the game on {matrix} is too long to search"));
        let class = solver.class(&matrix, &mut budget).ok_or_else(too_long)?;
        let found = Found { matrix, class };
        let wanted =
            self.census.classes.contains(&class) && !self.census.yields_to_transpose(&found);
        Ok(wanted.then_some(found))
    }

    /// Whether only sekis are wanted, and a player is seen to win.
    fn is_ruled_out(&self, matrix: &Matrix, solver: &mut Solver, budget: &mut Budget) -> bool {
        self.census.classes.iter().all(|class| class.is_seki())
            && Player::BOTH
                .iter()
                .any(|&first| solver.wins(matrix, first, first, budget) == Some(true))
    }

    fn is_canonical(&self, rows: &[Line]) -> bool {
        least_rows(rows, self.census.columns) == rows
    }
}

type Visit<'a, T> = &'a mut dyn FnMut(&T) -> io::Result<()>;

/// The rows that may come next: rows and columns stay sorted, and sums stay in bounds.
struct NextRows {
    width: usize,
    previous: Line,
    /// The bounds on each entry, and on their sum.
    least: [u32; MAX_SIDE],
    most: [u32; MAX_SIDE],
    sums: (u32, u32),
    /// Whether a column is, so far, the same as the one before it.
    tied: [bool; MAX_SIDE],
}

impl NextRows {
    fn new(census: &Census, rows: &[Line]) -> Self {
        let height = u32::from(census.height);
        let exact = rows.first().filter(|_| census.idsm == Some(true)).map(line_sum);
        let sums = exact.map_or((1, census.max_sum), |sum| (sum, sum));
        let column = |at: usize| rows.iter().map(|row| u32::from(row[at])).sum::<u32>();
        let later = (census.rows - rows.len() - 1) as u32 * height;
        Self {
            width: census.columns,
            previous: rows.last().copied().unwrap_or_default(),
            least: std::array::from_fn(|at| sums.0.saturating_sub(column(at) + later)),
            most: std::array::from_fn(|at| height.min(sums.1 - column(at))),
            sums,
            tied: std::array::from_fn(|at| at > 0 && rows.iter().all(|row| row[at - 1] == row[at])),
        }
    }

    fn each(&self, visit: Visit<'_, Line>) -> io::Result<()> {
        self.fill(Line::default(), 0, visit)
    }

    fn fill(&self, mut row: Line, at: usize, visit: Visit<'_, Line>) -> io::Result<()> {
        if at == self.width {
            return visit(&row);
        }
        let (sum, later) = (line_sum(&row), self.most[at + 1..self.width].iter().sum::<u32>());
        let mut least = self.least[at].max(self.sums.0.saturating_sub(sum + later));
        if self.tied[at] {
            least = least.max(row[at - 1].into());
        }
        if row[..at] == self.previous[..at] {
            least = least.max(self.previous[at].into());
        }
        for entry in least..=self.most[at].min(self.sums.1 - sum) {
            row[at] = entry as u8;
            self.fill(row, at + 1, visit)?;
        }
        Ok(())
    }
}
