//! A position and the part of it where play may happen.

use std::sync::Arc;

use goseki_go::{Board, Colour, Point, PointSet, Symmetry};

use super::rules::{Graph, Huge, Lane, Nodes};

#[derive(Clone)]
pub struct Scene {
    /// Every point outside the area holds a stone, and those stones can never be captured.
    pub board: Board,
    /// A point that the side which moves first may not retake at once.
    pub ko: Option<Point>,
    /// The lanes at whose mouths the area ends.
    pub lanes: Vec<Lane<Point>>,
    pub(super) graph: AnyGraph,
}

/// The graph, with the narrowest type of node set that has a bit for each of its points.
#[derive(Clone)]
pub(super) enum AnyGraph {
    Narrow(Arc<Graph<u64>>),
    Wide(Arc<Graph<u128>>),
    Huge(Arc<Graph<Huge>>),
}

impl Scene {
    /// The most points of an area, its stones included.
    pub const MOST_POINTS: usize = Huge::CAPACITY;

    /// `None` if the area is too large. Ties in the search are broken in the order of `symmetry`.
    pub fn new(
        board: Board,
        area: PointSet,
        ko: Option<Point>,
        lanes: Vec<Lane<Point>>,
        symmetry: Symmetry,
    ) -> Option<Self> {
        assert!(board.empty().is_subset(&area));
        let outside = board.occupied() - area;
        let area =
            Colour::BOTH.iter().fold(area, |area, &it| area - outside.flood(&board.stones(it)));
        let points = symmetry.sorted(&area);
        let graph = match points.len() + lanes.len() {
            size if size <= u64::CAPACITY => {
                AnyGraph::Narrow(Graph::new(&board, points, &lanes, symmetry).into())
            }
            size if size <= u128::CAPACITY => {
                AnyGraph::Wide(Graph::new(&board, points, &lanes, symmetry).into())
            }
            size if size <= Huge::CAPACITY => {
                AnyGraph::Huge(Graph::new(&board, points, &lanes, symmetry).into())
            }
            _ => return None,
        };
        Some(Self { board, ko, lanes, graph })
    }
}
