//! The moves that reach an outcome, and lines of best play.

use std::collections::BTreeMap;

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, Point, PointSet};
use strum::VariantArray;

use super::classifier::{Classifier, Inquiry};
use super::frame::Frame;
use super::outcome::Fate;
use super::proof::{BestPlay, Lemma};
use crate::search::{Query, Question, Turn};

impl BestPlay {
    /// A move that gets the outcome, which is a pass where the stones decide it as they stand. There
    /// is none if the side to move gets nothing whatever it does.
    pub fn best(&self) -> Option<Move> {
        self.lemmas.iter().find(|lemma| lemma.winner == self.turn.to_play).map(Lemma::best)
    }

    /// Makes this the move of each question that the side to move wins.
    pub(super) fn set_best(&mut self, by: Move) {
        let won = self.lemmas.iter_mut().filter(|it| it.winner == self.turn.to_play);
        won.for_each(|it| it.by = Some(by));
    }

    /// The questions that the side to move wins. A best move must still win each of them.
    pub(super) fn won(&self) -> impl Iterator<Item = &Lemma> {
        self.lemmas.iter().filter(|it| it.winner == self.turn.to_play && it.turn == self.turn)
    }
}

impl Classifier {
    pub(super) fn reopen(&mut self, frame: &Frame, lemma: &Lemma) -> Option<&mut dyn Query> {
        self.pose(frame, (lemma.winner, &lemma.area), &lemma.question, &lemma.turn)
    }

    /// The legal moves, in the order of how many nodes have been searched after each, over all
    /// questions.
    pub fn busiest_moves(&mut self, frame: &Frame, turn: &Turn) -> Vec<Point> {
        let (mut work, area): (BTreeMap<Point, u64>, _) =
            (BTreeMap::new(), frame.area_of(turn.to_play, turn));
        for question in Fate::VARIANTS.iter().map(|&fate| frame.threshold(frame.stakes[0], fate)) {
            let query = self.pose(frame, (turn.to_play, &area), &question, turn);
            for candidate in query.map(|it| it.candidates(turn)).unwrap_or_default() {
                if let Move::Play(point) = candidate.by {
                    *work.entry(point).or_default() += u64::from(candidate.work);
                }
            }
        }
        let mut moves: Vec<Point> = work.keys().copied().collect();
        moves.sort_by_key(|point| !work[point]);
        moves
    }
}

impl Inquiry<'_> {
    /// Whether the side to move still gets the outcome after playing `by`. `None` if the search
    /// does not tell.
    pub fn keeps(&mut self, play: &BestPlay, by: Move) -> Option<bool> {
        let (mover, after) = (play.turn.to_play, play.turn.then(by));
        if self.frame.is_pure {
            return Some(self.classify_pure(&after)?.outcome == play.outcome);
        }
        for lemma in play.won().filter(|lemma| lemma.best() != by) {
            if self.prove(&lemma.question, &after, mover).ok()?.winner != mover {
                return Some(false);
            }
        }
        Some(true)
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

    /// Best play, from `first` if that is given, as far as the budget goes. A ko that is retaken at
    /// once stands for a threat and its answer.
    pub fn line(&mut self, play: &BestPlay, first: Option<Move>) -> Vec<Move> {
        if self.frame.is_pure {
            return self.pure_line(play);
        }
        let Some(shown) = play.lemmas.first() else { return Vec::new() };
        let rest =
            self.line_of(&shown.question, &play.turn.then_all(first.as_slice()), shown.winner);
        first.into_iter().chain(rest.unwrap_or_default()).collect()
    }

    /// Best play for one question, if the search answers it.
    pub(super) fn line_of(
        &mut self,
        asked: &Question,
        turn: &Turn,
        side: Colour,
    ) -> Option<Vec<Move>> {
        let lemma = self.prove(asked, turn, side).ok()?;
        Some(self.classifier.reopen(self.frame, &lemma)?.line(turn, self.budget))
    }
}
