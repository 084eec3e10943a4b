//! What the checker is asked, and what it answers.

use goseki_go::{Board, Colour, Move, Point, PointSet};

/// The claim that `winner` wins a fight inside `area`.
///
/// Outside the area, the winner has only its stones among `walls`, and every other point counts as
/// a stone of the loser's. No stone outside the area can be captured.
pub struct Claim<'a> {
    pub board: &'a Board,
    pub area: PointSet,
    pub walls: PointSet,
    /// The places where the area ends at an empty edge, beside a wall on the second line: the last point
    /// of the first line, and the one above it. Once the winner has that, it can follow a crawl to the
    /// corner, so the loser's move on the first is left out.
    pub lanes: Vec<[Point; 2]>,
    pub winner: Colour,
    /// The side that tries to achieve `aim`. One of the `targets` is enough.
    pub side: Colour,
    pub aim: Aim,
    pub targets: &'a [PointSet],
    /// Other groups whose deaths count. If `side` loses stones of its own, it succeeds only by
    /// killing at least as many.
    pub counted: &'a [PointSet],
    pub threats: Threats,
    /// Whether `side` also succeeds by a repetition with no pass in it, such as a triple ko.
    pub wins_cycles: bool,
    /// Whether Gurvich's rule holds: the chains that capture a chain can never be captured
    /// themselves, and `side` must kill more stones than it loses.
    pub captors_live: bool,
    /// A point that the side which moves first may not retake at once.
    pub ko: Option<Point>,
    /// The moves before the position in question. A ko may be retaken at once among them.
    pub played: &'a [(Colour, Move)],
    pub to_play: Colour,
    /// The only points that the next move may take.
    pub first_moves: Option<PointSet>,
}

/// What the side must do with a target. A side *holds* a point once it has a stone there that can
/// never be captured, or the point is in an eye of such stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Capture every stone of the stake.
    Capture,
    /// Capture every stone, and hold one of their points. So stones that are given up in a
    /// snapback, in a nakade or for play under the stones are not killed.
    Kill,
    /// Capture every stone, and hold all their points, so that the owner gets no new stone there.
    Clear,
    /// Make one of the stones safe from capture for good, or hold all their points with new ones:
    /// independent life, as opposed to seki.
    Live,
    /// Join one of the stones to a wall. Two eyes are not enough.
    Join,
}

impl Aim {
    /// Whether the targets are the side's own stones.
    pub fn is_defence(self) -> bool {
        matches!(self, Self::Live | Self::Join)
    }
}

/// Ko threats elsewhere on the board. Each lets its holder retake a ko at once.
#[derive(Clone, Copy)]
pub struct Threats {
    pub holder: Colour,
    pub count: u8,
    /// Whether the opponent can remove the threats. They are gone once the opponent passes and
    /// their holder passes too, unless a ko was retaken before that.
    pub is_removable: bool,
    /// Whether a side must pass for a ko before it retakes it, as in the Japanese rules after the
    /// game. That pass is written as a move on the banned point.
    pub passes_for_ko: bool,
}

/// The solver, as the checker sees it.
pub trait Strategy {
    /// The winner's next move after `played`, other than those `tried`. `None` if none is found. If the
    /// winner `must_press`, a pass gains nothing, since the loser can pass too.
    fn reply(
        &mut self,
        played: &[(Colour, Move)],
        must_press: bool,
        tried: &[Move],
    ) -> Option<Move>;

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
    /// The replay did not reach the end of every line, mostly for lack of budget.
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
