//! A kill counts only if it is worth what it costs.
//!
//! In a hanezeki or an exchange, a side can kill one chain but then loses a longer one. So when a
//! side with stakes of its own can kill, it is asked again: can it kill at least as many stones as
//! it loses? Stakes that it would lose anyway are no part of that price.

use goseki_go::{Colour, PointSet};

use super::classifier::Inquiry;
use super::effort;
use super::frame::Frame;
use super::proof::{Lemma, Open};
use crate::search::{Aim, Question, THREATS, Threats, Turn};

impl Frame {
    /// Whether a stake is killed or captured although its owner has ko threats.
    pub(super) fn attack(&self, aim: Aim, stake: PointSet) -> Question {
        let owner = self.owner(&stake);
        Question::new(!owner, aim, vec![stake], Threats::Held(owner, THREATS))
    }

    /// Whether a stake lives by itself although the attacker has ko threats.
    pub(super) fn life(&self, stake: PointSet) -> Question {
        let side = self.owner(&stake);
        Question::new(side, Aim::Live, vec![stake], Threats::Held(!side, THREATS))
    }

    /// The nodes for a question about a lesser chain, whose answer can only add detail to an
    /// outcome.
    pub(super) fn lesser_nodes(&self) -> u64 {
        if self.is_named || self.stones().is_subset(&self.setting.closed) {
            effort::THOROUGH
        } else {
            effort::GLANCE
        }
    }

    /// Whether a side that reaches its aim could lose more than it gains among these stakes.
    pub(super) fn may_cost_more(&self, question: &Question) -> bool {
        let stones = |side: Colour| -> usize {
            question.counted.iter().filter(|it| self.owner(it) == side).map(PointSet::len).sum()
        };
        match question.aim {
            Aim::Live => stones(question.side) > 0 && stones(!question.side) > 0,
            _ => question.targets.iter().any(|target| target.len() < stones(question.side)),
        }
    }
}

impl Inquiry<'_> {
    /// Like [`Self::prove`], but a success must be worth its price. `dead` are stones that are
    /// known to be lost anyway.
    pub(super) fn prove_counted(
        &mut self,
        question: &Question,
        dead: PointSet,
        turn: &Turn,
        expected: Colour,
    ) -> Result<Lemma, Open> {
        let plain = self.prove(question, turn, expected)?;
        let targets = PointSet::union(question.targets.iter().copied());
        let counted = self.frame.stakes.iter().filter(|it| !it.intersects(&(targets | dead)));
        let question = Question { counted: counted.copied().collect(), ..question.clone() };
        if !plain.succeeds() || !self.frame.may_cost_more(&question) {
            return Ok(plain);
        }
        let nodes = self.frame.lesser_nodes().max(effort::SHORT_SEARCH);
        let price = self.doubting(nodes, |it| it.price(question, turn))?;
        Ok(price.filter(|it| !it.succeeds() || it.by.is_some()).unwrap_or(plain))
    }

    fn price(&mut self, mut question: Question, turn: &Turn) -> Result<Lemma, Open> {
        let (side, size) = (question.side, question.targets.iter().map(PointSet::len).sum());
        let mut lemma = self.prove(&question, turn, side)?;
        // If the price looks too high, leave out each of the side's stakes that dies anyway, and
        // ask again. Longer stakes need no test: they were decided earlier, and left out if dead.
        for stake in question.counted.clone() {
            let is_tested =
                !lemma.succeeds() && self.frame.owner(&stake) == side && stake.len() <= size;
            if is_tested && self.prove(&self.frame.attack(Aim::Kill, stake), turn, side)?.succeeds()
            {
                question.counted.retain(|&it| it != stake);
                lemma = self.prove(&question, turn, side)?;
            }
        }
        Ok(lemma)
    }
}
