//! The fate of one stake, narrowed down by yes-or-no questions.
//!
//! The fates are ordered from dead to alive. Each is a *threshold*, with the question "can the
//! attacker get this fate, or one that is worse for the owner?". A yes lowers the upper bound and a
//! no raises the lower one, until the two meet.
//!
//! ```text
//! dead   dead by rule   ko for attacker   ko for defender   seki   alive
//!  no         no              yes               yes          yes     yes     it is a ko
//! ```

use goseki_go::{Colour, PointSet};
use strum::VariantArray;

use super::classifier::Inquiry;
use super::effort;
use super::frame::{Frame, Need};
use super::outcome::Fate;
use super::proof::{Lemma, Open};
use crate::search::{Aim, Question, THREATS, Threats, Turn};

pub(super) struct Bounds {
    pub stake: PointSet,
    pub owner: Colour,
    /// The fate is known to lie in `low..=high`.
    pub low: Fate,
    pub high: Fate,
    /// The answers that set those two.
    pub floor: Option<Lemma>,
    pub ceiling: Option<Lemma>,
    /// The thresholds that are asked no more: the answer depends on the rim, or makes no
    /// difference.
    undecidable: Vec<Fate>,
}

impl Frame {
    /// The question of whether a stake's fate is this one or worse for it.
    pub(super) fn threshold(&self, stake: PointSet, fate: Fate) -> Question {
        let attack = self.attack(Aim::Kill, stake);
        let threats = match fate {
            Fate::DeadByRule if !self.setting.rules.counts_area() => Threats::Removable(THREATS),
            Fate::Dead | Fate::DeadByRule => attack.threats,
            Fate::KoForAttacker => Threats::None,
            Fate::KoForDefender => Threats::Held(attack.side, THREATS),
            Fate::Seki | Fate::Alive => return self.life(stake),
        };
        match self.need {
            Need::Some => Question { threats, ..attack },
            Need::All => Question { threats, targets: stake.components().collect(), ..attack },
            Need::Wall => {
                let threats = if fate == Fate::DeadByRule { attack.threats } else { threats };
                Question { threats, aim: Aim::Join, ..self.life(stake) }
            }
        }
    }

    /// The new lower bound, once the attacker has failed at this threshold.
    pub(super) fn above(&self, threshold: Fate) -> Fate {
        match Fate::VARIANTS[threshold as usize + 1] {
            Fate::Seki if self.need != Need::Some => Fate::Alive,
            fate => fate,
        }
    }
}

impl Bounds {
    pub fn new(frame: &Frame, stake: PointSet) -> Self {
        let (low, high, owner) = (Fate::Dead, Fate::Alive, frame.owner(&stake));
        let undecidable = if frame.need == Need::Some { Vec::new() } else { vec![Fate::Seki] };
        Self { stake, owner, low, high, floor: None, ceiling: None, undecidable }
    }

    /// The thresholds below `limit` that are worth asking now, the most useful first.
    fn open(&self, expected: Fate, limit: Fate) -> Vec<Fate> {
        let is_open = |it: &Fate| {
            (self.low..self.high.min(limit)).contains(it) && !self.undecidable.contains(it)
        };
        let mut open: Vec<Fate> = Fate::VARIANTS.iter().copied().filter(is_open).collect();
        // "Dead by rule" is the costliest question and seldom the answer, so it waits until it is
        // the only one left.
        if (self.low, self.high) != (Fate::DeadByRule, Fate::KoForAttacker) {
            open.retain(|&it| it != Fate::DeadByRule);
        }
        let expected = expected.clamp(self.low, self.high) as i32;
        open.sort_by_key(|&it| (4 * (it as i32 - expected) + 3).abs());
        // Try the threshold next to the expected fate first. Keep the furthest one as a fallback:
        // if the guess is badly wrong, that is the cheapest to prove.
        if open.len() > 2 {
            open.drain(1..open.len() - 1);
        }
        open
    }

    /// Whether some threshold below `limit` is still open.
    pub fn can_narrow(&self, limit: Fate) -> bool {
        !self.open(self.low, limit).is_empty()
    }

    fn learn(&mut self, frame: &Frame, threshold: Fate, lemma: Lemma) {
        if lemma.winner == self.owner {
            (self.low, self.floor) = (frame.above(threshold), Some(lemma));
        } else {
            (self.high, self.ceiling) = (threshold, Some(lemma));
        }
    }
}

impl Inquiry<'_> {
    /// Gives each open threshold below `limit` a turn of about `nodes`, and stops at the first answer.
    /// Returns whether there was one.
    pub(super) fn narrow(
        &mut self,
        bounds: &mut Bounds,
        (expected, limit): (Fate, Fate),
        (turn, nodes): (&Turn, u64),
    ) -> bool {
        for (place, threshold) in bounds.open(expected, limit).into_iter().enumerate() {
            let question = self.frame.threshold(bounds.stake, threshold);
            let likely = expected.clamp(bounds.low, bounds.high);
            let winner = if likely <= threshold { !bounds.owner } else { bounds.owner };
            let nodes = if place == 0 { nodes } else { nodes / effort::UNLIKELY };
            let prove = |it: &mut Inquiry| match question.aim {
                Aim::Live | Aim::Join => it.prove(&question, turn, winner),
                _ => it.prove_counted(&question, PointSet::EMPTY, turn, winner),
            };
            match self.capped(nodes, prove) {
                Ok(lemma) => {
                    bounds.learn(self.frame, threshold, lemma);
                    return true;
                }
                Err(Open::Rim) => bounds.undecidable.push(threshold),
                Err(Open::Budget) => {}
            }
        }
        false
    }
}
