//! What the engine offers. These traits speak of cells, and hide how many words a set of them takes.

use goseki_dfpn::Budget;

use crate::explanation::{Connection, Filled, WinSet};
use crate::{Cell, Colour};

pub(crate) struct Proof {
    pub winner: Colour,
    /// A winning move, if the winner is to play and the game is not over.
    pub by: Option<Cell>,
    /// The winner still wins if the loser is given every other empty cell.
    pub win_set: Vec<Cell>,
}

/// Solves one position and those that follow from it, with one table. A `line` is a list of moves
/// from that position, by the players in turn, each on an empty cell.
pub(crate) trait Prover {
    /// `None` if the budget ends first.
    fn prove(&mut self, line: &[Cell], budget: &mut Budget) -> Option<Proof>;

    /// The loser's stiffest move in a proved position. `None` where a line should end: the game is
    /// over, or the winner has a virtual connection.
    fn defence(&mut self, line: &[Cell]) -> Option<Cell>;
}

/// A prover that can also explain its result. Only normal Hex has one.
pub(crate) trait Reasoner: Prover {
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
