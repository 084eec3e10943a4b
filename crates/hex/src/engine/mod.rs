//! The solver proper. It works on sets of as few machine words as the empty cells need, and hides
//! that behind two traits, which speak of cells.

mod bits;
mod connections;
mod game;
mod graph;
mod inferior;
mod normal;
mod resistance;
mod reverse;
mod survey;
mod templates;
#[cfg(test)]
mod tests;
mod win_sets;

use goseki_dfpn::Budget;
use normal::NormalProver;
use reverse::ReverseProver;

use super::explanation::{Connection, Filled, WinSet};
use super::{Board, Cell, Colour};

pub(super) struct Proof {
    pub winner: Colour,
    /// A winning move, if the winner is to play and the game is not over.
    pub by: Option<Cell>,
    /// The winner still wins if the loser is given every other empty cell.
    pub win_set: Vec<Cell>,
}

/// Solves one position and those that follow from it, with one table. A `line` is a list of moves
/// from that position, by the players in turn, each on an empty cell.
pub(super) trait Prover {
    /// `None` if the budget ends first.
    fn prove(&mut self, line: &[Cell], budget: &mut Budget) -> Option<Proof>;

    /// The loser's stiffest move in a proved position. `None` where a line should end: the game is
    /// over, or the winner has a virtual connection.
    fn defence(&mut self, line: &[Cell]) -> Option<Cell>;
}

/// What normal Hex adds: the reasons.
pub(super) trait Reasoner: Prover {
    /// The result if the player to move in the first position passes.
    fn prove_pass(&mut self, budget: &mut Budget) -> Option<Proof>;

    /// Enough of the opponent's win-sets, by H-search alone, to mark out the mustplay region of the
    /// first position.
    fn threats(&mut self) -> Vec<WinSet>;

    /// The moves that the search would try in the first position, the likeliest first.
    fn candidates(&mut self) -> Vec<Cell>;

    fn filled(&self) -> Filled;

    /// A player's virtual connection from side to side after a line, if H-search finds one.
    fn connection(&mut self, line: &[Cell], colour: Colour) -> Option<Connection>;
}

/// A solver of normal Hex, with tables of at most this many bytes.
pub(super) fn normal(board: &Board, to_play: Colour, bytes: usize) -> Box<dyn Reasoner> {
    match board.holding(None).count() {
        0..=64 => Box::new(NormalProver::<1>::new(board, to_play, bytes)),
        65..=128 => Box::new(NormalProver::<2>::new(board, to_play, bytes)),
        129..=192 => Box::new(NormalProver::<3>::new(board, to_play, bytes)),
        _ => Box::new(NormalProver::<6>::new(board, to_play, bytes)),
    }
}

/// The same for Reverse Hex.
pub(super) fn reverse(board: &Board, to_play: Colour, bytes: usize) -> Box<dyn Prover> {
    match board.holding(None).count() {
        0..=64 => Box::new(ReverseProver::<1>::new(board, to_play, bytes)),
        _ => Box::new(ReverseProver::<6>::new(board, to_play, bytes)),
    }
}
