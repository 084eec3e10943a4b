//! The protective moves that a record leaves out when it stops before the dame are filled.
//!
//! Such a record stops when no dame is worth a point, so it does not matter who fills which. Each
//! side is given them all, and must then defend wherever the opponent could capture.

use std::cell::OnceCell;

use goseki_dfpn::Budget;
use goseki_go::{Board, Chain, Colour, Move, Point, PointSet, Rules};
use goseki_life::{Classifier, Frame, Proposal, Setting, Turn, Walls};

use super::effort;

const MEMORY: usize = 1 << 20;
/// A chain with more liberties than this inside its own territory is not read.
const SHORT: usize = 3;
/// Unless all the territory that it touches has at most this many points, which are then read whole.
const SMALL_SPACE: usize = 7;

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
        let mut setting = OnceCell::new();
        let mut unread = self.stones;
        while let Some(chain) = unread.first().and_then(|stone| self.board.chain(stone)) {
            unread -= chain.stones;
            let is_short = chain.liberties.len() <= SHORT || self.small_space(&chain).is_some();
            if is_short
                && !budget.is_spent()
                && !chain.liberties.is_empty()
                && chain.liberties.is_subset(&self.territory)
                && let Some(point) = self.needed(&chain, &setting, &mut classifier, budget)
            {
                self.board.force(self.colour, point);
                self.territory.remove(point);
                played.insert(point);
                setting.take();
            }
        }
        played
    }

    fn small_space(&self, chain: &Chain) -> Option<PointSet> {
        Some(chain.liberties.flood(&self.territory)).filter(|it| it.len() <= SMALL_SPACE)
    }

    /// The move that saves a chain, if it needs one. Territory that does not touch its
    /// liberties is made solid, which keeps the search small and can only help the chain.
    fn needed(
        &self,
        chain: &Chain,
        setting: &OnceCell<Setting>,
        classifier: &mut Classifier,
        budget: &mut Budget,
    ) -> Option<Point> {
        let (side, step) = (!self.colour, |points: PointSet| points.grown() & self.territory);
        let near =
            step(chain.liberties | chain.stones) | self.small_space(chain).unwrap_or_default();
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
        // Solid stones have no liberties, so they would pass for eyes of the dead stones beside them.
        let setting = setting.get_or_init(|| Setting::new(&self.board, Rules::Japanese));
        let setting = Setting { board, ..setting.clone() };
        let frame = Frame::new(&setting, &proposal)?;
        let frame = frame.likely().unwrap_or(frame);
        let mut inquiry = classifier.inquire(&frame, budget);
        let point = inquiry.capped(effort::PROTECTION, |it| {
            it.capture(side).filter(|&(is_captured, _)| is_captured)?;
            it.capture(self.colour)?.1?.point()
        })?;
        if dead.is_empty() {
            return Some(point);
        }
        // Dead stones that capture may gain nothing, since the stones that they add are prisoners too.
        let turns = [Turn::first(side), Turn::first(self.colour).then(Move::Play(point))];
        let counts = inquiry.capped(effort::WORTH_OF_PROTECTION, |it| {
            Some((it.points(&turns[0])?, it.points(&turns[1])?))
        });
        let is_waste =
            counts.is_some_and(|(left, protected)| self.colour.sign() * (left - protected) > 0);
        (!is_waste).then_some(point)
    }
}
