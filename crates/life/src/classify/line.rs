//! Lines of best play, as a player would show them.
//!
//! A proof answers every move, and its hardest line is often a long crawl that nobody would play.
//! Here the loser tries the move that looks most natural among those that matter to the proof, the
//! winner answers naturally where that wins too, and the line ends once the result is plain to see.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, Point, PointSet};
use goseki_ownership::{Margins, Ownership};

use super::classifier::Inquiry;
use super::effort;
use super::outcome::Outcome;
use super::proof::BestPlay;
use crate::search::{Answer, Query, Question, Turn};

const LONGEST: usize = 40;
/// A line shows one try and its answer before the network may call the result plain.
const SHORTEST: usize = 2;
/// The margin by which the network must agree with the result.
const PLAIN: f32 = 0.85;
/// The weight of the logarithm of a move's resistance in nodes, beside its log-odds as a natural move.
const RESISTANCE: f32 = 0.6;

impl Inquiry<'_> {
    /// Best play, from `first` if that is given, as far as the budget goes. Each move is legal on the
    /// real board. A ko's line ends when the ko is taken.
    pub fn line(&mut self, play: &BestPlay, first: Option<Move>) -> Vec<Move> {
        let mut line = Vec::from_iter(first);
        if self.frame.is_pure {
            line = self.pure_line(play);
        } else {
            self.play_on(play, &mut line);
        }
        self.frame.setting.playable(&play.turn, line)
    }

    fn play_on(&mut self, play: &BestPlay, line: &mut Vec<Move>) -> Option<()> {
        let (setting, shown, given) = (&self.frame.setting, play.lemmas.first()?, line.len());
        let lemma = self.prove(&shown.question, &play.turn.then_all(line), shown.winner).ok()?;
        let (query, budget) = (self.classifier.reopen(self.frame, &lemma)?, &mut *self.budget);
        let (stake, owner) = (play.deciding.0, setting.owner(&play.deciding.0));
        while line.len() < LONGEST {
            let turn = play.turn.then_all(line);
            let ((board, ko), answer) = (setting.after(&turn)?, query.answer(&turn, budget)?);
            if query.is_plain(&turn, answer.winner) {
                break;
            }
            budget.spend(effort::of_network(&board));
            let ownership = Ownership::of(&board);
            let place = Place { turn: &turn, board: &board, ko, ownership: &ownership };
            let by = if answer.winner == turn.to_play {
                place.reply(query, &answer, budget)
            } else {
                let keeps = stake
                    .components()
                    .map(|it| ownership.mean(owner, turn.to_play, &it))
                    .fold(-1.0, f32::max);
                let is_plain = match play.outcome {
                    Outcome::Kill(_) => keeps <= -PLAIN,
                    Outcome::Life(_) => keeps >= PLAIN,
                    _ => false,
                };
                (!is_plain || line.len() < given + SHORTEST).then_some(())?;
                Some(place.resistance(query, &answer.zone)?)
            };
            let Some(point) = by else {
                // The loser's last move needs no answer, so it was no try.
                line.truncate(line.len().saturating_sub(1).max(given));
                break;
            };
            (Some(point) != ko).then_some(())?;
            line.push(Move::Play(point));
        }
        Some(())
    }

    /// The hardest line of the proof itself, to its end.
    pub fn proof_line(&mut self, play: &BestPlay, first: Option<Move>) -> Vec<Move> {
        let Some(shown) = play.lemmas.first().filter(|_| !self.frame.is_pure) else {
            return self.line(play, first);
        };
        let rest =
            self.line_of(&shown.question, &play.turn.then_all(first.as_slice()), shown.winner);
        first.into_iter().chain(rest.unwrap_or_default()).collect()
    }

    /// The same for one question, if the search answers it.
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

/// A position of a line, on the real board.
struct Place<'a> {
    turn: &'a Turn,
    board: &'a Board,
    ko: Option<Point>,
    ownership: &'a Ownership,
}

impl Place<'_> {
    /// The legal moves with their log-odds and the nodes searched after them, the most natural first.
    fn moves(&self, query: &mut dyn Query) -> Vec<(Point, f32, u32)> {
        let (side, candidates) = (self.turn.to_play, query.candidates(self.turn));
        let is_legal =
            |&point: &Point| Some(point) != self.ko && self.board.clone().play(side, point).is_ok();
        let points: PointSet =
            candidates.iter().filter_map(|it| it.by.point()).filter(is_legal).collect();
        let work =
            |point| candidates.iter().find(|it| it.by == Move::Play(point)).map_or(0, |it| it.work);
        self.ownership
            .moves(side, &points)
            .into_iter()
            .map(|(point, odds)| (point, odds, work(point)))
            .collect()
    }

    /// The loser's move.
    fn resistance(&self, query: &mut dyn Query, zone: &PointSet) -> Option<Point> {
        let merit =
            |&(_, odds, work): &(Point, f32, u32)| odds + RESISTANCE * (work + 1).ilog2() as f32;
        let tries = self.moves(query).into_iter().filter(|it| zone.contains(it.0));
        tries.rev().max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|it| it.0)
    }

    /// The winner's move, unless it needs none.
    fn reply(&self, query: &mut dyn Query, answer: &Answer, budget: &mut Budget) -> Option<Point> {
        let found = answer.by?.point()?;
        let natural = self.moves(query).into_iter().take(2).map(|it| it.0).find(|&point| {
            let after = self.turn.then(Move::Play(point));
            point == found
                || budget
                    .capped(effort::GLANCE, |it| query.answer(&after, it))
                    .is_some_and(|it| it.winner == answer.winner)
        });
        natural.or(Some(found))
    }
}
