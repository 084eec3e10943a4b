//! Which of several moves that get the same result is given as the answer.

use super::claim::Claim;
use super::ladder::Ladder;
use super::{Ko, KoKind, Solution};
use crate::go::{Move, Point};
use crate::life::{Reader, THREATS, Threats};
use crate::search::Budget;

/// The nodes for each move, in rounds.
const ROUNDS: [u64; 2] = [300, 3_000];
/// Each step of a choice gets these nodes, and half of those that the answer took.
const CHOICE_NODES: u64 = 2_000;

/// A search is as content with a forcing move that only puts off the real one, or with one that
/// leans on the rim. A player wants the real one: the hint, if that is proved to be as good, or
/// else no atari if there is a choice, and the move whose proof needs least of the board.
pub(super) fn choose(
    mut solution: Solution,
    hint: Option<Move>,
    reader: &mut Reader,
    budget: &mut Budget,
) -> Solution {
    let (problem, grade) = (solution.problem.clone(), solution.grade);
    if !grade.proved || grade.best == Some(Move::Pass) {
        return solution;
    }
    let nodes = CHOICE_NODES + budget.spent() / 2;
    let mut ladder = Ladder::new(&problem, &[], problem.to_play);
    budget.capped(nodes, |budget| ladder.climb(reader, budget));
    let mut claim = budget.capped(nodes, |budget| ladder.claim(reader, budget));
    budget.capped(nodes, |budget| claim.count_threats(reader, budget));
    let is_same = claim.grade.proved && claim.grade.step == grade.step && !claim.won.is_empty();
    let Some(Move::Play(found)) = claim.grade.best.filter(|_| is_same) else { return solution };
    let is_as_good = |&hint: &Point| {
        budget.capped(nodes, |it| claim.is_kept_by(reader, Move::Play(hint), it)) == Some(true)
    };
    let best = hint.and_then(Move::point).filter(is_as_good).or_else(|| {
        let others = budget.capped(nodes, |budget| claim.equals(reader, found, budget));
        [found].into_iter().chain(others).min_by_key(|&point| claim.awkwardness(reader, point))
    });
    if let Some(best) = best.map(Move::Play).filter(|&best| Some(best) != grade.best) {
        (solution.grade.best, solution.grade.ko) = (Some(best), claim.grade.ko);
        solution.line = claim.line(reader, best, budget);
    }
    solution
}

impl Claim<'_> {
    /// Of two kos for one side, the better takes fewer threats to win, or more to lose.
    fn count_threats(&mut self, reader: &mut Reader, budget: &mut Budget) {
        let Some(Ko { favours, kind }) = self.grade.ko else { return };
        if kind == Some(KoKind::Direct) || self.ladder.problem.defender().is_none() {
            return;
        }
        let attacker = self.ladder.first();
        for count in 2..THREATS {
            let question = self.ladder.capture(attacker, Threats::Held(!favours, count));
            if self.ask(reader, question, budget) != Some(attacker == favours) {
                break;
            }
        }
        self.find_move(reader, budget);
    }

    /// The other moves that are quickly shown to get as much.
    fn equals(&self, reader: &mut Reader, found: Point, budget: &mut Budget) -> Vec<Point> {
        let likely = self.likely_moves(reader).into_iter().filter_map(Move::point);
        let (mut open, mut equals): (Vec<Point>, Vec<Point>) =
            (likely.filter(|&it| it != found).collect(), Vec::new());
        for nodes in ROUNDS {
            open.retain(|&point| {
                let keeps = budget
                    .capped(nodes, |budget| self.is_kept_by(reader, Move::Play(point), budget));
                equals.extend((keeps == Some(true)).then_some(point));
                keeps.is_none()
            });
        }
        equals
    }

    /// Whether a move is an atari, and the points that its proof depends on.
    fn awkwardness(&self, reader: &mut Reader, point: Point) -> (bool, usize) {
        let Ladder { problem, to_play, .. } = self.ladder;
        let mut board = problem.framed.clone();
        board.force(to_play, point);
        let mut touched = board.size().neighbours(point).filter_map(|next| board.chain(next));
        let is_atari = touched.any(|chain| {
            chain.colour != to_play
                && chain.liberties.len() == 1
                && !chain.stones.intersects(&(problem.rim | problem.walls))
        });
        let answer = self.ladder.pose(reader, &self.deciding()).and_then(|mut reading| {
            reading.answer(&[(to_play, Move::Play(point))], !to_play, &mut Budget::nodes(0))
        });
        (is_atari, answer.map_or(0, |answer| answer.zone.len()))
    }
}
