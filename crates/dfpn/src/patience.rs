//! Which move to search next, and for how long.

use super::Numbers;
use super::outlook::Outlook;

/// A move counts as if it had had this many nodes before its first.
const HEAD_START: u64 = 100;

/// How long the search stays with a move before it chooses again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Until the move looks this many percent worse than the next best (Pawlewicz and Lew's 1 + ε).
    /// This suits a game whose numbers grow with the work that is left.
    Percent(u64),
    /// For this many nodes more than it has had, which is enough to get back to where it stopped. The
    /// nodes count against the move, so that one which only looks cheap cannot starve the rest. This suits
    /// numbers that are guessed afresh in each position: they stay small however large the search grows.
    Nodes(u64),
}

/// What is known of the search after a move.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The proof number of the move, before any search and as it stands.
    pub first: u32,
    pub now: u32,
    pub nodes: u64,
    /// For the opponent.
    pub outlook: Outlook,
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
    pub second: u64,
}

impl Patience {
    /// The cost of each move of a position, where `all` is the outlook of its open moves together. The
    /// cheapest is searched next.
    ///
    /// By nodes, it is the logarithm of a product: of the nodes that the move has had, of both guesses at what it
    /// needs, and of how badly its search is going. The factors are those that proved most on Go problems.
    #[inline]
    pub(super) fn cost(self, all: Outlook) -> impl Fn(Effort) -> u64 {
        let all = (all + Outlook::of(0.0, 10.0)).mean();
        // A move with no search yet looks a little like the others.
        let untried = Outlook::of(0.35 * all, 50.0);
        // Where they all look bad, it counts for more which is least so.
        let weight = 13.0 + 5.0 * all;
        move |Effort { first, now, nodes, outlook }| match self {
            Self::Percent(_) => now.into(),
            Self::Nodes(_) => {
                let guesses = 2.0 * log2(now as f32) + log2(first as f32);
                let cost = guesses
                    + log2((HEAD_START + nodes) as f32)
                    + weight * (1.0 + (outlook + untried).mean());
                (256.0 * cost) as u64
            }
        }
    }

    /// The limits after the chosen move, from those before it.
    pub(super) fn limits(self, before: Limits, choice: &Choice, spent: u64) -> Limits {
        match self {
            Self::Percent(percent) => {
                let switch_at = choice.second.saturating_mul(100 + percent) / 100 + 1;
                let numbers = Numbers {
                    win: (before.numbers.loss - choice.numbers.loss)
                        .saturating_add(choice.disproof),
                    loss: u64::from(before.numbers.win).min(switch_at) as u32,
                };
                Limits { numbers, ..before }
            }
            Self::Nodes(least) => {
                Limits { spent: before.spent.min(spent + choice.effort.nodes + least), ..before }
            }
        }
    }
}

/// Roughly the logarithm of a number that is at least 1. Unlike `f32::log2`, it gives the same bits on every machine.
#[inline]
fn log2(number: f32) -> f32 {
    (number.to_bits() - 1_f32.to_bits()) as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}
