//! The protective moves that a record leaves out when it stops before the dame are filled.
//!
//! Such a record stops when no dame is worth a point, so it does not matter who fills which. Each
//! side is given them all, and must then defend wherever the opponent could capture.

use goseki_dfpn::Budget;
use goseki_go::{Board, Chain, Colour, Point, PointSet, Rules};
use goseki_life::{Classifier, Frame, Proposal, Setting, Walls};

use super::effort;

const MEMORY: usize = 1 << 20;
/// A chain with more liberties than this inside its own territory is not read.
const SHORT: usize = 3;

/// One side's stones and territory, with the dame filled.
pub(super) struct Defence {
    pub board: Board,
    pub colour: Colour,
    /// The living stones that are worth defending.
    pub stones: PointSet,
    pub territory: PointSet,
}

impl Defence {
    /// The points of its territory on which the side must play.
    pub fn moves(mut self, budget: &mut Budget) -> PointSet {
        let mut classifier = Classifier::new(MEMORY);
        let mut played = PointSet::EMPTY;
        let mut unread = self.stones;
        while let Some(chain) = unread.first().and_then(|stone| self.board.chain(stone)) {
            unread -= chain.stones;
            if (1..=SHORT).contains(&chain.liberties.len())
                && chain.liberties.is_subset(&self.territory)
                && let Some(point) = budget.capped(effort::PROTECTION, |budget| {
                    self.needed(&chain, &mut classifier, budget)
                })
            {
                self.board.force(self.colour, point);
                self.territory.remove(point);
                played.insert(point);
            }
        }
        played
    }

    /// The move that saves a chain, if it needs one. Territory that does not touch its
    /// liberties is made solid, which keeps the search small and can only help the chain.
    fn needed(
        &self,
        chain: &Chain,
        classifier: &mut Classifier,
        budget: &mut Budget,
    ) -> Option<Point> {
        let (side, step) = (!self.colour, |points: PointSet| points.grown() & self.territory);
        let near = step(chain.liberties | chain.stones);
        let dead = near.flood(&(self.board.stones(side) & self.territory));
        let area = near | step(dead);
        let (mut board, solid) = (self.board.clone(), self.territory - area);
        board.set_all(&solid, Some(self.colour));
        if solid.grown().flood(&board.stones(self.colour)).intersects(&chain.stones) {
            return None;
        }
        let walls = (board.stones(side) - area) | (board.empty() - area).grown() | solid;
        let mut proposal = Proposal::new(vec![chain.stones], area, Walls::Assumed(walls));
        (proposal.is_fixed, proposal.is_named) = (true, true);
        let frame = Frame::new(&Setting::new(&board, Rules::default()), &proposal)?;
        let frame = frame.likely().unwrap_or(frame);
        let mut inquiry = classifier.inquire(&frame, budget);
        inquiry.capture(side).filter(|&(is_captured, _)| is_captured)?;
        inquiry.capture(self.colour)?.1?.point()
    }
}
