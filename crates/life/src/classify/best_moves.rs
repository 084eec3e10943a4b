//! The moves that reach an outcome, and lines of best play.

use std::collections::BTreeMap;

use goseki_dfpn::Budget;
use goseki_go::{Move, Point, PointSet};
use strum::VariantArray;

use super::classifier::Classifier;
use super::frame::Frame;
use super::outcome::Fate;
use super::proof::{BestPlay, Lemma, Open};
use crate::search::{Candidate, Query, Turn};

impl BestPlay {
    /// A move that gets the outcome, which is a pass where the stones decide it as they stand. There
    /// is none if the side to move gets nothing whatever it does.
    pub fn best(&self) -> Option<Move> {
        let won = self.lemmas.iter().find(|lemma| lemma.winner == self.turn.to_play)?;
        Some(won.by.unwrap_or(Move::Pass))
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

    /// Whether the side to move still gets the outcome after playing `by`. `None` if the search
    /// does not tell.
    pub fn keeps(
        &mut self,
        frame: &Frame,
        play: &BestPlay,
        by: Move,
        budget: &mut Budget,
    ) -> Option<bool> {
        self.keeps_or_why(frame, play, by, budget).ok()
    }

    fn keeps_or_why(
        &mut self,
        frame: &Frame,
        play: &BestPlay,
        by: Move,
        budget: &mut Budget,
    ) -> Result<bool, Open> {
        let (mover, after) = (play.turn.to_play, play.turn.then(by));
        if frame.is_pure {
            let outcome = self.classify_pure(frame, &after, budget).ok_or(Open::Budget)?.outcome;
            return Ok(outcome == play.outcome);
        }
        for lemma in play.won().filter(|lemma| lemma.by.unwrap_or(Move::Pass) != by) {
            if self.prove(frame, &lemma.question, &after, mover, budget)?.winner != mover {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A move that keeps every answer that the side to move wins, if there is one.
    pub(super) fn common_move(
        &mut self,
        frame: &Frame,
        play: &BestPlay,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Open> {
        let known: Vec<Move> = play.won().map(|lemma| lemma.by.unwrap_or(Move::Pass)).collect();
        if let Some(by) = self.first_to_keep(frame, play, known, budget)? {
            return Ok(Some(by));
        }
        let others = self.moves(frame, play).iter().map(|it| it.by).collect();
        self.first_to_keep(frame, play, others, budget)
    }

    fn first_to_keep(
        &mut self,
        frame: &Frame,
        play: &BestPlay,
        moves: Vec<Move>,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Open> {
        for by in moves {
            if self.keeps_or_why(frame, play, by, budget)? {
                return Ok(Some(by));
            }
        }
        Ok(None)
    }

    /// The legal moves in the area, and the pass. Known wins come first, then the moves that took
    /// longest to refute, which resist best.
    pub fn moves(&mut self, frame: &Frame, play: &BestPlay) -> Vec<Candidate> {
        let lemma = play.won().next().or(play.lemmas.first());
        let query = lemma.and_then(|lemma| self.reopen(frame, lemma));
        let mut moves = query.map(|it| it.candidates(&play.turn)).unwrap_or_default();
        moves.sort_by_key(|it| (it.wins != Some(true), it.by == Move::Pass, !it.work, it.doubt));
        moves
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

    /// The points that the proof depends on after a move, if the search has been there.
    pub fn zone_after(&mut self, frame: &Frame, play: &BestPlay, by: Move) -> Option<PointSet> {
        let query = self.reopen(frame, play.won().next()?)?;
        Some(query.answer(&play.turn.then(by), &mut Budget::nodes(0))?.zone)
    }

    /// Best play, from `first` if that is given, as far as the budget goes. A ko that is retaken at
    /// once stands for a threat and its answer.
    pub fn line(
        &mut self,
        frame: &Frame,
        play: &BestPlay,
        first: Option<Move>,
        budget: &mut Budget,
    ) -> Vec<Move> {
        if frame.is_pure {
            return self.pure_line(frame, play, budget);
        }
        let Some(shown) = play.lemmas.first() else { return Vec::new() };
        let start: Turn = first.map_or_else(|| play.turn.clone(), |by| play.turn.then(by));
        let lemma = self.prove(frame, &shown.question, &start, shown.winner, budget).ok();
        let rest = lemma.and_then(|lemma| Some(self.reopen(frame, &lemma)?.line(&start, budget)));
        first.into_iter().chain(rest.unwrap_or_default()).collect()
    }
}
