//! Hands a proof to the checker.

use goseki_checker::{self as checker, Claim, Strategy, Verified};
use goseki_dfpn::Budget;
use goseki_go::{Colour, Move};

use super::classifier::Classifier;
use super::effort;
use super::frame::Frame;
use super::proof::{Lemma, Proof};
use crate::search::{Aim, Pruning, Question, Threats, Turn};

/// The winner's moves in one lemma.
struct Replies<'a> {
    classifier: &'a mut Classifier,
    /// A search with no rule for nakade. The usual one stops at a dead shape, and the checker wants
    /// the moves that capture it.
    plainer: &'a mut Classifier,
    frame: &'a Frame,
    lemma: &'a Lemma,
    /// The move that the proof advises.
    first: Option<Move>,
    budget: &'a mut Budget,
}

impl Strategy for Replies<'_> {
    fn reply(&mut self, played: &[(Colour, Move)]) -> Option<Move> {
        let Self { frame, lemma, .. } = *self;
        let turn = Turn { played: played.to_vec(), to_play: lemma.winner };
        if frame.is_pure {
            return self.classifier.pure_reply(frame, &turn, self.budget);
        }
        if turn == lemma.turn && self.first.is_some() {
            return self.first;
        }
        for classifier in [&mut *self.classifier, &mut *self.plainer] {
            let query =
                classifier.pose(frame, (lemma.winner, &lemma.area), &lemma.question, &turn)?;
            let answer = query.answer(&turn, self.budget)?;
            if answer.by.is_some() || answer.winner != lemma.winner {
                return answer.by.or(Some(Move::Pass));
            }
        }
        None
    }

    fn may_go_on(&mut self) -> bool {
        self.budget.spend(effort::CHECKED_POSITION)
    }
}

impl Classifier {
    /// Has the checker replay every answer that a proof rests on, starting with `best` if it is given.
    pub fn verify(
        &mut self,
        frame: &Frame,
        proof: &Proof,
        best: Option<Move>,
        budget: &mut Budget,
    ) -> Verified {
        let mut plainer =
            Self::with(self.reader.with_pruning(Pruning { nakade: false, ..Pruning::ALL }));
        let mut verified = Verified::Confirmed { positions: 0 };
        for lemma in &proof.lemmas {
            let claim = claim(frame, lemma);
            let first = best.filter(|&by| by != Move::Pass && lemma.turn == proof.turn);
            let mut replies =
                Replies { classifier: self, plainer: &mut plainer, frame, lemma, first, budget };
            verified = verified.and(checker::verify(&claim, &mut replies));
        }
        verified
    }
}

pub(super) fn claim<'a>(frame: &'a Frame, lemma: &'a Lemma) -> Claim<'a> {
    let Lemma { question: Question { side, aim, targets, counted, threats }, turn, .. } = lemma;
    let (holder, count) = match *threats {
        Threats::None | Threats::PassForKo | Threats::Cycle => (*side, 0),
        Threats::Held(holder, count) => (holder, count),
        Threats::Removable(count) => (!*side, count),
    };
    Claim {
        board: &frame.setting.board,
        area: lemma.area,
        walls: frame.walls,
        winner: lemma.winner,
        side: *side,
        aim: match aim {
            Aim::Capture => checker::Aim::Capture,
            Aim::Kill => checker::Aim::Kill,
            Aim::Clear => checker::Aim::Clear,
            Aim::Live => checker::Aim::Live,
            Aim::Join => checker::Aim::Join,
        },
        targets,
        counted,
        threats: checker::Threats {
            holder,
            count,
            is_removable: matches!(threats, Threats::Removable(1..)),
            passes_for_ko: *threats == Threats::PassForKo,
        },
        captors_live: frame.is_pure,
        ko: frame.setting.ko,
        played: &turn.played,
        to_play: turn.to_play,
        first_moves: frame
            .first_moves
            .filter(|&(first, _)| *turn == Turn::first(first))
            .map(|it| it.1),
    }
}
