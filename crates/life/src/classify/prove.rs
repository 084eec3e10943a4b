//! Proves the answer to one yes-or-no question, whoever owns the rest of the board.

use goseki_go::{Colour, PointSet};

use super::classifier::Inquiry;
use super::effort;
use super::frame::Frame;
use super::poll::Vote;
use super::proof::{Lemma, Open};
use crate::search::{Query, Question, Threats, Turn};

/// An area grows at most this often, and to at most this many empty points. Beyond that, no search
/// would end.
const MOST_GROWTHS: usize = 12;
const WIDEST: usize = 80;

/// The expected winner often loses to the rim at first, and its opponent takes far longer to lose.
const CREDIT: usize = 2;

/// Prospects under which a search is expected to be lost, once it has had so many nodes.
struct Cutoff {
    nodes: u64,
    prospects: f32,
}

/// Such a search is won about once in thirty times. To finish its loss would prove nothing, so it counts as
/// lost wherever the area can grow.
const FAILING: Cutoff = Cutoff { nodes: effort::TELLING, prospects: -0.45 };

/// A long search that is going to be won does better than this.
const BEHIND: Cutoff = Cutoff { nodes: effort::SETTLED, prospects: -0.05 };

impl Cutoff {
    fn is_missed(&self, query: &dyn Query, turn: &Turn, side: Colour) -> bool {
        let progress = query.progress(turn, side);
        progress.is_some_and(|(nodes, prospects)| nodes > self.nodes && prospects < self.prospects)
    }
}

/// One side's search for a win.
struct Attempt {
    side: Colour,
    /// `None` once it has lost in the widest area.
    area: Option<PointSet>,
    losses: usize,
    /// The losses that are not held against it.
    credit: usize,
}

impl Attempt {
    /// The area to try after a loss in this one, whose refutation used `zone` if it was finished.
    fn wider(&self, frame: &Frame, area: &PointSet, zone: Option<&PointSet>) -> Option<PointSet> {
        let may_grow =
            !frame.is_fixed && !frame.is_alike_for_both(area) && self.losses < MOST_GROWTHS;
        let wider = may_grow.then(|| frame.grown(area, zone, self.side))?;
        let fits = (wider & frame.setting.board.empty()).len() <= WIDEST;
        Some(wider).filter(|_| fits && wider != *area)
    }
}

impl Inquiry<'_> {
    /// Runs two searches by turns, one for each side, each with the rim given to the opponent. The
    /// first to win has a proof. One that loses, or is failing, may have lost only to the rim, so it starts again
    /// in a wider area.
    ///
    /// Most nodes go to the `expected` winner, until it has lost clearly more often than the other.
    pub fn prove(
        &mut self,
        question: &Question,
        turn: &Turn,
        expected: Colour,
    ) -> Result<Lemma, Open> {
        let ruled = self.frame.passes_for_ko.then(|| question.with(Threats::PassForKo));
        let question = ruled.as_ref().unwrap_or(question);
        let start = |(side, credit)| Attempt {
            side,
            area: Some(self.frame.area_of(side, turn)),
            losses: 0,
            credit,
        };
        let mut attempts = [(expected, CREDIT), (!expected, 0)].map(start);
        if attempts[0].area.is_some_and(|it| self.frame.is_alike_for_both(&it)) {
            return self.attempt(&mut attempts[0], question, turn);
        }
        let mut nodes = effort::FIRST_ROUND;
        loop {
            for at in 0..attempts.len() {
                let (own, rival) = (&attempts[at], &attempts[1 - at]);
                let is_likelier = rival.area.is_none()
                    || (own.losses + rival.credit, at) < (rival.losses + own.credit, 1 - at);
                let turn_nodes = if is_likelier { nodes } else { nodes / effort::UNLIKELY };
                let attempt = |it: &mut Inquiry| it.attempt(&mut attempts[at], question, turn);
                if let Ok(lemma) = self.capped(turn_nodes, attempt) {
                    return Ok(lemma);
                }
            }
            if attempts.iter().all(|attempt| attempt.area.is_none()) {
                return Err(Open::Rim);
            }
            if self.budget.is_spent() {
                return Err(Open::Budget);
            }
            nodes = nodes.saturating_mul(2);
        }
    }

    /// Whether the question's side succeeds, if a search of at most `nodes` tells.
    pub(super) fn succeeds(
        &mut self,
        question: &Question,
        turn: &Turn,
        expected: Colour,
        nodes: u64,
    ) -> Option<bool> {
        Some(self.capped(nodes, |it| it.prove(question, turn, expected)).ok()?.succeeds())
    }

    /// Whether the search so far for the life of the longest stake is neither lost nor behind in its widest area.
    /// It takes no nodes.
    pub fn may_live(&mut self, turn: &Turn) -> bool {
        let question = self.frame.life(self.frame.stakes[0]);
        let (side, area) = (question.side, Some(self.frame.area_of(question.side, turn)));
        let mut attempt = Attempt { side, area, losses: 0, credit: 0 };
        if let Ok(lemma) = self.capped(0, |it| it.attempt(&mut attempt, &question, turn)) {
            return lemma.succeeds();
        }
        let query = attempt
            .area
            .and_then(|it| self.classifier.pose(self.frame, (side, &it), &question, turn));
        query.is_some_and(|it| {
            !FAILING.is_missed(it, turn, side) && !BEHIND.is_missed(it, turn, side)
        })
    }

    fn attempt(
        &mut self,
        attempt: &mut Attempt,
        question: &Question,
        turn: &Turn,
    ) -> Result<Lemma, Open> {
        let frame = self.frame;
        while let Some(area) = attempt.area.take() {
            let worst_for = (!frame.is_alike_for_both(&area)).then_some(attempt.side);
            let poll = self.classifier.poll.as_ref().filter(|it| it.turn == *turn);
            let voter = poll.and_then(|it| it.undecided((question.clone(), worst_for, area)));
            let query = self
                .classifier
                .pose(frame, (attempt.side, &area), question, turn)
                .ok_or(Open::Rim)?;
            if FAILING.is_missed(query, turn, attempt.side)
                && let Some(wider) = attempt.wider(frame, &area, None)
            {
                (attempt.area, attempt.losses) = (Some(wider), attempt.losses + 1);
                continue;
            }
            let answer = query.answer(turn, self.budget);
            if let Some(voter) = voter
                && let Some(vote) = Vote::of(query, turn, answer.as_ref())
                && let Some(poll) = &mut self.classifier.poll
            {
                poll.note(voter, vote);
            }
            let Some(answer) = answer else {
                // If nodes are left, the search failed because one of the moves of `turn` is
                // illegal in this area.
                attempt.area = self.budget.is_spent().then_some(area);
                return Err(if self.budget.is_spent() { Open::Budget } else { Open::Rim });
            };
            if answer.winner == attempt.side || worst_for.is_none() {
                let (question, turn) = (question.clone(), turn.clone());
                return Ok(Lemma { question, turn, winner: answer.winner, area, by: answer.by });
            }
            attempt.area = attempt.wider(frame, &area, Some(&answer.zone));
            attempt.losses += 1;
        }
        Err(Open::Rim)
    }
}
