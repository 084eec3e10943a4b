//! What the checker is asked, and what it answers.

use goseki_go::{Board, Colour, Move, Point, PointSet};

/// That `winner` wins a question, with every point outside `area` given to the other side but for
/// the winner's stones among `walls`. No stone outside the area can be captured.
pub struct Claim<'a> {
    pub board: &'a Board,
    pub area: PointSet,
    pub walls: PointSet,
    pub winner: Colour,
    /// The side that has an aim for one of the targets.
    pub side: Colour,
    pub aim: Aim,
    pub targets: &'a [PointSet],
    /// If the side loses any of these, it must kill at least as many stones.
    pub counted: &'a [PointSet],
    pub threats: Threats,
    /// Whether this is the paper's game: a capture makes walls of the chains that touched the
    /// captured one, and an even trade is no gain.
    pub captors_live: bool,
    /// A point that the side which moves first may not retake at once.
    pub ko: Option<Point>,
    /// The moves before the position in question. A ko may be retaken at once among them.
    pub played: &'a [(Colour, Move)],
    pub to_play: Colour,
    /// The only points that the next move may take.
    pub first_moves: Option<PointSet>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Capture the stones.
    Capture,
    /// Capture them and hold one of their points.
    Kill,
    /// Capture them and hold all their points.
    Clear,
    /// Make one of them safe, or hold all their points.
    Live,
    /// Join one of them to a wall.
    Join,
}

#[derive(Clone, Copy)]
pub struct Threats {
    pub holder: Colour,
    pub count: u8,
    /// Whether they are gone once their holder answers a pass with a pass, before it spends one.
    pub is_removable: bool,
    /// Whether a ko is retaken only after a pass for it, which is written as the banned move.
    pub passes_for_ko: bool,
}

/// The solver, as the checker sees it.
pub trait Strategy {
    /// The winner's move after these, or `None` if there is no time to find it.
    fn reply(&mut self, played: &[(Colour, Move)]) -> Option<Move>;

    /// Counts one position, and says whether there is time for it.
    fn may_go_on(&mut self) -> bool;
}

/// What a separate checker made of a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verified {
    /// Every defence was answered.
    Confirmed {
        /// The positions that this took.
        positions: u64,
    },
    /// The proof is too large to replay within the budget.
    Unfinished,
    /// The supposed winner loses after these moves, which is a defect in the solver.
    Refuted(Vec<(Colour, Move)>),
}

#[doc(hidden)]
impl Verified {
    /// The verdict on two proofs together.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (refuted @ Self::Refuted(_), _) | (_, refuted @ Self::Refuted(_)) => refuted,
            (Self::Confirmed { positions }, Self::Confirmed { positions: more }) => {
                Self::Confirmed { positions: positions + more }
            }
            _ => Self::Unfinished,
        }
    }
}
