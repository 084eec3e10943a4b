//! Outcomes and lines of a frame that is the paper's game.

use goseki_go::{ByColour, Colour, Move, PointSet};

use super::classifier::{Classifier, Inquiry};
use super::frame::Frame;
use super::outcome::{Fate, Outcome};
use super::proof::{BestPlay, Lemma};
use super::pure::Pure;
use crate::search::{Aim, Question, Threats, Turn};

impl Classifier {
    pub(super) fn pure(&mut self, frame: &Frame) -> Option<&mut Pure> {
        let board = &frame.setting.board;
        if !self.pure.as_ref().is_some_and(|pure| pure.is_of(board, &frame.stakes)) {
            self.pure = Pure::new(board, &frame.stakes);
        }
        self.pure.as_mut()
    }
}

impl Inquiry<'_> {
    pub(super) fn classify_pure(&mut self, turn: &Turn) -> Option<BestPlay> {
        let frame = self.frame;
        let pure = self.classifier.pure(frame)?;
        let (lost, by) = (pure.lost(turn, self.budget)?, pure.best(turn, self.budget)?);
        let stones = ByColour::from_fn(|side| (lost & frame.setting.board.stones(side)).len());
        let mover = turn.to_play;
        let gainer = if stones[mover] > stones[!mover] { !mover } else { mover };
        let (outcome, fate) = match (stones[gainer], stones[!gainer]) {
            (0, 0) => (Outcome::Seki, Fate::Seki),
            (0, _) => (Outcome::Kill(gainer), Fate::Dead),
            _ => (Outcome::Exchange(gainer), Fate::Dead),
        };
        // What the checker is to confirm: whether each side can gain stones.
        let lemma = |side: Colour| {
            let (counted, targets) = frame.stakes.iter().partition(|it| frame.owner(it) == side);
            let question =
                Question { side, aim: Aim::Capture, targets, counted, threats: Threats::None };
            let winner = if stones[!side] > stones[side] { side } else { !side };
            let by = (winner == mover).then_some(by);
            Lemma { question, turn: turn.clone(), winner, area: frame.area(), by }
        };
        let sides = if stones.black == stones.white { &Colour::BOTH[..] } else { &[gainer] };
        let lemmas = sides.iter().map(|&side| lemma(side)).collect();
        // If the first capture frees every chain of the winner, it can then fill all the loser's
        // liberties in safety, so every chain of the loser is dead.
        let is_over = matches!(outcome, Outcome::Kill(_)) && frame.frees_all();
        let dead =
            if is_over { frame.stones() & frame.setting.board.stones(!gainer) } else { lost };
        Some(BestPlay::new(outcome, turn, (dead, fate), lemmas))
    }

    /// A kill is shown as far as its first capture, and an exchange to its end.
    pub(super) fn pure_line(&mut self, play: &BestPlay) -> Vec<Move> {
        let (mut turn, mut line) = (play.turn.clone(), Vec::new());
        while let Some(pure) = self.classifier.pure(self.frame)
            && (matches!(play.outcome, Outcome::Exchange(_)) || !pure.has_capture(&turn))
            && !line.ends_with(&[Move::Pass; 2])
            && let Some(by) = pure.best(&turn, self.budget)
        {
            line.push(by);
            turn = turn.then(by);
        }
        line.truncate(line.iter().rposition(|&by| by != Move::Pass).map_or(0, |last| last + 1));
        line
    }
}

impl Frame {
    /// Whether every black stake touches every white one or shares a liberty with it, so that the
    /// first capture frees all the captor's.
    pub fn frees_all(&self) -> bool {
        let reach = |it: &PointSet| *it | self.setting.board.liberties(it);
        let meet = |a: &PointSet, b: &PointSet| a.grown().intersects(&reach(b));
        self.stakes
            .iter()
            .all(|a| self.stakes.iter().all(|b| self.owner(a) == self.owner(b) || meet(a, b)))
    }
}
