//! The result of best play in a problem.

use goseki_go::{Colour, Move};
use goseki_life::{Finding, KoKind, Outcome};

use super::goal::Goal;

/// The result of best play from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What becomes of the stones at stake. If it is proved, so is that `best` reaches it.
    pub outcome: Finding<Outcome>,
    /// The kind of the ko, if the outcome is one and the search could tell.
    pub ko_kind: Option<KoKind>,
    /// A best move for the side to move.
    pub best: Option<Move>,
    /// The problem's goal, which says what a kill and life mean.
    pub(crate) goal: Goal,
}

impl Grade {
    pub(super) const UNKNOWN: Self =
        Self { outcome: Finding::Unknown, ko_kind: None, best: None, goal: Goal::Kill };

    /// The grade of a line of best play, which is empty if no move is needed.
    pub(crate) fn new(outcome: Finding<Outcome>, goal: Goal, line: &[Move]) -> Self {
        Self { outcome, ko_kind: None, best: line.first().copied().or(Some(Move::Pass)), goal }
    }

    /// Whether the outcome is proved.
    pub fn is_proved(&self) -> bool {
        self.outcome.is_proved()
    }

    /// The side that kills or lives. `None` for seki, ko, unknown, and a race in which both live.
    pub fn winner(&self) -> Option<Colour> {
        match self.outcome.found()? {
            Outcome::Life(side) if self.goal != Goal::Race => Some(side),
            _ => self.outcome.killer(),
        }
    }

    /// How good the result is for a side: more is better. Only grades of one problem compare.
    pub(crate) fn rank(&self, colour: Colour) -> i8 {
        self.outcome.found().map_or(0, |outcome| outcome.rank(colour))
    }
}
