//! The kinds of ko.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};

use super::classifier::Classifier;
use super::finding::Finding;
use super::frame::Frame;
use super::outcome::Outcome;
use super::proof::{BestPlay, Classified, Lemma, Proof};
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
    /// The kind of the ko, if the outcome is one and the search can tell.
    ///
    /// It finds how many threats the unfavoured side needs to win, and one threat means a direct
    /// ko. Two moves may both give a ko but differ in that number, so the best move is changed to
    /// one that gets the better ko.
    pub fn sharpen_ko(
        &mut self,
        frame: &Frame,
        found: &mut Classified,
        budget: &mut Budget,
    ) -> Option<KoKind> {
        let (Finding::Proved(Proof(play)) | Finding::Guessed(play)) = found else { return None };
        let Outcome::Ko { favours, .. } = play.outcome else {
            self.sharpen_seki(frame, play, budget);
            return None;
        };
        if play.is_cycle {
            return Some(KoKind::Cycle);
        }
        let (turn, asked) = (play.turn.clone(), play.lemmas.first()?.question.clone());
        let with =
            |count: u8| Question { threats: Threats::Held(!favours, count), ..asked.clone() };
        let mut needed = 1;
        while needed < THREATS {
            let lemma = self.prove(frame, &with(needed), &turn, !favours, budget).ok()?;
            let is_turned = lemma.winner != favours;
            self.adopt(frame, play, lemma, budget)?;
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

    /// Of the moves that give a seki, the attacker prefers one after which the defender cannot
    /// start a ko for two eyes.
    fn sharpen_seki(
        &mut self,
        frame: &Frame,
        play: &mut BestPlay,
        budget: &mut Budget,
    ) -> Option<()> {
        let (stake, mover) = (frame.stakes[0], play.turn.to_play);
        if play.outcome == Outcome::Seki && frame.owner(&stake) != mover && !frame.is_pure {
            let question =
                Question { threats: Threats::Held(!mover, THREATS), ..frame.life(stake) };
            let lemma = self.prove(frame, &question, &play.turn, mover, budget).ok()?;
            self.adopt(frame, play, lemma, budget)?;
        }
        Some(())
    }

    /// Adds an answer to best play, and takes its move, if the side to move wins it and that move
    /// keeps everything else that the side wins.
    fn adopt(
        &mut self,
        frame: &Frame,
        play: &mut BestPlay,
        lemma: Lemma,
        budget: &mut Budget,
    ) -> Option<()> {
        let (mover, by) = (play.turn.to_play, lemma.by.unwrap_or(Move::Pass));
        if lemma.winner == mover && self.keeps(frame, play, by, budget)? {
            play.lemmas.iter_mut().filter(|it| it.winner == mover).for_each(|it| it.by = Some(by));
            play.lemmas.push(lemma);
        }
        Some(())
    }
}

/// The kind of a ko that takes more than one threat to win, from a line in which it is won. If the
/// winner takes kos in two places, it has several stages. If it takes one, it is an approach ko,
/// unless the favoured side only delayed it with threats inside the fight.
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
