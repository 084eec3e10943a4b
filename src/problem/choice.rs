//! Which of several moves that get the same result is given as the answer.

use super::Solution;
use super::claim::Claim;
use super::ladder::Ladder;
use crate::go::{Move, Point};
use crate::life::Reader;
use crate::search::Budget;

/// The nodes for each move, in rounds.
const ROUNDS: [u64; 2] = [300, 3_000];
const CHOICE_NODES: u64 = 2_000;

/// A search is as content with a forcing move that only puts off the real one. A player wants
/// the real one: no atari if there is a choice, and the move whose proof needs least of the board.
pub(super) fn choose(mut solution: Solution, reader: &mut Reader, budget: &mut Budget) -> Solution {
    let (problem, grade) = (solution.problem.clone(), solution.grade);
    let Some(Move::Play(found)) = grade.best.filter(|_| grade.proved) else { return solution };
    let nodes = CHOICE_NODES + budget.spent() / 2;
    let mut ladder = Ladder::new(&problem, &[], problem.to_play);
    budget.capped(nodes, |budget| ladder.climb(reader, budget));
    let claim = budget.capped(nodes, |budget| ladder.claim(reader, budget));
    if !claim.grade.proved || claim.grade.step != grade.step || claim.won.is_empty() {
        return solution;
    }
    let others = budget.capped(nodes, |budget| claim.equals(reader, found, budget));
    let awkwardness = |&point: &Point| claim.awkwardness(reader, point);
    if let Some(best) =
        [found].into_iter().chain(others).min_by_key(awkwardness).filter(|&best| best != found)
    {
        (solution.grade.best, solution.grade.ko) = (Some(Move::Play(best)), claim.grade.ko);
        solution.line = claim.line(reader, Move::Play(best), budget);
    }
    solution
}

impl Claim<'_> {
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
