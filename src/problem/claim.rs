//! A result, and the questions that it rests on.

use super::Grade;
use super::ladder::Ladder;
use crate::go::{Colour, Move};
use crate::life::{Candidate, Question, Reader, Verified, verify};
use crate::search::Budget;

pub(super) struct Claim<'a> {
    pub ladder: Ladder<'a>,
    pub grade: Grade,
    /// The questions that the side to move wins, the most exacting last. A best move wins them all.
    pub won: Vec<Question>,
    /// Those that it loses, and so can have no more.
    pub lost: Vec<Question>,
}

impl Claim<'_> {
    /// Asks a question, and makes its answer a part of the claim.
    pub fn ask(
        &mut self,
        reader: &mut Reader,
        question: Question,
        budget: &mut Budget,
    ) -> Option<bool> {
        let succeeds = self.ladder.ask(reader, &question, budget)?;
        let wins = succeeds == (question.side == self.ladder.to_play);
        if wins { &mut self.won } else { &mut self.lost }.push(question);
        Some(succeeds)
    }

    fn after(&self, by: Move) -> Vec<(Colour, Move)> {
        [&self.ladder.played[..], &[(self.ladder.to_play, by)]].concat()
    }

    /// Whether the side to move still wins a question after this move.
    pub fn wins_after(
        &self,
        reader: &mut Reader,
        question: &Question,
        by: Move,
        budget: &mut Budget,
    ) -> Option<bool> {
        let (to_play, mut reading) = (self.ladder.to_play, self.ladder.pose(reader, question)?);
        let known = reading.answer(&self.ladder.played, to_play, &mut Budget::nodes(0));
        if known.is_some_and(|answer| answer.by == Some(by)) {
            return Some(true);
        }
        Some(reading.succeeds(&self.after(by), !to_play, budget)? == (question.side == to_play))
    }

    /// Whether the side to move gets as much after this move.
    pub fn is_kept_by(&self, reader: &mut Reader, by: Move, budget: &mut Budget) -> Option<bool> {
        let mut answers = self.won.iter().rev().map(|it| self.wins_after(reader, it, by, budget));
        answers.find(|&wins| wins != Some(true)).unwrap_or(Some(true))
    }

    /// The moves that may win the most exacting question, likeliest first.
    pub fn likely_moves(&self, reader: &mut Reader) -> Vec<Move> {
        let Ladder { ref played, to_play, .. } = self.ladder;
        let Some(mut reading) = self.ladder.pose(reader, &self.deciding()) else {
            return Vec::new();
        };
        let known = reading.answer(played, to_play, &mut Budget::nodes(0)).and_then(|it| it.by);
        let mut candidates: Vec<Candidate> = reading.candidates(played, to_play);
        candidates.retain(|candidate| Some(candidate.by) != known);
        candidates
            .sort_by_key(|it| (it.wins != Some(false), it.by != Move::Pass, it.work, !it.doubt));
        known.into_iter().chain(candidates.iter().rev().map(|it| it.by)).collect()
    }

    /// Sets the best move. The result stays proved only if that move is shown to keep it.
    pub fn find_move(&mut self, reader: &mut Reader, budget: &mut Budget) {
        let moves = self.likely_moves(reader);
        self.grade.best = moves.first().copied();
        if self.grade.proved {
            let keeps = |&by: &Move| self.is_kept_by(reader, by, budget) == Some(true);
            let sure = moves.into_iter().find(keeps);
            (self.grade.best, self.grade.proved) = (sure.or(self.grade.best), sure.is_some());
        }
    }

    pub fn deciding(&self) -> Question {
        self.won.last().copied().unwrap_or_else(|| self.ladder.least())
    }

    /// Best play, starting with `first`. A ko is shown as far as the side to move needs to win it.
    pub fn line(&self, reader: &mut Reader, first: Move, budget: &mut Budget) -> Vec<Move> {
        let question = if self.grade.ko.is_some() { self.won.first().copied() } else { None };
        let reading = self.ladder.pose(reader, &question.unwrap_or_else(|| self.deciding()));
        let rest = reading.map(|mut it| it.line(&self.after(first), !self.ladder.to_play, budget));
        [first].into_iter().chain(rest.unwrap_or_default()).collect()
    }

    /// Replays the proofs that `best` gets the result, and then that nothing gets more.
    pub fn verify(&self, reader: &mut Reader, best: Move, budget: &mut Budget) -> Verified {
        let Ladder { problem, to_play, .. } = self.ladder;
        let (scene, first) = (problem.scene(), [best]);
        let won = self.won.iter().map(|question| (question, &first[..], to_play));
        let lost = self.lost.iter().map(|question| (question, &[][..], !to_play));
        let mut positions: u64 = 0;
        // The checker knows of no limit on the first move.
        for (question, played, winner) in won.chain(lost.filter(|_| problem.region.is_none())) {
            let Ok(mut reading) = reader.pose(&scene, question) else {
                return Verified::Unfinished;
            };
            match verify(&scene, question, &mut reading, played, to_play, winner, budget) {
                Verified::Confirmed { positions: more } => positions += more,
                failure => return failure,
            }
        }
        Verified::Confirmed { positions }
    }
}
