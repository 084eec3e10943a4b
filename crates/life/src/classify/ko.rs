//! The kinds of ko.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};

use super::classifier::Classifier;
use super::finding::{Lemma, Proof};
use super::frame::Frame;
use super::outcome::Outcome;
use crate::search::{Question, THREATS, Threats};

/// How many moves a ko takes to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum KoKind {
    /// Either side ends it with one more move.
    Direct,
    /// One side must win it twice, filling a liberty in between.
    Approach,
    /// One side must win one ko to reach another.
    MultiStage,
    /// A repetition with equal captures, such as eternal life. It is a ko under superko, and ends
    /// the game with no result under the Japanese rules.
    Cycle,
}

impl Classifier {
    /// The kind of the ko that a proof ends in, if that can be told. Of two kos for one side, the
    /// better takes fewer threats to win or more to lose, so the proof's move is made one that gets
    /// the better.
    pub fn sharpen_ko(
        &mut self,
        frame: &Frame,
        proof: &mut Proof,
        budget: &mut Budget,
    ) -> Option<KoKind> {
        let Outcome::Ko { favours, .. } = proof.outcome else {
            self.sharpen_seki(frame, proof, budget);
            return None;
        };
        if proof.is_cycle {
            return Some(KoKind::Cycle);
        }
        let (turn, asked) = (proof.turn.clone(), proof.lemmas.first()?.question.clone());
        let with =
            |count: u8| Question { threats: Threats::Held(!favours, count), ..asked.clone() };
        let mut needed = 1;
        while needed < THREATS {
            let lemma = self.prove(frame, &with(needed), &turn, !favours, budget).ok()?;
            let is_turned = lemma.winner != favours;
            self.adopt(frame, proof, lemma, budget)?;
            if is_turned {
                break;
            }
            needed += 1;
        }
        if needed == 1 {
            return Some(KoKind::Direct);
        }
        let won = self.prove(frame, &with(THREATS), &turn, !favours, budget).ok()?;
        let line = self.reopen(frame, &won)?.line(&turn, budget);
        let moves = [turn.to_play, !turn.to_play].into_iter().cycle().zip(line);
        kind_shown(frame, turn.played.iter().copied().chain(moves), favours)
    }

    /// To an attacker, a seki is better if it leaves the defender no ko for two eyes.
    fn sharpen_seki(
        &mut self,
        frame: &Frame,
        proof: &mut Proof,
        budget: &mut Budget,
    ) -> Option<()> {
        let (stake, mover) = (frame.stakes[0], proof.turn.to_play);
        if proof.outcome == Outcome::Seki && frame.owner(&stake) != mover && !frame.is_pure {
            let question =
                Question { threats: Threats::Held(!mover, THREATS), ..frame.life(stake) };
            let lemma = self.prove(frame, &question, &proof.turn, mover, budget).ok()?;
            self.adopt(frame, proof, lemma, budget)?;
        }
        Some(())
    }

    /// Makes an answer part of a proof, if the side to move wins it by a move that keeps the rest.
    fn adopt(
        &mut self,
        frame: &Frame,
        proof: &mut Proof,
        lemma: Lemma,
        budget: &mut Budget,
    ) -> Option<()> {
        let (mover, by) = (proof.turn.to_play, lemma.by.unwrap_or(Move::Pass));
        if lemma.winner == mover && self.keeps(frame, proof, by, budget)? {
            proof.lemmas.iter_mut().filter(|it| it.winner == mover).for_each(|it| it.by = Some(by));
            proof.lemmas.push(lemma);
        }
        Some(())
    }
}

/// The kind of a ko that takes more than one threat to win, from a line in which it is won. The
/// cause may also be that the favoured side has threats inside the fight, which tells nothing.
fn kind_shown(
    frame: &Frame,
    line: impl Iterator<Item = (Colour, Move)>,
    favours: Colour,
) -> Option<KoKind> {
    let (mut board, mut taken, mut has_threatened) =
        (frame.setting.board.clone(), PointSet::EMPTY, false);
    for (colour, by) in line {
        let Move::Play(point) = by else { continue };
        let captured = board.force(colour, point)[!colour];
        match (colour == favours, board.ko_after(point, &captured)) {
            (false, Some(_)) => taken.insert(point),
            (true, None) => has_threatened |= !taken.is_empty(),
            _ => {}
        }
    }
    match taken.len() {
        1 if !has_threatened => Some(KoKind::Approach),
        0 | 1 => None,
        _ => Some(KoKind::MultiStage),
    }
}
