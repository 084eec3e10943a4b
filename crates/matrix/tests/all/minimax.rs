//! The rules as the paper states them: a minimax with explicit passes, no lemma and no symmetry.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use goseki_matrix::{Cell, Class, Game, Matrix, Move, Outcome, Player};

pub(crate) struct Plain {
    game: Game,
    /// By matrix, player to move, and whether the last move was a pass.
    known: FxHashMap<(Matrix, Player, bool), Outcome>,
}

impl Plain {
    pub fn new(game: Game) -> Self {
        Self { game, known: FxHashMap::default() }
    }

    pub fn outcome(&mut self, matrix: &Matrix, first: Player) -> Outcome {
        self.value(matrix, first, false)
    }

    /// The first moves that lead to `outcome`.
    pub fn moves(&mut self, matrix: &Matrix, mover: Player, outcome: Outcome) -> Vec<Cell> {
        matrix.cells().filter(|&cell| self.value_after(matrix, cell, mover) == outcome).collect()
    }

    pub fn class(&mut self, matrix: &Matrix) -> Class {
        use Outcome::*;
        use Player::*;
        match (self.outcome(matrix, Row), self.outcome(matrix, Column)) {
            (Win(Row), Win(Row)) => Class::RowWins,
            (Win(Column), Win(Column)) => Class::ColumnWins,
            (Win(Row), Win(Column)) => Class::FirstWins,
            (Win(Row), Draw) => Class::RowWinsOrDraw,
            (Draw, Win(Column)) => Class::ColumnWinsOrDraw,
            (Draw, Draw) => Class::of_seki(
                !self.moves(matrix, Row, Draw).is_empty(),
                !self.moves(matrix, Column, Draw).is_empty(),
            ),
            _ => panic!("Claim 3 fails for {matrix}"),
        }
    }

    /// How a line ends, if it is a whole game and no move in it changes the value.
    pub fn follow(&mut self, matrix: &Matrix, mover: Player, line: &[Move]) -> Option<Outcome> {
        let end = match *line {
            [] => return None,
            [Move::Pass, Move::Pass] => Outcome::Draw,
            [Move::Pass, ..] => self.follow(matrix, mover.opponent(), &line[1..])?,
            [Move::Reduce(cell), ..] => match matrix.after(cell, mover, self.game) {
                Ok(next) => self.follow(&next, mover.opponent(), &line[1..])?,
                Err(end) => (line.len() == 1).then_some(end)?,
            },
        };
        (end == self.outcome(matrix, mover)).then_some(end)
    }

    fn value(&mut self, matrix: &Matrix, mover: Player, passed: bool) -> Outcome {
        let state = (matrix.clone(), mover, passed);
        if let Some(&value) = self.known.get(&state) {
            return value;
        }
        let mut best = Outcome::Win(mover.opponent());
        for choice in matrix.cells().map(Move::Reduce).chain([Move::Pass]) {
            let value = match choice {
                Move::Reduce(cell) => self.value_after(matrix, cell, mover),
                Move::Pass if passed => Outcome::Draw,
                Move::Pass => self.value(matrix, mover.opponent(), true),
            };
            if value != Outcome::Win(mover.opponent()) {
                best = value;
            }
            if best == Outcome::Win(mover) {
                break;
            }
        }
        self.known.insert(state, best);
        best
    }

    fn value_after(&mut self, matrix: &Matrix, cell: Cell, mover: Player) -> Outcome {
        match matrix.after(cell, mover, self.game) {
            Ok(next) => self.value(&next, mover.opponent(), false),
            Err(end) => end,
        }
    }
}

/// A matrix with at most `states` matrices below it. Liberties go mostly to short lines, since
/// the games of balanced matrices are the close ones.
pub(crate) fn random_matrix(
    rng: &mut fastrand::Rng,
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
    states: u64,
) -> Matrix {
    loop {
        let (height, width) = (rng.usize(rows.clone()), rng.usize(columns.clone()));
        let mut entries = vec![vec![0u32; width]; height];
        for _ in 0..rng.usize(1..30) {
            let tries = (0..rng.usize(1..6)).map(|_| (rng.usize(..height), rng.usize(..width)));
            let load = |&(i, j): &(usize, usize)| {
                (0..height).map(|row| entries[row][j]).sum::<u32>() + entries[i].iter().sum::<u32>()
                    - 2 * entries[i][j].min(1)
            };
            let (row, column) = tries.min_by_key(load).unwrap();
            entries[row][column] += 1;
        }
        let below: u64 = entries.iter().flatten().map(|&entry| u64::from(entry) + 1).product();
        if let Some(matrix) = Matrix::from_rows(&entries).ok().filter(|_| below <= states) {
            return matrix;
        }
    }
}
