//! How `tools/train` watches a search, to learn from its proofs.

use goseki_dfpn::Key;

use super::input::Input;

/// Collects training examples. An ordinary search has none.
pub trait Trainer: Send + Sync {
    /// May change the network's outputs for the moves of a position, so that new moves get tried.
    fn vary(&self, key: Key, outputs: &mut [[i32; 2]]);
    /// Whether a position that took `work` nodes to solve should become an example.
    fn wants(&self, key: Key, work: u32) -> bool;
    /// Receives such a position, once the search that solved it has stopped.
    fn learn(&self, example: Example<'_>);
}

/// A solved position, with what the network had expected of it.
pub struct Example<'a> {
    pub key: Key,
    pub input: &'a Input,
    /// The nodes that its proof took.
    pub work: u32,
    /// The network's log-odds that the side to move wins.
    pub odds: i8,
    /// For each of the input's moves: the network's log-odds for it, and the nodes searched after it.
    pub moves: Vec<(i8, u32)>,
    /// The index of the winning move in `moves`. `None` if the position is lost.
    pub won_by: Option<usize>,
}
