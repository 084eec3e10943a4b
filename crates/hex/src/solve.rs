//! Solves a position: the winner, the winning moves, a line, and the reasons.

use goseki_dfpn::Budget;

use super::engine::{self, Proof, Prover, Reasoner};
use super::explanation::{Explanation, Refutation, WinSet, mustplay};
use super::{Board, Cell, Colour};

/// What to solve, and with how much memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Find every winning move, and not just one.
    pub all_moves: bool,
    /// Play Reverse Hex, in which the player who connects loses.
    pub reverse: bool,
    /// The most bytes for the search's tables, which start small. 256 MB by default.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { all_moves: false, reverse: false, memory: 256 << 20 }
    }
}

/// What has been proved of a position. Nothing in it is a guess.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// The winner under perfect play, or `None` if the budget ended first.
    pub winner: Option<Colour>,
    /// One winning move for the player to move, or with [`Options::all_moves`] each of them,
    /// sorted. Empty if that player loses or the game is over.
    pub winning: Vec<Cell>,
    /// With [`Options::all_moves`], the moves that the budget left undecided, sorted.
    pub undecided: Vec<Cell>,
    /// Moves by the players in turn: the winner's against a stiff defence, until the winner has a
    /// virtual connection, the game is over, or the budget ends.
    pub line: Vec<Cell>,
    /// For normal Hex with all moves.
    #[doc(hidden)]
    pub explanation: Option<Explanation>,
}

/// A budget in nodes that gives about as much time on a large board as on a small one: of the order
/// of a minute.
pub fn default_budget(board: &Board) -> Budget {
    let empty = board.holding(None).count().max(1) as u64;
    Budget::nodes(1_000_000_000 / (empty * empty))
}

/// Solves a position, with no swap rule.
pub fn solve(board: &Board, to_play: Colour, options: &Options, budget: &mut Budget) -> Solution {
    let mut task = Task { board, to_play, budget, solution: Solution::default() };
    if let Some(connected) = board.connected() {
        task.solution.winner = Some(if options.reverse { !connected } else { connected });
    } else if options.reverse {
        let prover = &mut *engine::reverse(board, to_play, options.memory);
        let proof = task.find_winner(prover);
        if options.all_moves && proof.is_none_or(|proof| proof.winner == to_play) {
            task.try_moves(prover, board.holding(None).collect());
        }
    } else {
        let reasoner = &mut *engine::normal(board, to_play, options.memory);
        let proof = task.find_winner(reasoner);
        if options.all_moves {
            task.solution.explanation = Some(task.explain(reasoner, proof));
        }
    }
    // The table may know of a winning move although the budget ended on the position itself.
    if !task.solution.winning.is_empty() {
        task.solution.winner = Some(to_play);
    }
    task.solution.winning.sort_unstable();
    task.solution.undecided.sort_unstable();
    task.solution
}

struct Task<'a> {
    board: &'a Board,
    to_play: Colour,
    budget: &'a mut Budget,
    solution: Solution,
}

impl Task<'_> {
    fn find_winner(&mut self, prover: &mut dyn Prover) -> Option<Proof> {
        let proof = prover.prove(&[], self.budget)?;
        self.solution.winner = Some(proof.winner);
        self.solution.winning.extend(proof.by);
        let line = &mut self.solution.line;
        let mut next = proof.by.or_else(|| prover.defence(&[]));
        while let Some(cell) = next {
            line.push(cell);
            next = prover
                .prove(line, self.budget)
                .and_then(|after| after.by.or_else(|| prover.defence(line)));
        }
        Some(proof)
    }

    fn explain(&mut self, reasoner: &mut dyn Reasoner, proof: Option<Proof>) -> Explanation {
        let mut explanation = Explanation {
            filled: reasoner.filled(),
            threats: reasoner.threats(),
            ..Default::default()
        };
        if let Some(Proof { winner, win_set, .. }) = proof {
            explanation.win_set = win_set;
            explanation.connection = reasoner.connection(&self.solution.line, winner);
        }
        if explanation.threats.is_empty() {
            // A pass is only a short cut, and may be harder to solve than any move.
            match self.budget.share(0.25, |budget| reasoner.prove_pass(budget)) {
                Some(pass) if pass.winner == self.to_play => explanation.can_pass = true,
                Some(pass) => explanation.threats.push(pass.into()),
                None => {}
            }
        }
        explanation.mustplay = mustplay(self.board.holding(None), &explanation.threats);
        if explanation.can_pass {
            self.solution.winning.clone_from(&explanation.mustplay);
            return explanation;
        }
        // The refutation of a strong move tends to dispose of the weak ones.
        let (candidates, mut open) = (reasoner.candidates(), explanation.mustplay.clone());
        open.sort_by_key(|cell| candidates.iter().position(|it| it == cell).unwrap_or(usize::MAX));
        explanation.refutations = self.try_moves(reasoner, open);
        if self.solution.winner == Some(!self.to_play) {
            self.solution.undecided.clear();
        }
        explanation
    }

    /// Sorts the moves into winning and undecided ones, and returns why the rest lose.
    fn try_moves(&mut self, prover: &mut dyn Prover, mut open: Vec<Cell>) -> Vec<Refutation> {
        let Solution { winning, undecided, .. } = &mut self.solution;
        let mut refutations = Vec::new();
        while !open.is_empty() {
            let tried = open.remove(0);
            if winning.contains(&tried) {
                continue;
            }
            if self.board.twin(tried).is_some_and(|twin| winning.contains(&twin)) {
                winning.push(tried);
                continue;
            }
            let known = refutations.iter().find_map(|known| turned(self.board, known, tried));
            let win_set = match known.ok_or_else(|| prover.prove(&[tried], self.budget)) {
                Ok(win_set) => win_set,
                Err(Some(proof)) if proof.winner != self.to_play => proof.into(),
                Err(proof) => {
                    if proof.is_some() { &mut *winning } else { &mut *undecided }.push(tried);
                    continue;
                }
            };
            let misses = |cell: &mut Cell| !win_set.cells.contains(cell);
            let mut also: Vec<Cell> = open.extract_if(.., misses).collect();
            also.extend(undecided.extract_if(.., misses));
            also.sort_unstable();
            refutations.push(Refutation { tried, win_set, also });
        }
        refutations
    }
}

/// The win-set of a known refutation, turned by 180 degrees, if the position is symmetric under
/// that turn and the turned win-set refutes `tried`.
fn turned(board: &Board, known: &Refutation, tried: Cell) -> Option<WinSet> {
    let twin = board.twin(tried)?;
    (twin == known.tried || known.also.contains(&twin)).then(|| WinSet {
        key: known.win_set.key.and_then(|key| board.twin(key)),
        cells: known.win_set.cells.iter().rev().filter_map(|&cell| board.twin(cell)).collect(),
    })
}

impl From<Proof> for WinSet {
    fn from(proof: Proof) -> Self {
        Self { key: proof.by, cells: proof.win_set }
    }
}
