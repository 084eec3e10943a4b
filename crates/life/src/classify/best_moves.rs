//! The moves that reach an outcome.

use goseki_dfpn::Budget;
use goseki_go::{Move, Point, PointSet};
use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::classifier::{Classifier, Inquiry};
use super::frame::Frame;
use super::outcome::Fate;
use super::proof::{BestPlay, Lemma};
use crate::search::{Query, Turn};

impl BestPlay {
    /// A move that gets the outcome, which is a pass where the stones decide it as they stand. There
    /// is none if the side to move gets nothing whatever it does.
    pub fn best(&self) -> Option<Move> {
        self.chosen.or(self.won().next().map(Lemma::best))
    }

    /// The questions that the side to move wins. A best move must still win each of them.
    pub(super) fn won(&self) -> impl Iterator<Item = &Lemma> {
        self.lemmas.iter().filter(|it| self.is_won(it))
    }

    pub(super) fn is_won(&self, lemma: &Lemma) -> bool {
        lemma.winner == self.turn.to_play && lemma.turn == self.turn
    }
}

impl Classifier {
    pub(super) fn reopen(&mut self, frame: &Frame, lemma: &Lemma) -> Option<&mut dyn Query> {
        self.pose(frame, (lemma.winner, &lemma.area), &lemma.question, &lemma.turn)
    }

    /// The legal moves, in the order of how many nodes have been searched after each, over all
    /// questions.
    pub fn busiest_moves(&mut self, frame: &Frame, turn: &Turn) -> Vec<Point> {
        let (mut work, area): (FxHashMap<Point, u64>, _) =
            (FxHashMap::default(), frame.area_of(turn.to_play, turn));
        for question in Fate::VARIANTS.iter().map(|&fate| frame.threshold(frame.stakes[0], fate)) {
            let query = self.pose(frame, (turn.to_play, &area), &question, turn);
            for candidate in query.map(|it| it.candidates(turn)).unwrap_or_default() {
                if let Move::Play(point) = candidate.by {
                    *work.entry(point).or_default() += u64::from(candidate.work);
                }
            }
        }
        let mut moves: Vec<Point> = work.keys().copied().collect();
        moves.sort_unstable_by_key(|point| (!work[point], *point));
        moves
    }
}

impl Inquiry<'_> {
    /// Whether the side to move still gets the outcome after playing `by`. `None` if the search
    /// does not tell.
    pub fn keeps(&mut self, play: &BestPlay, by: Move) -> Option<bool> {
        let (mover, after) = (play.turn.to_play, play.turn.then(by));
        if self.frame.is_pure || play.chosen.is_some() {
            return Some(self.classify(&after, play.outcome).found()?.outcome == play.outcome);
        }
        for lemma in play.won().filter(|lemma| lemma.best() != by) {
            let kept = self.prove(&lemma.question, &after, mover).ok()?;
            if kept.winner != mover {
                return Some(false);
            }
            self.rely_on(&kept);
        }
        Some(true)
    }

    /// Makes a move that [keeps](Self::keeps) the outcome the move of each question that the side to
    /// move wins. It may win in another area than the question's own move did.
    pub fn set_best(&mut self, play: &mut BestPlay, by: Move) -> Option<()> {
        let (mover, mut lemmas) = (play.turn.to_play, play.lemmas.clone());
        for lemma in lemmas.iter_mut().filter(|it| it.best() != by && play.is_won(it)) {
            lemma.area = self.prove(&lemma.question, &play.turn.then(by), mover).ok()?.area;
            lemma.by = Some(by);
        }
        play.lemmas = lemmas;
        Some(())
    }

    /// A move that keeps every answer that the side to move wins, if there is one. `None` if the
    /// search does not tell.
    pub(super) fn common_move(&mut self, play: &BestPlay) -> Option<Option<Move>> {
        match self.first_to_keep(play, play.won().map(Lemma::best).collect())? {
            Some(by) => Some(Some(by)),
            None => {
                let others = self.moves(play);
                self.first_to_keep(play, others)
            }
        }
    }

    fn first_to_keep(&mut self, play: &BestPlay, moves: Vec<Move>) -> Option<Option<Move>> {
        for by in moves {
            if self.keeps(play, by)? {
                return Some(Some(by));
            }
        }
        Some(None)
    }

    /// The legal moves in the area, and the pass. Known wins come first, then the moves that took
    /// longest to refute, which resist best.
    pub fn moves(&mut self, play: &BestPlay) -> Vec<Move> {
        let lemma = play.won().next().or(play.lemmas.first());
        let query = lemma.and_then(|lemma| self.classifier.reopen(self.frame, lemma));
        let mut moves = query.map(|it| it.candidates(&play.turn)).unwrap_or_default();
        moves.sort_by_key(|it| (it.wins != Some(true), it.by == Move::Pass, !it.work, it.doubt));
        moves.iter().map(|it| it.by).collect()
    }

    /// The points that the proof depends on after a move, if the search has been there.
    pub fn zone_after(&mut self, play: &BestPlay, by: Move) -> Option<PointSet> {
        let query = self.classifier.reopen(self.frame, play.won().next()?)?;
        Some(query.answer(&play.turn.then(by), &mut Budget::nodes(0))?.zone)
    }
}
