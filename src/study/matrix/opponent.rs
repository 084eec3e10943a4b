//! The two games that `seki matrix play` offers: the paper's, and the liberty game.

use std::fmt::Display;
use std::io::{self, Write};

use goseki_dfpn::Budget;
use goseki_matrix::liberty::{Liberty, State, WidenedGame};
use goseki_matrix::{Cell, Matrix, Move, Outcome, Player, Solver};

use super::LIBERTY_POSITIONS;
use crate::view::matrix::text::write_grid;

/// A game's rules and its solver. An answer of the solver is `None` if the budget ends.
pub(crate) trait Opponent {
    type Position: Clone;
    /// Any move but a pass.
    type Move: Copy + Display;
    const COMMANDS: &str;
    /// What is said of a move that cannot be played.
    const NOT_LEGAL: &str;

    fn value(
        &mut self,
        position: &Self::Position,
        mover: Player,
        budget: &mut Budget,
    ) -> Option<Outcome>;

    /// A best move, or else a pass.
    fn choose(
        &mut self,
        position: &Self::Position,
        mover: Player,
        budget: &mut Budget,
    ) -> Option<Option<Self::Move>>;

    /// The next position, or the outcome if the move ends the game. `None` if it is not legal.
    fn play(
        &self,
        position: &Self::Position,
        mover: Player,
        by: Self::Move,
    ) -> Option<Result<Self::Position, Outcome>>;

    /// The move that the user typed, or advice.
    fn read(&self, position: &Self::Position, text: &str) -> Result<Self::Move, String>;

    fn write(&self, out: &mut dyn Write, position: &Self::Position) -> io::Result<()>;
}

impl Opponent for Solver {
    type Position = Matrix;
    type Move = Cell;
    const COMMANDS: &str = "Type a row and a column (2,1), or pass, hint, undo or quit.";
    const NOT_LEGAL: &str = "is 0 already";

    fn value(&mut self, matrix: &Matrix, mover: Player, budget: &mut Budget) -> Option<Outcome> {
        self.outcome(matrix, mover, budget)
    }

    fn choose(
        &mut self,
        matrix: &Matrix,
        mover: Player,
        budget: &mut Budget,
    ) -> Option<Option<Cell>> {
        Some(match self.best_move(matrix, mover, budget)? {
            Move::Reduce(cell) => Some(cell),
            Move::Pass => None,
        })
    }

    fn play(&self, matrix: &Matrix, mover: Player, cell: Cell) -> Option<Result<Matrix, Outcome>> {
        (matrix[cell] > 0).then(|| matrix.after(cell, mover, self.game()))
    }

    fn read(&self, matrix: &Matrix, text: &str) -> Result<Cell, String> {
        cell_of(matrix, text)
    }

    fn write(&self, out: &mut dyn Write, matrix: &Matrix) -> io::Result<()> {
        write_grid(out, matrix)
    }
}

impl Opponent for WidenedGame {
    type Position = State;
    type Move = Liberty;
    const COMMANDS: &str = "Type a liberty as it is listed, or pass, hint, undo or quit.";
    const NOT_LEGAL: &str = "cannot be filled by you now";

    fn value(&mut self, state: &State, mover: Player, budget: &mut Budget) -> Option<Outcome> {
        budget.capped(LIBERTY_POSITIONS, |it| self.outcome(state, mover, it))
    }

    fn choose(
        &mut self,
        state: &State,
        mover: Player,
        budget: &mut Budget,
    ) -> Option<Option<Liberty>> {
        let moves = budget.capped(LIBERTY_POSITIONS, |it| self.moves(state, mover, it))?;
        let value = self.value(state, mover, budget)?;
        // To fill a liberty of one's own is never better than a pass.
        let is_best = |it: &&(Liberty, Outcome)| it.1 == value && !it.0.is_own(mover);
        Some(moves.iter().find(is_best).map(|it| it.0))
    }

    fn play(
        &self,
        state: &State,
        mover: Player,
        liberty: Liberty,
    ) -> Option<Result<State, Outcome>> {
        self.after(state, mover, liberty)
    }

    fn read(&self, state: &State, text: &str) -> Result<Liberty, String> {
        let words = |text: &str| -> Vec<String> {
            text.split(|it: char| !it.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .map(str::to_owned)
                .collect()
        };
        let found = self.left(state).find(|it| words(&it.0.to_string()) == words(text));
        found.map(|it| it.0).ok_or_else(|| "give one of the liberties listed".to_owned())
    }

    fn write(&self, out: &mut dyn Write, state: &State) -> io::Result<()> {
        let mut left = self.left(state).filter(|it| it.1 > 0);
        left.try_for_each(|(liberty, left)| writeln!(out, "{left:4}  {liberty}"))
    }
}

/// Reads `2,1`, `2 1` or `(2,1)` as an entry of the matrix.
pub(crate) fn cell_of(matrix: &Matrix, text: &str) -> Result<Cell, String> {
    let words = text.split([',', ' ', '\t', '(', ')', '[', ']']).filter(|word| !word.is_empty());
    let numbers: Result<Vec<usize>, _> = words.map(str::parse).collect();
    let (rows, columns) = matrix.size();
    match numbers.as_deref() {
        Ok(&[row, column]) if (1..=rows).contains(&row) && (1..=columns).contains(&column) => {
            Ok(Cell { row: row - 1, column: column - 1 })
        }
        _ => Err(format!(
            "give a row from 1 to {rows} and a column from 1 to {columns}, such as 1,1"
        )),
    }
}
