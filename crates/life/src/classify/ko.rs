//! The kinds of ko.

use goseki_go::{Colour, Move, PointSet};

use super::classifier::Inquiry;
use super::finding::Finding;
use super::frame::Frame;
use super::outcome::Outcome;
use super::proof::{BestPlay, Classified, Lemma, Proof};
use crate::search::{THREATS, Threats, Turn};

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

impl Inquiry<'_> {
    /// The kind of the ko, if the outcome is one and the search can tell.
    ///
    /// It finds how many threats the unfavoured side needs to win, and one threat means a direct
    /// ko. Two moves may both give a ko but differ in that number, so the best move is changed to
    /// one that gets the better ko.
    pub fn sharpen_ko(&mut self, found: &mut Classified) -> Option<KoKind> {
        let (Finding::Proved(Proof(play)) | Finding::Guessed(play)) = found else { return None };
        let Outcome::Ko { favours, .. } = play.outcome else {
            self.sharpen_seki(play);
            return None;
        };
        if play.is_cycle {
            return Some(KoKind::Cycle);
        }
        let (turn, asked) = (play.turn.clone(), play.lemmas.first()?.question.clone());
        let with = |count: u8| asked.with(Threats::Held(!favours, count));
        let mut needed = 1;
        while needed < THREATS {
            let lemma = self.prove(&with(needed), &turn, !favours).ok()?;
            let is_turned = lemma.winner != favours;
            self.adopt(play, lemma)?;
            if is_turned {
                break;
            }
            needed += 1;
        }
        if needed == 1 {
            return Some(KoKind::Direct);
        }
        let line = self.line_of(&with(THREATS), &turn, !favours)?;
        kind_shown(self.frame, turn.then_all(&line), favours)
    }

    /// Of the moves that give a seki, the attacker prefers one after which the defender cannot
    /// start a ko for two eyes.
    fn sharpen_seki(&mut self, play: &mut BestPlay) -> Option<()> {
        let frame = self.frame;
        let (stake, mover) = (frame.stakes[0], play.turn.to_play);
        if play.outcome == Outcome::Seki && frame.owner(&stake) != mover && !frame.is_pure {
            let question = frame.life(stake).with(Threats::Held(!mover, THREATS));
            let lemma = self.prove(&question, &play.turn, mover).ok()?;
            self.adopt(play, lemma)?;
        }
        Some(())
    }

    /// Adds an answer to best play, and takes its move, if the side to move wins it and that move
    /// keeps everything else that the side wins.
    fn adopt(&mut self, play: &mut BestPlay, lemma: Lemma) -> Option<()> {
        if play.is_won(&lemma) && play.chosen.is_none() && self.keeps(play, lemma.best())? {
            self.set_best(play, lemma.best())?;
            self.rely_on(&lemma);
            play.lemmas.push(lemma);
        }
        Some(())
    }
}

/// The kind of a ko that takes more than one threat to win, from a line in which it is won. If the
/// winner takes kos in two places, it has several stages. If it takes one, it is an approach ko,
/// unless the favoured side only delayed it with threats inside the fight.
fn kind_shown(frame: &Frame, line: Turn, favours: Colour) -> Option<KoKind> {
    let (mut board, mut taken, mut has_threatened) =
        (frame.setting.board.clone(), PointSet::EMPTY, false);
    for (colour, by) in line.played {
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
