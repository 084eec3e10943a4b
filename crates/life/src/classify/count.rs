//! The exact count of a fight.

use goseki_go::{Colour, Move, PointSet};

use super::classifier::Inquiry;
use super::effort;
use super::frame::Frame;
use crate::search::Turn;

/// A fight is counted only if its walls enclose at most this many empty points.
const COUNTED_POINTS: usize = 10;

impl Frame {
    /// All that the walls close in with the stakes, if that is small enough to be counted.
    pub fn counted(&self) -> Option<PointSet> {
        let mut region = self.stones();
        while (region & self.setting.board.empty()).len() <= COUNTED_POINTS {
            let rim = self.rim(&region);
            if rim.is_empty() {
                return Some(region);
            }
            region |= rim;
        }
        None
    }
}

impl Inquiry<'_> {
    /// Black's lead on the [counted](Frame::counted) points after best play with no ko threats: in
    /// stones and territory, or in territory and the prisoners taken since the frame's position.
    pub fn points(&mut self, turn: &Turn) -> Option<i32> {
        let frame = self.frame;
        let (area, by_area) = (frame.counted()?, frame.setting.rules.counts_area());
        let question = frame.life(frame.stakes[0]);
        let query = self.classifier.pose(frame, (Colour::Black, &area), &question, turn)?;
        let rest = self.budget.capped(effort::COUNT, |part| query.count(turn, by_area, part))?;
        let (mut board, mut prisoners) = (frame.setting.board.clone(), 0);
        for &(mover, by) in turn.played.iter().filter(|_| !by_area) {
            if let Move::Play(point) = by {
                let captured = board.force(mover, point);
                prisoners += captured.white.len() as i32 - captured.black.len() as i32;
            }
        }
        Some(rest + prisoners)
    }
}
