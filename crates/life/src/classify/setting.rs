//! A position, with what all its frames have in common.

use std::cmp::Reverse;
use std::sync::Arc;

use goseki_go::{Board, Colour, Move, Point, PointSet, Rules, Symmetry, pass_alive};

use super::safety::Safety;
use crate::search::Turn;

/// A region inside pass-alive stones is searched whole, with no other wall assumed, if it has at most
/// this many empty points. Larger ones too often outlast the budget.
pub(super) const CLOSED_POINTS: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub board: Board,
    pub rules: Rules,
    /// A point that the side which moves first may not retake at once.
    pub ko: Option<Point>,
    /// Whether the game is over, so that territory rules judge stones by hypothetical play.
    pub is_over: bool,
    pub symmetry: Symmetry,
    pub pass_alive: PointSet,
    /// The regions that pass-alive stones enclose, if they are small enough to be searched whole.
    pub closed: PointSet,
    /// Which chains can be walls, as far as that has been asked. All copies share it.
    pub safety: Arc<Safety>,
}

impl Setting {
    pub fn new(board: &Board, rules: Rules) -> Self {
        let [black, white] = Colour::BOTH.map(|colour| pass_alive(board, colour));
        let (pass_alive, empty) = (black.stones | white.stones, board.empty());
        let regions = (board.size().points() - pass_alive - black.eyes - white.eyes).components();
        let closed = PointSet::union(regions.filter(|it| (*it & empty).len() <= CLOSED_POINTS));
        let (board, symmetry, safety) =
            (board.clone(), Symmetry::standard(board).0, Arc::default());
        Self { board, rules, ko: None, is_over: false, symmetry, pass_alive, closed, safety }
    }

    /// Sorts sets of stones, the longest first.
    pub fn sort(&self, sets: &mut [PointSet]) {
        sets.sort_by_cached_key(|stones| (Reverse(stones.len()), self.symmetry.rank(stones)));
    }

    /// The colour of some stones.
    pub fn owner(&self, stones: &PointSet) -> Colour {
        let is_black = stones.intersects(&self.board.stones(Colour::Black));
        if is_black { Colour::Black } else { Colour::White }
    }

    /// The real board after a turn's moves, and the point that may not be retaken at once there.
    /// `None` if a move is on a stone or is a suicide, which a frame's walls and rim can hide.
    pub fn after(&self, turn: &Turn) -> Option<(Board, Option<Point>)> {
        let (mut board, mut ko) = (self.board.clone(), self.ko);
        for &(side, by) in &turn.played {
            ko = None;
            if let Move::Play(point) = by {
                let captured = board.play(side, point).ok()?;
                ko = board.ko_after(point, &captured);
            }
        }
        Some((board, ko))
    }

    /// As much of a line as can be played on the real board after a turn.
    pub fn playable(&self, turn: &Turn, mut line: Vec<Move>) -> Vec<Move> {
        while !line.is_empty() && self.after(&turn.then_all(&line)).is_none() {
            line.pop();
        }
        line
    }
}
