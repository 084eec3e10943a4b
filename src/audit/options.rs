//! What the user asks of a problem.

use std::num::NonZeroUsize;

use goseki_go::{Colour, PointSet};

use crate::problem::{Goal, Solver};

/// What the problem is, and what is wanted of it. Start from `CheckOptions::default()`: whatever is
/// left out is taken from the record, or inferred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The side to move.
    pub to_play: Option<Colour>,
    /// Its task.
    pub goal: Option<Goal>,
    /// A stone of each chain at stake. Those of both colours make a race.
    pub targets: PointSet,
    /// The points that the first move must be among.
    pub region: Option<PointSet>,
    /// The points where play may happen.
    pub area: Option<PointSet>,
    /// How the solution tree is marked, by its name, such as `main-line`.
    pub convention: Option<String>,
    /// Solves it with the other side to move too.
    pub both_sides: bool,
    /// Grades every first move.
    pub all_moves: bool,
    /// Has a separate checker replay the proof.
    pub verify: bool,
    /// Works out a solution tree, for [`Checked::with_solution`](crate::study::Checked::with_solution).
    pub solution_tree: bool,
    /// The most bytes for the search's tables, in place of 56 MB. Their size can change what a
    /// budget in nodes proves.
    pub memory: Option<usize>,
    /// The threads on this one problem. With more than one, what a budget in nodes proves may
    /// differ from run to run.
    pub threads: Option<NonZeroUsize>,
}

impl CheckOptions {
    pub(crate) const MEMORY: usize = 56 << 20;

    pub(crate) fn solver(&self) -> Solver {
        Solver::new(self.memory.unwrap_or(Self::MEMORY), self.threads.map_or(1, NonZeroUsize::get))
    }
}
