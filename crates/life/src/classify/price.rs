//! A kill counts only if it is worth what it costs.
//!
//! In a hanezeki or an exchange, a side can kill a chain and then loses a longer one. So where the
//! side has other stakes, a success is asked for again with the count: it must kill at least as
//! many stones as it loses. Stakes that it loses in any case are no part of the price.
//!
//! The kill is true in any case, so the count has a fixed number of nodes in which to show that it
//! is not worth making.

use goseki_dfpn::Budget;
use goseki_go::{Colour, PointSet};

use super::classifier::Classifier;
use super::effort::{LESSER_NODES, PRICE_NODES, THOROUGH_NODES};
use super::finding::{Lemma, Open};
use super::frame::Frame;
use crate::search::{Aim, Question, THREATS, Threats, Turn};

impl Frame {
    /// Whether a stake is killed or captured although its owner has ko threats.
    pub(super) fn attack(&self, aim: Aim, stake: PointSet) -> Question {
        let owner = self.owner(&stake);
        let threats = Threats::Held(owner, THREATS);
        Question { side: !owner, aim, targets: vec![stake], counted: Vec::new(), threats }
    }

    /// Whether a stake lives by itself although the attacker has ko threats.
    pub(super) fn life(&self, stake: PointSet) -> Question {
        let side = self.owner(&stake);
        let threats = Threats::Held(!side, THREATS);
        Question { side, aim: Aim::Live, targets: vec![stake], counted: Vec::new(), threats }
    }

    /// The nodes for a question that can only qualify a proved answer.
    pub(super) fn lesser_nodes(&self) -> u64 {
        if self.is_named || self.stones().is_subset(&self.setting.closed) {
            THOROUGH_NODES
        } else {
            LESSER_NODES
        }
    }

    /// Whether a side that reaches its aim could lose more than it gains among these stakes.
    fn may_cost_more(&self, question: &Question, counted: &[PointSet]) -> bool {
        let stones = |side: Colour| -> usize {
            counted.iter().filter(|it| self.owner(it) == side).map(PointSet::len).sum()
        };
        match question.aim {
            Aim::Live => stones(question.side) > 0 && stones(!question.side) > 0,
            _ => question.targets.iter().any(|target| target.len() < stones(question.side)),
        }
    }
}

impl Classifier {
    /// [`Self::prove`], with the count over the frame's stakes but for the `dead` stones.
    pub(super) fn prove_counted(
        &mut self,
        frame: &Frame,
        (question, dead): (&Question, &PointSet),
        turn: &Turn,
        expected: Colour,
        budget: &mut Budget,
    ) -> Result<Lemma, Open> {
        let plain = self.prove(frame, question, turn, expected, budget)?;
        let targets = PointSet::union(question.targets.iter().copied());
        let counted = frame.stakes.iter().filter(|it| !it.intersects(&(targets | *dead)));
        let question = Question { counted: counted.copied().collect(), ..question.clone() };
        if !plain.succeeds() || !frame.may_cost_more(&question, &question.counted) {
            return Ok(plain);
        }
        let price = budget.fixed(frame.lesser_nodes().max(PRICE_NODES), |part| {
            self.price(frame, question, turn, part)
        });
        Ok(price
            .ok_or(Open::Budget)?
            .ok()
            .filter(|it| !it.succeeds() || it.by.is_some())
            .unwrap_or(plain))
    }

    fn price(
        &mut self,
        frame: &Frame,
        mut question: Question,
        turn: &Turn,
        budget: &mut Budget,
    ) -> Result<Lemma, Open> {
        let (side, size) = (question.side, question.targets.iter().map(PointSet::len).sum());
        let mut lemma = self.prove(frame, &question, turn, side, budget)?;
        // A longer stake's fate is decided before this one's, so if it dies it is among the dead.
        for stake in question
            .counted
            .clone()
            .into_iter()
            .filter(|it| frame.owner(it) == side && it.len() <= size)
        {
            if !lemma.succeeds()
                && self
                    .prove(frame, &frame.attack(Aim::Kill, stake), turn, side, budget)?
                    .succeeds()
            {
                question.counted.retain(|&it| it != stake);
                lemma = self.prove(frame, &question, turn, side, budget)?;
            }
        }
        Ok(lemma)
    }
}
