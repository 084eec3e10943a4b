//! The protective moves that a record leaves out when it stops before the dame are filled.
//!
//! Such a record stops when no dame is worth a point, so it does not matter who fills which. Each
//! side is given them all, and must then defend wherever the opponent could capture.

use crate::Budget;
use crate::go::{Board, Chain, Colour, Point, PointSet};
use crate::life::{Aim, Need, Question, Reader, Scene, Threats};

const MEMORY: usize = 1 << 20;
const CHAIN_NODES: u64 = 400;
/// A chain with more liberties than this inside its own territory is not read.
const SHORT: usize = 3;

/// One side's stones and territory, with the dame filled.
pub(super) struct Defence {
    board: Board,
    colour: Colour,
    /// The living stones that are worth defending.
    stones: PointSet,
    territory: PointSet,
}

impl Defence {
    /// `filled` holds the dame and the false eyes that must be filled.
    pub fn new(
        board: &Board,
        colour: Colour,
        stones: PointSet,
        territory: PointSet,
        filled: &PointSet,
    ) -> Self {
        let mut board = board.clone();
        board.set_all(filled, Some(colour));
        Self { board, colour, stones, territory: territory - *filled }
    }

    /// The points of its territory on which the side must play.
    pub fn moves(mut self, budget: &mut Budget) -> PointSet {
        let mut reader = Reader::new(MEMORY);
        let mut played = PointSet::EMPTY;
        let mut unread = self.stones;
        while let Some(chain) = unread.first().and_then(|stone| self.board.chain(stone)) {
            unread -= chain.stones;
            if (1..=SHORT).contains(&chain.liberties.len())
                && chain.liberties.is_subset(&self.territory)
                && let Some(point) =
                    budget.capped(CHAIN_NODES, |budget| self.needed(&chain, &mut reader, budget))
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
    fn needed(&self, chain: &Chain, reader: &mut Reader, budget: &mut Budget) -> Option<Point> {
        let (side, step) = (!self.colour, |points: PointSet| points.grown() & self.territory);
        let near = step(chain.liberties | chain.stones);
        let dead = near.flood(&(self.board.stones(side) & self.territory));
        let area = near | step(dead);
        let mut board = self.board.clone();
        let fence = self.territory - area;
        board.set_all(&fence, Some(self.colour));
        let scene =
            Scene { board: &board, area, walls: fence | (board.stones(side) - area), ko: None };
        let aim = Aim::Capture {
            targets: chain.stones & self.stones,
            need: Need::Any,
            keep: PointSet::EMPTY,
        };
        let mut reading =
            reader.pose(&scene, &Question { side, aim, threats: Threats::None }).ok()?;
        reading.succeeds(&[], side, budget).filter(|&captures| captures)?;
        reading.answer(&[], self.colour, budget)?.by?.point()
    }
}
