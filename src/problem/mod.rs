//! Life-and-death problems: what a bare diagram asks, and its answer.
//!
//! ```
//! use goseki::Budget;
//! use goseki::problem::{Options, Outcome, Solver};
//! use goseki::sgf::Record;
//!
//! let record: Record = "(;SZ[9]AW[ah][bh][ch][dh][di]AB[ag][bg][cg][dg][eg][eh][ei]PL[B])".parse()?;
//! let mut solver = Solver::new(16 << 20);
//! let solution = solver.solve(&record.start(), &Options::default(), &mut Budget::nodes(100_000))?;
//! assert_eq!((solution.grade.outcome, solution.grade.proved), (Outcome::Kill, true));
//! assert_eq!(solution.grade.best, Some("B1".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod attempt;
mod choice;
mod claim;
mod grade;
mod guess;
mod hull;
mod inquiry;
mod ladder;
mod naming;
mod solver;
mod stakes;
#[cfg(test)]
mod tests;

pub(crate) use crate::life::Verified;
pub use grade::{Grade, Ko, KoKind, Outcome};
pub use solver::Solver;
pub(crate) use stakes::Stakes;

use crate::go::{Board, Colour, Move, Point, PointSet, Rules};
use crate::life::Scene;

/// What the user knows of a problem. Whatever is left out is inferred.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The side to move, if it is not the position's.
    pub to_play: Option<Colour>,
    /// A stone of each chain at stake. Of one colour, the goal is that some of them live; of both,
    /// it is a capturing race.
    pub targets: PointSet,
    /// Points that the diagram marks. The stones on them are tried first as the targets.
    pub marked: PointSet,
    /// The points that the first move must be among.
    pub region: Option<PointSet>,
    /// The points where play may happen.
    pub area: Option<PointSet>,
    /// Decides bent four in the corner.
    pub rules: Rules,
}

/// A position in which no problem can be posed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoProblem {
    /// A target is not a stone.
    #[error("there is no stone on {0} to be a target")]
    NoStone(Point),
    /// No group looks surrounded.
    #[error("no surrounded group was found; name a stone with --target")]
    NoTarget,
    /// The fight is too large to search.
    #[error(
        "the area has more than 127 points to search; narrow it with --area, or name a stone with --target"
    )]
    TooLarge,
}

/// A problem as it was understood. A proof holds under these assumptions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    to_play: Colour,
    stakes: Stakes,
    /// The position, with a rim of stones where the area meets the open board.
    framed: Board,
    ko: Option<Point>,
    area: PointSet,
    walls: PointSet,
    rim: PointSet,
    region: Option<PointSet>,
    rules: Rules,
}

impl Problem {
    /// The side that moves first.
    pub fn to_play(&self) -> Colour {
        self.to_play
    }

    /// The owner of the stones at stake, or `None` in a capturing race.
    pub fn defender(&self) -> Option<Colour> {
        match self.stakes {
            Stakes::Group { defender, .. } => Some(defender),
            Stakes::Race(_) => None,
        }
    }

    /// The stones at stake.
    pub fn targets(&self) -> PointSet {
        self.stakes.stones()
    }

    /// The points where play was searched.
    pub fn area(&self) -> PointSet {
        self.area
    }

    /// The stones round the area that are taken to be alive.
    pub fn walls(&self) -> PointSet {
        self.walls
    }

    /// The empty points just outside the area that are taken to belong to this side.
    pub fn rim(&self, colour: Colour) -> PointSet {
        self.rim & self.framed.stones(colour)
    }

    /// The same problem in an area that also holds these points, so that a line through them can be
    /// graded. `None` if that is too large to search.
    pub(crate) fn including(&self, points: &PointSet) -> Option<Self> {
        let mut board = self.framed.clone();
        board.remove(&self.rim);
        let more = (*points & board.empty()) - self.area;
        if more.is_empty() {
            return Some(self.clone());
        }
        let area = self.area | self.targets() | (more.grown() & board.empty());
        let area::Staging { framed, area, walls, rim } = area::frame(&board, &self.stakes, area);
        Some(Self { framed, area, walls, rim, ..*self }).filter(|wider| wider.scene().fits())
    }

    /// Whether a side's stones in a race are so few that it would give them up to kill, as in a nakade.
    fn may_sacrifice(&self, side: Colour) -> bool {
        let Stakes::Race(stones) = self.stakes else { return false };
        stones[side].len() < area::LARGE_CHAIN && 2 * stones[side].len() <= stones[!side].len()
    }

    fn scene(&self) -> Scene<'_> {
        Scene { board: &self.framed, area: self.area, walls: self.walls | self.rim, ko: self.ko }
    }
}

/// A problem and its answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// What was assumed.
    pub problem: Problem,
    /// The result of best play, and the first move.
    pub grade: Grade,
    /// Best play, in turn from the side to move. A ko retaken at once stands for a threat and its answer.
    pub line: Vec<Move>,
}
