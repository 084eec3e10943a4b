//! An answer together with its standing.

use goseki_go::{Colour, Move, PointSet};

use super::outcome::{Fate, Outcome};
use crate::search::{Aim, Question, Turn};

#[derive(Clone, Debug)]
pub enum Finding {
    Proved(Proof),
    /// The answer in a frame whose rim is shared out, where the winner had a share.
    Estimated(Proof),
    /// The budget ended, or the two halves do not meet. The longest stake's fate lies in this range.
    Unknown(Fate, Fate),
}

impl Finding {
    pub fn proved(self) -> Option<Proof> {
        if let Self::Proved(proof) = self { Some(proof) } else { None }
    }

    /// The result of the search, proved or not.
    pub fn found(self) -> Option<Proof> {
        match self {
            Self::Proved(proof) | Self::Estimated(proof) => Some(proof),
            Self::Unknown(..) => None,
        }
    }
}

/// An outcome and the answers that it rests on. Only this module can make one.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) outcome: Outcome,
    pub(super) turn: Turn,
    /// The stake whose fate gives the outcome, and that fate.
    pub(super) deciding: (PointSet, Fate),
    /// Whether the outcome, which is then a ko, is a repetition that the attacker can force.
    pub(super) is_cycle: bool,
    /// The one that shows the outcome best comes first.
    pub(super) lemmas: Vec<Lemma>,
}

impl Proof {
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The position that it is about.
    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    /// Whether a kill needs the ko threats to be removed first.
    pub fn is_by_rule(&self) -> bool {
        self.deciding.1 == Fate::DeadByRule
    }

    /// Whether a side could kill, and refrains because it would lose more.
    pub fn forgoes_a_kill(&self) -> bool {
        let is_kill = |it: &&Lemma| it.question.aim == Aim::Kill && !it.question.counted.is_empty();
        self.lemmas.iter().filter(is_kill).any(|it| !it.succeeds())
    }

    /// The points on which play was read, for the half that this side wins.
    pub fn area_for(&self, side: Colour) -> PointSet {
        PointSet::union(self.lemmas.iter().filter(|it| it.winner == side).map(|it| it.area))
    }

    /// The points on which play was read.
    pub fn area(&self) -> PointSet {
        PointSet::union(self.lemmas.iter().map(|lemma| lemma.area))
    }
}

/// The answer to one question, which holds whoever owns what lies beyond the area.
#[derive(Clone, Debug)]
pub(super) struct Lemma {
    pub question: Question,
    pub turn: Turn,
    pub winner: Colour,
    pub area: PointSet,
    /// The winner's move, if it is to move and needs one.
    pub by: Option<Move>,
}

impl Lemma {
    pub fn succeeds(&self) -> bool {
        self.winner == self.question.side
    }
}

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Open {
    Budget,
    /// Each side wins it if it is given the rim, however far out that is.
    Rim,
}
