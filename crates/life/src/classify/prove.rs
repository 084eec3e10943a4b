//! One yes-or-no question, asked in the worst frame for each answer.

use goseki_dfpn::Budget;
use goseki_go::{Colour, PointSet};

use super::classifier::Classifier;
use super::effort::{FIRST_ROUND, MOST_GROWTHS, UNLIKELY, WIDEST};
use super::finding::{Lemma, Open};
use super::frame::Frame;
use crate::search::{Question, Threats, Turn};

/// One side's search for a win.
struct Attempt {
    side: Colour,
    /// `None` once it has lost in the widest area.
    area: Option<PointSet>,
    losses: usize,
}

impl Classifier {
    /// Each side tries to win with the rim given to its opponent, and tries again in a wider area
    /// if it loses. The `expected` winner gets most of the nodes for as long as it has lost no
    /// more often.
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
        let mut nodes = FIRST_ROUND;
        loop {
            for at in 0..attempts.len() {
                let rival = &attempts[1 - at];
                let is_likelier =
                    rival.area.is_none() || (attempts[at].losses, at) < (rival.losses, 1 - at);
                let turn_nodes = if is_likelier { nodes } else { nodes / UNLIKELY };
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
                // With budget left, it is a move of the turn that is illegal in this frame.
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
