//! Whether a matrix's graph is planar, by the method of Demoucron, Malgrange and Pertuiset.
//!
//! The vertices are the rows and columns, and each positive entry is an edge. The drawing grows by
//! one path at a time, always from the piece of the rest that has the fewest faces to go in.

use crate::Matrix;

/// Vertices, a bit each.
type Set = u128;

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |&vertex| set >> vertex & 1 == 1)
}

fn set_of(vertices: &[usize]) -> Set {
    vertices.iter().fold(0, |set, &vertex| set | 1 << vertex)
}

/// The matrix must be prime.
pub fn is_planar(matrix: &Matrix) -> bool {
    let (rows, columns) = matrix.size();
    let mut edges = vec![0; rows + columns];
    for cell in matrix.cells() {
        edges[cell.row] |= 1 << (rows + cell.column);
        edges[rows + cell.column] |= 1 << cell.row;
    }
    Undrawn(edges).can_be_drawn()
}

/// The edges that are still to be drawn, as each vertex's neighbours.
struct Undrawn(Vec<Set>);

/// An edge between two drawn vertices, or a connected set of undrawn ones.
#[derive(Clone, Copy)]
struct Piece {
    inside: Set,
    /// The drawn vertices that it hangs on.
    feet: Set,
}

impl Undrawn {
    fn can_be_drawn(mut self) -> bool {
        let Some(start) = self.0.iter().position(|&set| set != 0) else { return true };
        let first = vec![start, self.0[start].trailing_zeros() as usize];
        self.remove_path(&first);
        let (mut drawn, mut faces) = (set_of(&first), vec![first]);
        loop {
            let borders: Vec<Set> = faces.iter().map(|face| set_of(face)).collect();
            let homes = |piece: Piece| {
                borders.iter().enumerate().filter(move |(_, border)| piece.feet & !**border == 0)
            };
            let pieces = self.pieces(drawn).into_iter();
            let Some(piece) = pieces.min_by_key(|&piece| homes(piece).count()) else { return true };
            let Some((home, _)) = homes(piece).next() else { return false };
            if piece.feet.count_ones() == 1 {
                // It hangs on one vertex, and can be drawn there as small as need be.
                if !self.split_off(piece.inside | piece.feet).can_be_drawn() {
                    return false;
                }
                continue;
            }
            let path = self.path_through(piece);
            self.remove_path(&path);
            drawn |= set_of(&path);
            let halves = split_face(faces.swap_remove(home), &path);
            faces.extend(halves);
        }
    }

    fn neighbours(&self, set: Set) -> Set {
        members(set).fold(0, |all, vertex| all | self.0[vertex])
    }

    fn pieces(&self, drawn: Set) -> Vec<Piece> {
        let (mut pieces, mut seen) = (Vec::new(), drawn);
        for vertex in members(drawn) {
            let chord = |other: usize| Piece { inside: 0, feet: set_of(&[vertex, other]) };
            pieces.extend(members(self.0[vertex] & drawn).map(chord));
            while let Some(start) = members(self.0[vertex] & !seen).next() {
                let inside =
                    self.rings(1 << start, !drawn).into_iter().fold(0, |all, ring| all | ring);
                seen |= inside;
                pieces.push(Piece { inside, feet: self.neighbours(inside) & drawn });
            }
        }
        pieces
    }

    /// The vertices of `within` by their distance from `start`.
    fn rings(&self, start: Set, within: Set) -> Vec<Set> {
        let (mut rings, mut ring, mut left) = (Vec::new(), start, within);
        while ring != 0 {
            rings.push(ring);
            left &= !ring;
            ring = self.neighbours(ring) & left;
        }
        rings
    }

    /// A path through a piece from one of its feet to another.
    fn path_through(&self, piece: Piece) -> Vec<usize> {
        let from = piece.feet.trailing_zeros() as usize;
        let to = piece.feet.ilog2() as usize;
        let rings = self.rings(self.0[to] & piece.inside, piece.inside);
        let nearest = rings.iter().position(|ring| ring & self.0[from] != 0).map_or(0, |at| at + 1);
        let mut path = vec![from];
        for ring in rings[..nearest].iter().rev() {
            path.push((ring & self.0[path[path.len() - 1]]).trailing_zeros() as usize);
        }
        path.push(to);
        path
    }

    fn remove_path(&mut self, path: &[usize]) {
        for pair in path.windows(2) {
            self.0[pair[0]] &= !(1 << pair[1]);
            self.0[pair[1]] &= !(1 << pair[0]);
        }
    }

    /// Takes out the edges among these vertices.
    fn split_off(&mut self, vertices: Set) -> Self {
        let mut part = vec![0; self.0.len()];
        for vertex in members(vertices) {
            part[vertex] = self.0[vertex] & vertices;
            self.0[vertex] &= !vertices;
        }
        Self(part)
    }
}

/// The two faces that a path between two vertices of a face leaves.
fn split_face(mut face: Vec<usize>, path: &[usize]) -> [Vec<usize>; 2] {
    let place = |face: &[usize], vertex| face.iter().position(|&it| it == vertex).unwrap_or(0);
    let (start, last) = (place(&face, path[0]), path.len() - 1);
    face.rotate_left(start);
    let (before, after) = face.split_at(place(&face, path[last]));
    [
        before.iter().chain(path[1..].iter().rev()).copied().collect(),
        [after, &path[..last]].concat(),
    ]
}
