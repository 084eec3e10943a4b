//! Chooses between the two ways to learn who wins.
//!
//! The search is quick when a player wins, but to prove a draw it must try everything. The table
//! of all smaller matrices has a cost that is known beforehand. So the search goes first, and gives
//! way to the table once it has spent a share of that cost.

use goseki_dfpn::Budget;

use super::retrograde::Retrograde;
use super::search::{Question, Search};
use super::{Game, Matrix};

/// The nodes that the search may always spend: about the cost of setting up a table.
const FREE_NODES: u64 = 50;

/// The search may spend the table's cost divided by this.
const SEARCH_SHARE: u64 = 10;

pub(super) struct SearchOrTable {
    pub game: Game,
    memory: usize,
    pub search: Search,
    /// The matrix from which the latest questions descend. One table can answer them all.
    root: Option<Matrix>,
    /// Planned when the search fails to answer within `FREE_NODES`, and filled only once `patience`
    /// has run out too.
    table: Option<Retrograde>,
    /// The nodes that the search may still spend on the matrices of that table.
    patience: u64,
}

impl SearchOrTable {
    pub fn new(game: Game, memory: usize) -> Self {
        let search = Search::new(game, memory);
        Self { game, memory, search, root: None, table: None, patience: 0 }
    }

    /// The answer, unless the budget ends first.
    pub fn wins(&mut self, question: Question, budget: &mut Budget) -> Option<bool> {
        let Question { matrix, attacker, first } = question;
        if !self.table.as_ref().is_some_and(|table| table.covers(matrix)) {
            let root = match &mut self.root {
                Some(root) if root.covers(matrix) => root,
                other => other.insert(matrix.clone()),
            };
            let quick = budget.capped(FREE_NODES, |budget| self.search.wins(question, budget));
            if quick.is_some() || budget.is_spent() {
                return quick;
            }
            let plan =
                |top| Retrograde::plan(top, self.memory / 8 * 7).filter(|it| it.covers(matrix));
            self.table = plan(root).or_else(|| plan(matrix));
            self.patience = self.table.as_ref().map_or(0, |table| table.cost() / SEARCH_SHARE);
        }
        let Some(table) = &mut self.table else {
            return self.search.wins(question, budget);
        };
        if !table.is_filled() {
            let before = budget.spent();
            let answer = budget.capped(self.patience, |budget| self.search.wins(question, budget));
            self.patience = self.patience.saturating_sub(budget.spent() - before);
            if answer.is_some() || budget.is_spent() {
                return answer;
            }
            if !budget.clone().spend(table.cost()) {
                return self.search.wins(question, budget);
            }
            self.search.transpositions.shrink_to(self.memory / 8);
            table.fill(self.game, budget)?;
        }
        budget.spend(1);
        Some(table.wins(matrix, attacker, first))
    }
}
