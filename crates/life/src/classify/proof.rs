//! Best play, the answers that it rests on, and when that is a proof.

use std::borrow::Borrow;
use std::ops::Deref;

use goseki_go::{Colour, Move, PointSet};

use super::finding::Finding;
use super::frame::Frame;
use super::outcome::{Fate, Outcome};
use crate::search::{Aim, Question, Turn};

/// What [`Inquiry::classify`](crate::Inquiry::classify) finds.
pub type Classified = Finding<BestPlay, Proof>;

/// Best play in which each winner won with safe walls and no help from the rim, so that it holds on
/// the real board. Only `classify` can make one.
#[derive(Clone, Debug)]
pub struct Proof(pub(super) BestPlay);

impl Deref for Proof {
    type Target = BestPlay;

    fn deref(&self) -> &BestPlay {
        &self.0
    }
}

impl Borrow<BestPlay> for Proof {
    fn borrow(&self) -> &BestPlay {
        self
    }
}

impl From<Proof> for BestPlay {
    fn from(proof: Proof) -> Self {
        proof.0
    }
}

/// The outcome of best play in one frame, with the answers that it rests on.
#[derive(Clone, Debug)]
pub struct BestPlay {
    pub(super) outcome: Outcome,
    pub(super) turn: Turn,
    /// The stake whose fate gives the outcome, and that fate.
    pub(super) deciding: (PointSet, Fate),
    /// Whether the outcome, which is then a ko, is a repetition that the attacker can force.
    pub(super) is_cycle: bool,
    /// Whether the liberty game proved it. In a seki, every stake then stands.
    pub(super) is_by_liberties: bool,
    /// The move, where no move wins all that could be won singly. The lemmas are then about the
    /// positions after the moves.
    pub(super) chosen: Option<Move>,
    /// The first is the one whose line a reader is shown.
    pub(super) lemmas: Vec<Lemma>,
}

impl BestPlay {
    pub(super) fn new(
        outcome: Outcome,
        turn: &Turn,
        deciding: (PointSet, Fate),
        lemmas: Vec<Lemma>,
    ) -> Self {
        let turn = turn.clone();
        Self {
            outcome,
            turn,
            deciding,
            is_cycle: false,
            is_by_liberties: false,
            chosen: None,
            lemmas,
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The position that it is about.
    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    /// The answers that it rests on.
    pub fn lemmas(&self) -> &[Lemma] {
        &self.lemmas
    }

    pub fn is_by_liberties(&self) -> bool {
        self.is_by_liberties
    }

    /// Whether the kill works only once the killer has removed all ko threats, as with bent four.
    pub fn is_by_rule(&self) -> bool {
        self.deciding.1 == Fate::DeadByRule
    }

    /// Whether a side could kill, and refrains because it would lose more.
    pub fn forgoes_a_kill(&self) -> bool {
        let is_kill = |it: &&Lemma| it.question.aim == Aim::Kill && !it.question.counted.is_empty();
        self.lemmas.iter().filter(is_kill).any(|it| !it.succeeds())
    }

    /// Whether each winner won with no point of the frame's rim.
    pub fn needs_no_rim(&self, frame: &Frame) -> bool {
        self.lemmas.iter().all(|it| frame.rim_of(it.winner, &it.area).is_empty())
    }

    /// The points that were searched for the questions that this side wins.
    pub fn area_for(&self, side: Colour) -> PointSet {
        PointSet::union(self.lemmas.iter().filter(|it| it.winner == side).map(|it| it.area))
    }

    /// The points on which play was read.
    pub fn area(&self) -> PointSet {
        PointSet::union(self.lemmas.iter().map(|lemma| lemma.area))
    }
}

/// The answer to one yes-or-no question, and the area in which it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lemma {
    pub question: Question,
    pub turn: Turn,
    pub winner: Colour,
    pub area: PointSet,
    /// The winner's move, if it is to move and needs one.
    pub by: Option<Move>,
}

impl Lemma {
    pub fn best(&self) -> Move {
        self.by.unwrap_or(Move::Pass)
    }

    pub fn succeeds(&self) -> bool {
        self.winner == self.question.side
    }
}

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Open {
    /// The nodes ran out.
    Budget,
    /// Whichever side is given the rim wins, however far out the rim is moved.
    Rim,
}
