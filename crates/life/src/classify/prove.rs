//! Proves the answer to one yes-or-no question, whoever owns the rest of the board.

use goseki_dfpn::Budget;
use goseki_go::{Colour, PointSet};

use super::classifier::Classifier;
use super::effort;
use super::frame::Frame;
use super::proof::{Lemma, Open};
use crate::search::{Question, Threats, Turn};

/// An area grows at most this often, and to at most this many empty points. Beyond that, no search
/// would end.
const MOST_GROWTHS: usize = 12;
const WIDEST: usize = 80;

/// One side's search for a win.
struct Attempt {
    side: Colour,
    /// `None` once it has lost in the widest area.
    area: Option<PointSet>,
    losses: usize,
}

impl Classifier {
    /// Runs two searches by turns, one for each side, each with the rim given to the opponent. The
    /// first to win has a proof. One that loses may have lost only to the rim, so it starts again
    /// in a wider area.
    ///
    /// Most nodes go to the side that has lost less often, and at first to the `expected` winner.
    pub(super) fn prove(
        &mut self,
        frame: &Frame,
        question: &Question,
        turn: &Turn,
        expected: Colour,
        budget: &mut Budget,
    ) -> Result<Lemma, Open> {
        let ruled = frame
            .passes_for_ko
            .then(|| Question { threats: Threats::PassForKo, ..question.clone() });
        let question = ruled.as_ref().unwrap_or(question);
        let mut attempts = [expected, !expected].map(|side| Attempt {
            side,
            area: Some(frame.area_of(side, turn)),
            losses: 0,
        });
        if frame.shared_rim.is_some()
            || attempts[0].area.is_some_and(|it| frame.rim(&it).is_empty())
        {
            return self.attempt(frame, &mut attempts[0], question, turn, budget);
        }
        let mut nodes = effort::FIRST_ROUND;
        loop {
            for at in 0..attempts.len() {
                let rival = &attempts[1 - at];
                let is_likelier =
                    rival.area.is_none() || (attempts[at].losses, at) < (rival.losses, 1 - at);
                let turn_nodes = if is_likelier { nodes } else { nodes / effort::UNLIKELY };
                let attempt = |part: &mut Budget| {
                    self.attempt(frame, &mut attempts[at], question, turn, part)
                };
                if let Ok(lemma) = budget.capped(turn_nodes, attempt) {
                    return Ok(lemma);
                }
            }
            if attempts.iter().all(|attempt| attempt.area.is_none()) {
                return Err(Open::Rim);
            }
            if budget.is_spent() {
                return Err(Open::Budget);
            }
            nodes = nodes.saturating_mul(2);
        }
    }

    fn attempt(
        &mut self,
        frame: &Frame,
        attempt: &mut Attempt,
        question: &Question,
        turn: &Turn,
        budget: &mut Budget,
    ) -> Result<Lemma, Open> {
        while let Some(area) = attempt.area.take() {
            let query = self.pose(frame, (attempt.side, &area), question, turn).ok_or(Open::Rim)?;
            let Some(answer) = query.answer(turn, budget) else {
                // If nodes are left, the search failed because one of the moves of `turn` is
                // illegal in this area.
                attempt.area = budget.is_spent().then_some(area);
                return Err(if budget.is_spent() { Open::Budget } else { Open::Rim });
            };
            if answer.winner == attempt.side
                || frame.shared_rim.is_some()
                || frame.rim(&area).is_empty()
            {
                let (question, turn) = (question.clone(), turn.clone());
                return Ok(Lemma { question, turn, winner: answer.winner, area, by: answer.by });
            }
            attempt.losses += 1;
            if !frame.is_fixed && attempt.losses <= MOST_GROWTHS {
                let wider = frame.grown(&area, &answer.zone, attempt.side);
                let fits = (wider & frame.setting.board.empty()).len() <= WIDEST;
                attempt.area = Some(wider).filter(|_| fits && wider != area);
            }
        }
        Err(Open::Rim)
    }
}
