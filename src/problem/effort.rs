//! The nodes that solving a problem, auditing its tree and exploring it may take.

/// Solving a problem. Each further job, such as the audit, may take as many again.
pub(crate) const JOB: u64 = 500_000;
/// Verifying the proofs of one job.
pub(crate) const VERIFYING: u64 = 3_000_000;
/// The search for a guess, before any nodes go to estimates.
pub(crate) const FIRST_LOOK: u64 = 3_000;
/// Each estimate in the first round. A round has half as many again as the last.
pub(crate) const FIRST_ESTIMATE: u64 = 600;
/// The search for a guess and that for a proof each get so many times the nodes of a round's estimates.
pub(crate) const SEARCHES_PER_ESTIMATE: u64 = 4;
/// A second guess in a wider area, on top of three times the nodes spent so far.
pub(crate) const WIDE_AREA: u64 = 30_000;
/// A guessed kill that has taken so many nodes is estimated again with room to crawl, in rounds that have one of
/// so many parts of those nodes.
pub(crate) const DOUBTED_KILL: u64 = 30_000;
pub(crate) const CRAWL_PARTS: [u64; 2] = [32, 8];
/// If the group then seems to live, each turn of the proof of that.
pub(crate) const CRAWL_PROOF: u64 = 60_000;
/// The larger groups of a game, when a smaller one already needs a move. One may take half.
pub(crate) const OTHER_FIGHTS: u64 = 12_000;
/// The passes of the network for the sketch of a diagram, with the side to move first and second.
pub(crate) const QUICK_SKETCH: [usize; 2] = [80, 30];
/// So many more, before it overrules a reading or gives a guess.
pub(crate) const DEEP_SKETCH: [usize; 2] = [520, 90];
/// A reading whose stones the sketch does not doubt.
pub(crate) const UNDOUBTED: u64 = 60_000;
/// Whether the natural move works there, or the answer to one reading does in another.
pub(crate) const OTHER_MOVE: u64 = 12_000;
/// The first try at a proof, on top of three times the nodes spent so far.
pub(crate) const FIRST_PROOF: u64 = 20_000;
/// Each estimate for the line after a move that is guessed only once the budget has ended.
pub(crate) const LAST_LINE: u64 = 600;
/// Choosing among equal moves, or showing a line, on top of half the nodes spent so far.
pub(crate) const ADVICE: u64 = 5_000;
/// More for that choice. To count the points, or to live with no move, can take far longer than the proof.
pub(crate) const CHOICE: u64 = 80_000;

/// Each estimate that stands in for an explorer's answer.
pub(crate) const REPLY_ESTIMATE: u64 = 2_000;

/// A glance at one move of a solution tree. The first round of an audit has a quarter, and each
/// further one four times as many as the last.
pub(crate) const AUDITED_MOVE: u64 = 4_000;
/// The audit of a tree, for each marked move, on top of a job's nodes.
pub(crate) const MARKED_MOVE: u64 = 10_000;
/// In place of that job, if the problem itself has outlasted one: its main line would only do so again.
pub(crate) const UNSOLVED_TREE: u64 = 100_000;
/// One move that the tree does not have, for a proof and for a guess.
pub(crate) const ADDED_MOVE: u64 = 40_000;
pub(crate) const GUESSED_MOVE: u64 = 1_000;
/// Solving the diagram with another goal or other targets, to offer those or to see whether a tree fits.
pub(crate) const OTHER_READING: u64 = 6_000;
/// The same for a proof about the stones that a tree is about, where the diagram's own reading has none.
pub(crate) const TREE_READING: u64 = 50_000;

/// Posing the problem for an explorer.
pub(crate) const EXPLORER_START: u64 = 100_000;
/// One of its answers.
pub(crate) const EXPLORER_ANSWER: u64 = 30_000;
/// Judging all the moves of a position.
pub(crate) const EXPLORER_MOVES: u64 = 200_000;
/// All the answers that a web page carries for one game.
pub(crate) const PAGE_GAME: u64 = 60_000;
/// One of those, so that a hard one does not starve the rest.
pub(crate) const PAGE_ANSWER: u64 = 2_000;
