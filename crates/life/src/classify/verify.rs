//! Hands a proof to the checker.

use goseki_checker::{self as checker, Claim, Strategy, Verified};
use goseki_go::{Colour, Move};

use super::classifier::{Classifier, Inquiry};
use super::effort;
use super::frame::Frame;
use super::proof::{Lemma, Proof};
use crate::search::{Pruning, Question, Threats, Turn};

/// The winner's moves in one lemma.
struct Replies<'a> {
    inquiry: Inquiry<'a>,
    /// A search with no rule for nakade. The usual one stops at a dead shape, and the checker wants
    /// the moves that capture it.
    plainer: &'a mut Classifier,
    lemma: &'a Lemma,
    /// The move that the proof advises.
    first: Option<Move>,
}

impl Strategy for Replies<'_> {
    fn reply(&mut self, played: &[(Colour, Move)]) -> Option<Move> {
        let (Inquiry { classifier, frame, budget }, lemma) = (&mut self.inquiry, self.lemma);
        let turn = Turn { played: played.to_vec(), to_play: lemma.winner };
        if frame.is_pure {
            return classifier.pure(frame)?.best(&turn, budget);
        }
        if turn == lemma.turn && self.first.is_some() {
            return self.first;
        }
        for classifier in [&mut **classifier, &mut *self.plainer] {
            let query =
                classifier.pose(frame, (lemma.winner, &lemma.area), &lemma.question, &turn)?;
            let answer = query.answer(&turn, budget)?;
            if answer.by.is_some() || answer.winner != lemma.winner {
                return answer.by.or(Some(Move::Pass));
            }
        }
        None
    }

    fn may_go_on(&mut self) -> bool {
        self.inquiry.budget.spend(effort::CHECKED_POSITION)
    }
}

impl Inquiry<'_> {
    /// Has the checker replay every answer that a proof rests on, starting with `best` if it is given.
    pub fn verify(&mut self, proof: &Proof, best: Option<Move>) -> Verified {
        let pruning = Pruning { nakade: false, ..Pruning::ALL };
        let mut plainer = Classifier::with(self.classifier.reader.with_pruning(pruning));
        let replay = |lemma: &Lemma| {
            let first = best.filter(|&by| by != Move::Pass && lemma.turn == proof.turn);
            let inquiry = self.classifier.inquire(self.frame, self.budget);
            let replies = &mut Replies { inquiry, plainer: &mut plainer, lemma, first };
            checker::verify(&claim(self.frame, lemma), replies)
        };
        proof.lemmas.iter().map(replay).fold(Verified::Confirmed { positions: 0 }, Verified::and)
    }

    /// The same for several proofs, each with its own best move.
    pub fn verify_all<'p>(&mut self, proofs: impl IntoIterator<Item = &'p Proof>) -> Verified {
        let each = proofs.into_iter().map(|proof| self.verify(proof, proof.best()));
        each.fold(Verified::Confirmed { positions: 0 }, Verified::and)
    }
}

pub(super) fn claim<'a>(frame: &'a Frame, lemma: &'a Lemma) -> Claim<'a> {
    let Lemma { question: Question { side, aim, targets, counted, threats }, turn, .. } = lemma;
    let (holder, count) = lemma.question.threats_held();
    Claim {
        board: &frame.setting.board,
        area: lemma.area,
        walls: frame.walls,
        winner: lemma.winner,
        side: *side,
        aim: *aim,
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
        first_moves: frame.first_moves_at(turn),
    }
}
