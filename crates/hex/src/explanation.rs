//! The reasons for a result, in the terms of Hayward's "Berge and the Art of Hex".

use goseki_go::ByColour;

use super::Cell;

#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub filled: Filled,
    /// How the opponent would win if the player to move passed.
    pub threats: Vec<WinSet>,
    /// The empty cells that lie in all those win-sets. Every other move loses.
    pub mustplay: Vec<Cell>,
    /// The player to move wins even after passing, and so with any move.
    pub can_pass: bool,
    /// Why each losing move in the mustplay region loses.
    pub refutations: Vec<Refutation>,
    /// The cells that the winner's whole strategy needs.
    pub win_set: Vec<Cell>,
    /// The winner's virtual connection at the end of the line, unless the budget cut that short.
    pub connection: Option<Connection>,
}

#[derive(Clone, Debug)]
pub struct Connection {
    /// From the first side to the second. None are needed if the stones and `filled` join them.
    pub links: Vec<Link>,
    /// The links count the dead cells here, and those that their owner has captured, as stones.
    pub filled: Filled,
}

/// Cells whose colour can be settled without changing the result.
#[derive(Clone, Debug, Default)]
pub struct Filled {
    pub dead: Vec<Cell>,
    pub captured: ByColour<Vec<Cell>>,
}

/// A player who moves first wins within these cells, even if the opponent has all the others.
#[derive(Clone, Debug)]
pub struct WinSet {
    /// The move to begin with; none if the player has connected already.
    pub key: Option<Cell>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Refutation {
    pub tried: Cell,
    /// The opponent's win after that move.
    pub win_set: WinSet,
    /// The moves that were still open and lie outside that win-set, and so lose to it too.
    pub also: Vec<Cell>,
}

/// Two anchors that a player can join within the carrier, even if the opponent moves first.
#[derive(Clone, Debug)]
pub struct Link {
    pub from: Anchor,
    pub to: Anchor,
    pub carrier: Vec<Cell>,
    /// The threats to join them, which no one move stops. None are listed for a template.
    pub threats: Vec<WinSet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// The player's first or second side, with the chains that touch it.
    Side(usize),
    /// The chain that holds this stone.
    Chain(Cell),
}

/// The cells that lie in every win-set: the only moves that can stop them all.
pub fn mustplay(empty: impl Iterator<Item = Cell>, threats: &[WinSet]) -> Vec<Cell> {
    empty.filter(|cell| threats.iter().all(|threat| threat.cells.contains(cell))).collect()
}
