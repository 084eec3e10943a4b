//! Classes, moves and lines of best play, built from yes-or-no answers to who wins.

use goseki_dfpn::Budget;

use super::search::Question;
use super::search_or_table::SearchOrTable;
use super::{Cell, Class, Game, Matrix, Move, Outcome, Player};

const MAX_LINE: usize = 1000;

/// An exact solver for one version of the game. It is cheap to make, and remembers what it has
/// proved, so reuse it for related matrices. Each answer is `None` if the budget runs out.
pub struct Solver {
    prover: SearchOrTable,
}

/// All that was proved about a matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The class, unless the budget ran out.
    pub class: Option<Class>,
    /// The game when R moves first.
    pub row_first: Opening,
    /// The game when C moves first.
    pub column_first: Opening,
}

/// The game with one player first. A positive entry that is in none of the lists loses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// How best play ends, unless the budget ran out.
    pub outcome: Option<Outcome>,
    /// The first moves that win.
    pub winning: Vec<Cell>,
    /// The first moves that draw.
    pub drawing: Vec<Cell>,
    /// The first moves on which the budget ran out.
    pub unknown: Vec<Cell>,
    /// Best play by turns to the end of the game, or as far as the budget went, or for 1000 moves.
    pub line: Vec<Move>,
}

impl Solution {
    /// The game when `first` moves first.
    pub fn opening(&self, first: Player) -> &Opening {
        match first {
            Player::Row => &self.row_first,
            Player::Column => &self.column_first,
        }
    }
}

impl Solver {
    /// A solver whose memory grows as needed, to at most 256 MB.
    pub fn new(game: Game) -> Self {
        Self::with_memory(game, 256 << 20)
    }

    /// A solver that takes at most this many bytes. Less memory costs only time.
    pub fn with_memory(game: Game, bytes: usize) -> Self {
        Self { prover: SearchOrTable::new(game, bytes) }
    }

    /// The class alone, which is less work than [`solve`](Self::solve).
    pub fn class(&mut self, matrix: &Matrix, budget: &mut Budget) -> Option<Class> {
        use Player::{Column, Row};
        let row_wins_first = self.wins(matrix, Row, Row, budget)?;
        if row_wins_first && self.wins(matrix, Row, Column, budget)? {
            return Some(Class::RowWins);
        }
        Some(match (row_wins_first, self.wins(matrix, Column, Column, budget)?) {
            (true, true) => Class::FirstWins,
            (true, false) => Class::RowWinsOrDraw,
            (false, true) if self.wins(matrix, Column, Row, budget)? => Class::ColumnWins,
            (false, true) => Class::ColumnWinsOrDraw,
            (false, false) => Class::of_seki(
                self.find_move(matrix, Row, Column, budget)?.is_some(),
                self.find_move(matrix, Column, Row, budget)?.is_some(),
            ),
        })
    }

    /// The class, the value of every move, and a line of best play with each player first.
    pub fn solve(&mut self, matrix: &Matrix, budget: &mut Budget) -> Solution {
        // The class matters most, so it has the first call on the budget.
        let class = budget.share(0.8, |budget| self.class(matrix, budget));
        let mut row_first = budget.share(0.7, |budget| self.opening(matrix, Player::Row, budget));
        let mut column_first = self.opening(matrix, Player::Column, budget);
        let class = class.or_else(|| self.class(matrix, budget));
        row_first.line = budget.share(0.5, |budget| self.line(matrix, Player::Row, budget));
        column_first.line = self.line(matrix, Player::Column, budget);
        Solution { class, row_first, column_first }
    }

    /// How best play ends when `first` moves first.
    pub fn outcome(
        &mut self,
        matrix: &Matrix,
        first: Player,
        budget: &mut Budget,
    ) -> Option<Outcome> {
        for player in [first, first.opponent()] {
            if self.wins(matrix, player, first, budget)? {
                return Some(Outcome::Win(player));
            }
        }
        Some(Outcome::Draw)
    }

    /// Best play by turns, until the game ends or the budget does.
    pub(crate) fn line(
        &mut self,
        matrix: &Matrix,
        first: Player,
        budget: &mut Budget,
    ) -> Vec<Move> {
        let (mut matrix, mut mover, mut line) = (matrix.clone(), first, Vec::new());
        while let Some(best) = self.best_move(&matrix, mover, budget) {
            line.push(best);
            if let Move::Reduce(cell) = best {
                let Ok(next) = matrix.after(cell, mover, self.game()) else { break };
                matrix = next;
            }
            if line.ends_with(&[Move::Pass; 2]) || line.len() == MAX_LINE || budget.is_spent() {
                break;
            }
            mover = mover.opponent();
        }
        line
    }

    /// An [`Opening`] with everything filled in but its `line`.
    fn opening(&mut self, matrix: &Matrix, first: Player, budget: &mut Budget) -> Opening {
        let outcome = self.outcome(matrix, first, budget);
        let mut opening = Opening { outcome, ..Opening::default() };
        if outcome != Some(Outcome::Win(first.opponent())) {
            for cell in matrix.cells() {
                let next = matrix.after(cell, first, self.game());
                match next.map_or_else(Some, |it| self.outcome(&it, first.opponent(), budget)) {
                    Some(Outcome::Win(winner)) if winner == first => opening.winning.push(cell),
                    Some(Outcome::Win(_)) => {}
                    Some(Outcome::Draw) => opening.drawing.push(cell),
                    None => opening.unknown.push(cell),
                }
            }
        }
        if !opening.winning.is_empty() {
            opening.outcome = Some(Outcome::Win(first));
        }
        opening
    }

    /// A move that wins, if `mover` is the attacker, or else one that stops the attacker.
    fn find_move(
        &mut self,
        matrix: &Matrix,
        mover: Player,
        attacker: Player,
        budget: &mut Budget,
    ) -> Option<Option<Cell>> {
        for cell in self.prover.search.ranked_moves(matrix, mover) {
            let attacker_wins = match matrix.after(cell, mover, self.game()) {
                Ok(next) => self.wins(&next, attacker, mover.opponent(), budget)?,
                Err(outcome) => outcome == Outcome::Win(attacker),
            };
            if attacker_wins == (attacker == mover) {
                return Some(Some(cell));
            }
        }
        Some(None)
    }
}

#[doc(hidden)]
impl Solver {
    pub fn game(&self) -> Game {
        self.prover.game
    }

    /// A move that keeps the best outcome. In a draw it is a pass, if that is safe; a lost player
    /// goes on with the race.
    pub fn best_move(
        &mut self,
        matrix: &Matrix,
        mover: Player,
        budget: &mut Budget,
    ) -> Option<Move> {
        let opponent = mover.opponent();
        let cell = if self.wins(matrix, mover, mover, budget)? {
            self.find_move(matrix, mover, mover, budget)?
        } else if !self.wins(matrix, opponent, opponent, budget)? {
            None
        } else if self.wins(matrix, opponent, mover, budget)? {
            let moves = self.prover.search.ranked_moves(matrix, mover);
            moves.into_iter().find(|&cell| matrix.after(cell, mover, self.game()).is_ok())
        } else {
            self.find_move(matrix, mover, opponent, budget)?
        };
        Some(cell.map_or(Move::Pass, Move::Reduce))
    }

    /// Whether `attacker` wins with `first` to move.
    pub fn wins(
        &mut self,
        matrix: &Matrix,
        attacker: Player,
        first: Player,
        budget: &mut Budget,
    ) -> Option<bool> {
        self.prover.wins(Question { matrix, attacker, first }, budget)
    }
}
