//! The liberty graph of a fight.

use goseki_go::{Colour, Point, PointSet};
use petgraph::algo::is_isomorphic_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use super::report::Fight;

/// A fight's chains, each joined to its liberties and eyes, and to the enemy chains that it touches.
pub type LibertyGraph = UnGraph<Vertex, ()>;

/// A vertex of a [`LibertyGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vertex {
    /// A chain of this colour, and its stones.
    Chain(Colour, PointSet),
    /// A liberty of chains of both colours.
    Shared(Point),
    /// An eye of this colour, true or false, and the liberties in it.
    Eye(Colour, PointSet),
    /// The point on which a stone of this colour can be taken as a ko.
    Ko(Colour, Point),
    /// Any other liberty.
    Outside(Point),
}

impl Vertex {
    /// Its stones, or its empty points.
    pub fn points(&self) -> PointSet {
        match *self {
            Self::Chain(_, points) | Self::Eye(_, points) => points,
            Self::Shared(point) | Self::Ko(_, point) | Self::Outside(point) => point.into(),
        }
    }

    /// Whether the two play the same part, with the colours exchanged or not.
    fn matches(&self, other: &Self, is_exchanged: bool) -> bool {
        match (self, other) {
            (Self::Chain(one, _), Self::Chain(other, _))
            | (Self::Ko(one, _), Self::Ko(other, _)) => (one != other) == is_exchanged,
            (Self::Eye(one, eye), Self::Eye(other, its)) => {
                (one != other) == is_exchanged && eye.len() == its.len()
            }
            (Self::Shared(_), Self::Shared(_)) | (Self::Outside(_), Self::Outside(_)) => true,
            _ => false,
        }
    }
}

impl Fight {
    /// The liberty graph. Its first vertices are the chains, Black's and then White's.
    pub fn graph(&self) -> LibertyGraph {
        let mut graph = LibertyGraph::default();
        for colour in Colour::BOTH {
            for chain in &self.chains[colour] {
                graph.add_node(Vertex::Chain(colour, chain.stones));
            }
        }
        let chains: Vec<NodeIndex> = graph.node_indices().collect();
        let (mut shared, mut liberties) = (PointSet::EMPTY, Vec::new());
        for colour in Colour::BOTH {
            let all = |part: fn(&super::Chain) -> PointSet| {
                PointSet::union(self.chains[colour].iter().map(part))
            };
            shared |= all(|it| it.shared);
            liberties.extend(all(|it| it.eyes).components().map(|eye| Vertex::Eye(colour, eye)));
            liberties.extend(all(|it| it.kos).iter().map(|point| Vertex::Ko(colour, point)));
            liberties.extend(all(|it| it.outside).iter().map(Vertex::Outside));
        }
        for liberty in shared.iter().map(Vertex::Shared).chain(liberties) {
            graph.add_node(liberty);
        }
        for chain in chains {
            let beside = graph[chain].points().grown();
            for other in graph.node_indices().skip(chain.index() + 1) {
                if graph[other].points().intersects(&beside) {
                    graph.add_edge(chain, other, ());
                }
            }
        }
        graph
    }

    /// Whether two fights have the same liberty graph, with the colours exchanged or not.
    pub fn has_graph_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.graph(), other.graph());
        [false, true].into_iter().any(|is_exchanged| {
            let matches = |one: &Vertex, other: &Vertex| one.matches(other, is_exchanged);
            is_isomorphic_matching(&ours, &theirs, matches, |_, _| true)
        })
    }
}
