//! The area as a graph. Chains that cannot be captured are left out of it, and each piece of a
//! chain that lies outside the area is one node, so a fight of huge chains stays small.

use super::Scene;
use super::nodes::Nodes;
use crate::go::{ByColour, Colour, Point, PointSet, Size};
use crate::search::Key;

/// The most nodes in any graph.
pub(super) const MOST_NODES: usize = 128;

const RING: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// What can lie next to a node without being one.
#[derive(Clone, Copy)]
pub(super) enum Beyond {
    Edge = MOST_NODES as isize,
    BlackWall,
    WhiteWall,
    Open,
}

/// A scene sorted into what the graph holds and what it leaves out.
pub(super) struct Layout {
    size: Size,
    /// The stones of chains that cannot be captured.
    pub immortal: ByColour<PointSet>,
    /// The empty points outside the area.
    open: PointSet,
    playable: PointSet,
    /// The pieces of mortal chains outside the area.
    pieces: Vec<PointSet>,
}

impl Layout {
    pub fn new(scene: &Scene) -> Self {
        let board = scene.board;
        let open = board.empty() - scene.area;
        let roots = scene.walls | open.grown();
        let immortal = ByColour::from_fn(|colour| roots.flood(&board.stones(colour)));
        let mortal = board.size().points() - immortal.black - immortal.white - open;
        let outside = Colour::BOTH.map(|colour| (board.stones(colour) & mortal) - scene.area);
        let pieces = outside.iter().flat_map(PointSet::components).collect();
        Self { size: board.size(), immortal, open, playable: mortal & scene.area, pieces }
    }

    pub fn node_count(&self) -> usize {
        self.playable.len() + self.pieces.len()
    }
}

pub(super) struct Graph<N> {
    /// The point of each playable node. These come first.
    points: Vec<Point>,
    pieces: Vec<PointSet>,
    neighbours: [N; MOST_NODES],
    pub all: N,
    pub playable: N,
    /// Where a stone of each colour can never be captured: next to one of its own that cannot, or
    /// to an empty point outside the area.
    pub anchors: ByColour<N>,
    /// What lies round each playable node, clockwise from above: a node, or one of the `Beyond`s.
    pub rings: Vec<[u8; 8]>,
}

/// Nodes that are joined along the lines, and the nodes next to them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part<N> {
    pub nodes: N,
    pub border: N,
}

impl<N: Nodes> Graph<N> {
    /// The layout must have at most `N::CAPACITY` nodes.
    pub fn new(layout: &Layout) -> Self {
        let mut graph = Self {
            points: layout.playable.iter().collect(),
            pieces: layout.pieces.clone(),
            neighbours: [N::NONE; MOST_NODES],
            all: N::NONE,
            playable: N::NONE,
            anchors: ByColour::default(),
            rings: Vec::new(),
        };
        graph.playable = graph.nodes(&layout.playable);
        graph.all = (0..layout.node_count()).fold(N::NONE, |all, node| all | N::one(node as u8));
        for node in graph.playable.each() {
            let ring = RING.map(|step| graph.beside(layout, graph.points[usize::from(node)], step));
            let nodes = ring.into_iter().step_by(2).filter(|&next| usize::from(next) < MOST_NODES);
            graph.neighbours[usize::from(node)] =
                nodes.fold(N::NONE, |all, next| all | N::one(next));
            graph.rings.push(ring);
        }
        for (piece, node) in layout.pieces.iter().zip((graph.all & !graph.playable).each()) {
            let around = graph.nodes(&(piece.grown() - *piece));
            graph.neighbours[usize::from(node)] = around;
            around.each().for_each(|next| graph.neighbours[usize::from(next)] |= N::one(node));
        }
        graph.anchors = ByColour::from_fn(|colour| {
            graph.nodes(&(layout.immortal[colour] | layout.open).grown()) & graph.playable
        });
        graph
    }

    fn beside(&self, layout: &Layout, from: Point, (dx, dy): (i8, i8)) -> u8 {
        let next = Point::new(from.x().wrapping_add_signed(dx), from.y().wrapping_add_signed(dy));
        let Some(point) = next.filter(|&point| layout.size.contains(point)) else {
            return Beyond::Edge as u8;
        };
        if layout.immortal.black.contains(point) {
            return Beyond::BlackWall as u8;
        }
        if layout.immortal.white.contains(point) {
            return Beyond::WhiteWall as u8;
        }
        let piece = || {
            self.pieces
                .iter()
                .position(|piece| piece.contains(point))
                .map(|piece| (self.points.len() + piece) as u8)
        };
        self.node(point).or_else(piece).unwrap_or(Beyond::Open as u8)
    }

    /// The playable node at a point.
    pub fn node(&self, point: Point) -> Option<u8> {
        self.points.binary_search(&point).ok().map(|node| node as u8)
    }

    /// The point of a playable node.
    pub fn point(&self, node: u8) -> Option<Point> {
        self.points.get(usize::from(node)).copied()
    }

    /// The nodes that hold any of these points.
    pub fn nodes(&self, points: &PointSet) -> N {
        let held = self
            .points
            .iter()
            .map(|&point| points.contains(point))
            .chain(self.pieces.iter().map(|piece| piece.intersects(points)));
        held.enumerate()
            .filter(|&(_, held)| held)
            .fold(N::NONE, |nodes, (node, _)| nodes | N::one(node as u8))
    }

    /// The points of the playable ones among these nodes.
    pub fn points(&self, nodes: N) -> PointSet {
        nodes.each().filter_map(|node| self.point(node)).collect()
    }

    /// A hash of the graph's shape.
    pub fn key(&self) -> Key {
        let sets = self.all.each().map(|node| self.neighbours(node)).chain([
            self.playable,
            self.anchors.black,
            self.anchors.white,
        ]);
        sets.fold(Key::default(), |key, set| set.mixed_into(key))
    }

    #[inline]
    pub fn neighbours(&self, node: u8) -> N {
        self.neighbours[usize::from(node) % MOST_NODES]
    }

    /// The nodes next to any of these.
    #[inline]
    pub fn around(&self, nodes: N) -> N {
        nodes.each().fold(N::NONE, |around, node| around | self.neighbours(node))
    }

    /// The nodes of `within` that are joined to `seeds`.
    #[inline]
    pub fn flood(&self, seeds: N, within: N) -> Part<N> {
        let mut nodes = seeds & within;
        let (mut front, mut around) = (nodes, N::NONE);
        while front.any() {
            around |= self.around(front);
            front = around & within & !nodes;
            nodes |= front;
        }
        Part { nodes, border: around & !nodes }
    }

    /// Each joined part of `within` that has a node in `seeds`.
    #[inline]
    pub fn parts(&self, seeds: N, within: N) -> impl Iterator<Item = Part<N>> {
        let mut rest = seeds & within;
        std::iter::from_fn(move || {
            let part = rest.any().then(|| self.flood(rest.lowest(), within))?;
            rest &= !part.nodes;
            Some(part)
        })
    }
}
