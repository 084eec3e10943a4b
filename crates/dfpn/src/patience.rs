//! Which move to search next, and for how long.

use super::Numbers;

/// How long the search stays with a move before it chooses again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Until the move looks this many percent worse than the next best (Pawlewicz and Lew's 1 + ε).
    /// This suits a game whose numbers grow with the work that is left.
    Percent(u64),
    /// For this many nodes at first, and then for as many as it has had. The nodes count against
    /// the move, so that one which only looks cheap cannot starve the rest. This suits numbers that
    /// are guessed afresh in each position: they stay small however large the search grows.
    Nodes(u64),
}

/// What is known of the search after a move.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The proof number of the move, before any search and as it stands.
    pub first: u32,
    pub now: u32,
    pub nodes: u64,
}

/// Where the search of a position stops, if it is not decided before.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub numbers: Numbers,
    /// As a count of the budget's spent nodes.
    pub spent: u64,
}

impl Limits {
    pub const NONE: Self =
        Self { numbers: Numbers { win: u32::MAX, loss: u32::MAX }, spent: u64::MAX };

    pub fn are_reached(&self, numbers: Numbers, spent: u64) -> bool {
        numbers.win >= self.numbers.win || numbers.loss >= self.numbers.loss || spent >= self.spent
    }
}

/// The move to search next.
pub(super) struct Choice {
    pub effort: Effort,
    /// The numbers of the position before the move, and the disproof number of the move.
    pub numbers: Numbers,
    pub disproof: u32,
    /// The cost of the second-best move.
    pub second: u128,
}

impl Patience {
    /// The move with the least cost is searched next. By nodes, the cost grows with what the move has
    /// had, and with both guesses at what it needs. The powers are those that proved most on Go problems.
    #[inline]
    pub(super) fn cost(self, Effort { first, now, nodes }: Effort) -> u128 {
        match self {
            Self::Percent(_) => now.into(),
            Self::Nodes(least) => (u128::from(now).pow(2) * u128::from(first))
                .saturating_mul(u128::from(least + nodes)),
        }
    }

    /// The limits after the chosen move, from those before it.
    pub(super) fn limits(self, before: Limits, choice: &Choice, spent: u64) -> Limits {
        match self {
            Self::Percent(percent) => {
                let switch_at = choice.second.saturating_mul(u128::from(100 + percent)) / 100 + 1;
                let numbers = Numbers {
                    win: (before.numbers.loss - choice.numbers.loss)
                        .saturating_add(choice.disproof),
                    loss: u128::from(before.numbers.win).min(switch_at) as u32,
                };
                Limits { numbers, ..before }
            }
            Self::Nodes(least) => {
                Limits { spent: before.spent.min(spent + choice.effort.nodes.max(least)), ..before }
            }
        }
    }
}
