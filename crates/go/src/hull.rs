//! The part of the board that some stones surround.

use crate::{Point, PointSet, Size};

/// Stones with at most this many points between them and an edge cut that edge off.
const EDGE_GAP: i32 = 3;

type Vertex = (i32, i32);

/// The convex hull of `stones` and of their feet on the edges that they are close to, with the
/// corner between two such edges.
pub fn hull(size: Size, stones: &PointSet) -> PointSet {
    let far: Vertex = (i32::from(size.width()) - 1, i32::from(size.height()) - 1);
    let Some((low, high)) = stones.bounds() else { return PointSet::EMPTY };
    // On a small board a stone can be close to an edge that the problem has nothing to do with.
    let edges = |at: i32, low: u8, high: u8, far: i32| {
        let (below, above) = (i32::from(low), far - i32::from(high));
        let counts = |gap: i32, other: i32| gap <= other.max(1) || far >= 13;
        [
            (at <= EDGE_GAP && counts(below, above)).then_some(0),
            (far - at <= EDGE_GAP && counts(above, below)).then_some(far),
        ]
        .into_iter()
        .flatten()
    };
    let (mut vertices, mut columns, mut rows): (Vec<Vertex>, Vec<i32>, Vec<i32>) =
        Default::default();
    for (x, y) in stones.iter().map(vertex) {
        vertices.push((x, y));
        for edge in edges(x, low.x(), high.x(), far.0) {
            vertices.push((edge, y));
            columns.push(edge);
        }
        for edge in edges(y, low.y(), high.y(), far.1) {
            vertices.push((x, edge));
            rows.push(edge);
        }
    }
    for x in [0, far.0].into_iter().filter(|x| columns.contains(x)) {
        vertices.extend([0, far.1].into_iter().filter(|y| rows.contains(y)).map(|y| (x, y)));
    }
    vertices.sort_unstable();
    vertices.dedup();
    let sides = [half_hull(vertices.iter().copied()), half_hull(vertices.iter().rev().copied())];
    let corners: PointSet = vertices.iter().map(|&(x, y)| Point::at(x as u8, y as u8)).collect();
    let Some((low, high)) = corners.bounds() else { return PointSet::EMPTY };
    let is_inside = |point: &Point| {
        sides
            .iter()
            .flat_map(|side| side.windows(2))
            .all(|side| turn(side[0], side[1], vertex(*point)) >= 0)
    };
    PointSet::rectangle(low, high).iter().filter(is_inside).collect()
}

fn vertex(point: Point) -> Vertex {
    (point.x().into(), point.y().into())
}

/// Positive if `c` is to the left of the line from `a` to `b`.
fn turn(a: Vertex, b: Vertex, c: Vertex) -> i32 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}

/// One pass of Andrew's monotone chain.
fn half_hull(sorted: impl Iterator<Item = Vertex>) -> Vec<Vertex> {
    let mut chain: Vec<Vertex> = Vec::new();
    for next in sorted {
        while matches!(chain[..], [.., a, b] if turn(a, b, next) <= 0) {
            chain.pop();
        }
        chain.push(next);
    }
    chain
}
