//! The area as a graph, with a node for each point. The walls are left out, so that the stones of a
//! position usually fit in two machine words.

use goseki_dfpn::Key;
use goseki_go::{Board, ByColour, Colour, Point, PointSet, Symmetry};

use super::lane::Lane;
use super::nodes::{Huge, MOST_NODES, Nodes};

const RING: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// What can lie next to a node outside the area. The values follow those of all real nodes.
#[derive(Clone, Copy)]
pub enum Beyond {
    Edge = Huge::CAPACITY as isize,
    BlackWall,
    WhiteWall,
}

impl Beyond {
    pub fn wall(colour: Colour) -> Self {
        if colour == Colour::Black { Self::BlackWall } else { Self::WhiteWall }
    }
}

pub struct Graph<N> {
    points: Vec<Point>,
    names: [u32; MOST_NODES],
    neighbours: [N; MOST_NODES],
    /// For each node, the chain that stands on it at the start, or else the node alone. A flood
    /// crosses such a chain in one step for as long as it is whole.
    blocks: [Part<N>; MOST_NODES],
    pub all: N,
    /// The stones at the start.
    pub stones: ByColour<N>,
    /// Where a stone of each colour joins one outside the area, and so can never be captured.
    pub anchors: ByColour<N>,
    pub lanes: Vec<Lane<N>>,
    /// The nodes of their peeps.
    pub peeps: N,
    /// What lies round each node, clockwise from above: a node, or one of the `Beyond`s.
    pub rings: Vec<[u8; 8]>,
    /// A hash of the graph's edges, its anchors and the stones at the start.
    pub key: Key,
}

/// A connected set of nodes, and the nodes next to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Part<N> {
    pub nodes: N,
    pub border: N,
}

fn rings(board: &Board, points: &[Point]) -> Vec<[u8; 8]> {
    let mut node_at: [[Option<u8>; 32]; 32] = [[None; 32]; 32];
    for (node, point) in (0..).zip(points) {
        node_at[usize::from(point.y())][usize::from(point.x())] = Some(node);
    }
    let beside = |from: Point, step: (i8, i8)| {
        let Some(point) = from.offset(step) else { return Beyond::Edge as u8 };
        node_at[usize::from(point.y())][usize::from(point.x())]
            .unwrap_or_else(|| board.get(point).map_or(Beyond::Edge, Beyond::wall) as u8)
    };
    points.iter().map(|&point| RING.map(|step| beside(point, step))).collect()
}

impl<N: Nodes> Graph<N> {
    /// There must be at most `N::CAPACITY` points, and a stone on every other point of the board.
    pub fn new(
        board: &Board,
        mut points: Vec<Point>,
        lanes: &[Lane<Point>],
        symmetry: Symmetry,
    ) -> Self {
        let mut rings = rings(board, &points);
        rings.extend(lanes.iter().map(|lane| [Beyond::wall(lane.crawler) as u8; 8]));
        points.extend(lanes.iter().map(|lane| lane.peep));
        let mut names = [0; MOST_NODES];
        for (name, point) in names.iter_mut().zip(points.iter().map(|&it| symmetry.apply(it))) {
            *name = Key::default().with(point.x().into()).with(point.y().into()).0 as u32;
        }
        let mut graph = Self {
            names,
            rings,
            all: (0..points.len() as u8).fold(N::NONE, |all, node| all | N::one(node)),
            points,
            neighbours: [N::NONE; MOST_NODES],
            blocks: [Part::default(); MOST_NODES],
            stones: ByColour::default(),
            anchors: ByColour::default(),
            key: Key::default(),
            lanes: Vec::new(),
            peeps: N::NONE,
        };
        graph.link();

        let peeps: PointSet = lanes.iter().map(|lane| lane.peep).collect();
        graph.peeps = graph.nodes(&peeps);
        for &Lane { crawler, under, mouth, guard, peep } in lanes {
            let [under, mouth, guard, peep] =
                [under, mouth, guard, peep].map(|it| graph.nodes(&it.into()));
            graph.lanes.push(Lane { crawler, under, mouth, guard, peep });
            graph.key = mouth.mixed_into(guard.mixed_into(graph.key));
        }
        graph.stones = ByColour::from_fn(|colour| graph.nodes(&(board.stones(colour) - peeps)));
        graph.key = graph.stones.white.mixed_into(graph.stones.black.mixed_into(graph.key));
        for colour in Colour::BOTH {
            let chains: Vec<Part<N>> = graph.parts(graph.all, graph.stones[colour]).collect();
            for chain in chains {
                chain.nodes.each().for_each(|node| graph.blocks[usize::from(node)] = chain);
            }
        }
        graph
    }

    /// Reads the neighbours and the anchors off the rings.
    fn link(&mut self) {
        for (node, ring) in (0..).zip(&self.rings) {
            let mut around = N::NONE;
            for &next in ring.iter().step_by(2) {
                match next {
                    _ if next == Beyond::Edge as u8 => {}
                    _ if next == Beyond::BlackWall as u8 => self.anchors.black |= N::one(node),
                    _ if next == Beyond::WhiteWall as u8 => self.anchors.white |= N::one(node),
                    _ => around |= N::one(next),
                }
            }
            self.neighbours[usize::from(node)] = around;
            self.blocks[usize::from(node)] = Part { nodes: N::one(node), border: around };
            self.key = around.mixed_into(self.key);
        }
        self.key = self.anchors.white.mixed_into(self.anchors.black.mixed_into(self.key));
    }

    pub fn node(&self, point: Point) -> Option<u8> {
        self.points.iter().position(|&other| other == point).map(|node| node as u8)
    }

    pub fn point(&self, node: u8) -> Option<Point> {
        self.points.get(usize::from(node)).copied()
    }

    /// A hash of a node's point, which is the same in every area and however the board is turned. It is 0 for what is no node.
    #[inline]
    pub fn name(&self, node: u8) -> u32 {
        self.names[usize::from(node)]
    }

    /// The nodes of those of the points that are in the area.
    pub fn nodes(&self, points: &PointSet) -> N {
        let held = (0..).zip(&self.points).filter(|&(_, &point)| points.contains(point));
        held.fold(N::NONE, |nodes, (node, _)| nodes | N::one(node))
    }

    pub fn points(&self, nodes: N) -> PointSet {
        nodes.each().filter_map(|node| self.point(node)).collect()
    }

    #[inline]
    pub fn neighbours(&self, node: u8) -> N {
        self.neighbours[usize::from(node)]
    }

    /// The nodes next to any of these.
    #[inline]
    pub fn around(&self, nodes: N) -> N {
        nodes.each().fold(N::NONE, |around, node| around | self.neighbours(node))
    }

    /// The nodes of `within` that are joined to `seeds`.
    #[inline]
    pub fn flood(&self, seeds: N, within: N) -> Part<N> {
        let (mut nodes, mut around, mut front) = (N::NONE, N::NONE, seeds & within);
        while front.any() {
            let node = front.first();
            let mut block = self.blocks[usize::from(node)];
            if !block.nodes.within(within) {
                block = Part { nodes: N::one(node), border: self.neighbours(node) };
            }
            nodes |= block.nodes;
            around |= block.border;
            front = (front | block.border & within) & !nodes;
        }
        Part { nodes, border: around & !nodes }
    }

    /// The connected components of `within` that have a node in `seeds`.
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
