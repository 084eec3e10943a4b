//! A fight that is exactly the paper's game, refereed by the matrix solver.

use super::Outcome;
use super::judge::{Referee, Turn};
use super::site::{Member, Site};
use super::tabulate::tabulate;
use crate::Budget;
use crate::go::{Board, Colour, Move, Point, PointSet};
use crate::matrix::{self, Cell, Game, Matrix, Player, Solver};

/// Whether a site is the paper's game up to the first capture, among chains too long for a nakade.
pub(super) fn is_pure(board: &Board, site: &Site) -> bool {
    !site.members.iter().any(Member::is_small) && tabulate(board, site).1.is_exact()
}

/// Whether the matrix proves the verdict. That also needs the first capture to end the fight, which
/// it does when it frees every chain of the capturer.
pub(super) fn decides(board: &Board, site: &Site) -> bool {
    is_pure(board, site) && site.pairs().all(|(black, white)| black.touches(white))
}

pub(super) struct Paper<'a> {
    pub solver: &'a mut Solver,
    pub matrix: &'a Matrix,
    pub liberties: &'a [Vec<PointSet>],
}

impl Paper<'_> {
    fn cell(&self, point: Point) -> Option<Cell> {
        self.matrix.cells().find(|cell| self.liberties[cell.row][cell.column].contains(point))
    }

    /// The matrix after the turn's moves, or how the game ended on the way.
    fn replay(&self, turn: Turn<'_>) -> Result<Matrix, matrix::Outcome> {
        turn.played.iter().try_fold(self.matrix.clone(), |matrix, &(colour, played)| {
            match played.point().and_then(|point| self.cell(point)) {
                Some(cell) => matrix.after(cell, player(colour), Game::Seki),
                None => Ok(matrix),
            }
        })
    }
}

impl Referee for Paper<'_> {
    fn outcome(&mut self, turn: Turn<'_>, budget: &mut Budget) -> Option<Outcome> {
        let outcome = match self.replay(turn) {
            Ok(matrix) => self.solver.outcome(&matrix, player(turn.to_play), budget)?,
            Err(outcome) => outcome,
        };
        Some(match outcome {
            matrix::Outcome::Win(Player::Row) => Outcome::Kill(Colour::Black),
            matrix::Outcome::Win(Player::Column) => Outcome::Kill(Colour::White),
            matrix::Outcome::Draw => Outcome::Seki,
        })
    }

    fn line(&mut self, turn: Turn<'_>, _: Outcome, budget: &mut Budget) -> Vec<Move> {
        let Ok(matrix) = self.replay(turn) else { return Vec::new() };
        let mut filled: PointSet = turn.played.iter().filter_map(|(_, at)| at.point()).collect();
        let on_board = |step| match step {
            matrix::Move::Pass => Some(Move::Pass),
            matrix::Move::Reduce(cell) => {
                let point = (self.liberties[cell.row][cell.column] - filled).first()?;
                filled.insert(point);
                Some(Move::Play(point))
            }
        };
        let line = self.solver.line(&matrix, player(turn.to_play), budget);
        line.into_iter().map_while(on_board).collect()
    }
}

/// Black wants to empty a row, which is a white chain's liberties.
fn player(colour: Colour) -> Player {
    match colour {
        Colour::Black => Player::Row,
        Colour::White => Player::Column,
    }
}
