//! The part of the board that some stones surround.

use crate::go::{Point, PointSet, Size};

/// Stones with at most this many points between them and an edge cut that edge off.
const EDGE_GAP: i32 = 3;

type Vertex = (i32, i32);

/// The convex hull of `stones` and of their feet on each edge that `near` comes close to.
pub(super) fn hull(size: Size, stones: &PointSet, near: &PointSet) -> PointSet {
    let Some((low, high)) = near.bounds() else { return PointSet::EMPTY };
    let edges = |low: u8, high: u8, side: u8| {
        let (below, above) = (i32::from(low), i32::from(side - 1 - high));
        // On a small board both edges can be close, and only the closer is the problem's.
        let is_near =
            |gap: i32, other: i32| gap <= EDGE_GAP && (gap <= other || gap == 0 || side > 13);
        [is_near(below, above).then_some(0), is_near(above, below).then_some(i32::from(side) - 1)]
    };
    let (columns, rows) =
        (edges(low.x(), high.x(), size.width()), edges(low.y(), high.y(), size.height()));
    let mut vertices: Vec<Vertex> = Vec::new();
    for (x, y) in stones.iter().map(vertex) {
        for x in columns.into_iter().flatten().chain([x]) {
            vertices.extend(rows.into_iter().flatten().chain([y]).map(|y| (x, y)));
        }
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
