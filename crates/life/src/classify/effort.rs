//! The nodes that each kind of question may take.
//!
//! They are fixed counts, and no shares of the caller's budget, so that a larger budget cannot
//! change the walls of a proof or its outcome.

/// The first turn of each question that decides an outcome. Every round doubles it.
pub(super) const FIRST_ROUND: u64 = 128;
/// A search that is expected to fail gets its turn divided by this.
pub(super) const UNLIKELY: u64 = 8;
/// From so many on, the prospects of an unfinished search tell how it will end.
pub(super) const TELLING: u64 = 4_000;
/// From so many on, they do so even where they are close.
pub(super) const SETTLED: u64 = 50_000;
/// In a guess: whether a kill costs the killer its own longest chain. Where it does, that shows at once.
pub(super) const EXCHANGE: u64 = 60;
/// Whether a wall can be captured, a move of a cycle is forced, a move is a ko threat, or a lesser
/// chain dies.
pub(super) const GLANCE: u64 = 150;
/// Whether a chain that is shut in has the life that a wall needs.
pub(super) const WALL_LIFE: u64 = 600;
/// The passes of the network with which a wall is attacked, in two rounds, if one is not sure of it.
pub(super) const WALL_PASSES: [usize; 2] = [3, 9];
/// The positions of a liberty game, and each question about what a capture in it leaves.
pub(super) const LIBERTY_GAME: u64 = 2_000;
pub(super) const AFTER_A_CAPTURE: u64 = 100;
/// Each question of a likely seki. In a guess, whether a kill costs more than it gains.
pub(super) const SHORT_SEARCH: u64 = 1_000;
/// A lesser question where the user named the stones, or pass-alive stones enclose them.
pub(super) const THOROUGH: u64 = 4_000;
/// Whether one other move is as good as the best, in each round.
pub(super) const EQUAL_MOVE_ROUNDS: [u64; 2] = [300, 3_000];
/// The exact count of one position.
pub(super) const COUNT: u64 = 25_000;
/// The checker searches no nodes, so the budget is charged this for each position that it visits.
pub(super) const CHECKED_POSITION: u64 = 2;
/// Whether a move wins that the proof itself does not play, for the checker.
pub(super) const OTHER_WIN: u64 = 20;

/// The ownership network searches no nodes, so the budget is charged this for one pass of it.
pub fn of_network(board: &goseki_go::Board) -> u64 {
    board.size().points().len() as u64 / 4
}
