//! One fight, filling a rectangle: a sketch enlarged to points, with its liberties opened.

use fastrand::Rng;
use goseki_go::{Point, PointSet, Size};

use super::margins::{Hollow, has_vital_point};
use super::sketch::{Brief, MAX_CELLS, Sketch, is_by_wall, random_index};
use crate::{Cell, Matrix};

/// A chain this large leaves room for two eyes when it is captured.
pub const LEAST_STONES: usize = 12;

/// The room that an eye needs, beside three points for each of its own.
const EYE_RIM: usize = 4;

/// The sketches tried on each grid, and the ways to open the liberties in each sketch.
const SKETCHES: usize = 12;
const OPENINGS: usize = 4;

#[derive(Clone)]
pub(super) struct Tile {
    size: Size,
    /// The rows' chains, then the columns'.
    pub chains: Vec<PointSet>,
    pub liberties: PointSet,
    /// For each chain, the point of its eye that needs an enemy stone.
    pub vital_points: Vec<Option<Point>>,
}

impl Tile {
    /// A tile of these lengths across and up. `walled` tells which of its sides meet the black wall.
    pub fn find(
        matrix: &Matrix,
        hollows: &[&[Hollow]],
        lengths: [usize; 2],
        walled: [[bool; 2]; 2],
    ) -> Option<Self> {
        let size = Size::new(lengths[0] as u8, lengths[1] as u8)?;
        let (chains, liberties) =
            (matrix.size().0 + matrix.size().1, matrix.row_sums().sum::<u32>());
        if chains * (LEAST_STONES + 4) + 2 * liberties as usize > lengths[0] * lengths[1] {
            return None;
        }
        let mut rng = Rng::with_seed(0);
        // The coarsest grid that will do gives the plainest shapes.
        for scale in [6, 4, 3, 2] {
            let axes = [0, 1].map(|axis| cells_along(lengths[axis], walled[axis], scale));
            let cells = [0, 1].map(|axis| axes[axis].last().map_or(0, |last| last + 1));
            let room = |it: &[Hollow]| it.iter().map(|it| EYE_RIM + 3 * it.len()).sum::<usize>();
            let least_cells: Vec<usize> = hollows
                .iter()
                .map(|it| (LEAST_STONES + 2 + room(it)).div_ceil(scale * scale))
                .collect();
            if cells[0] * cells[1] < least_cells.iter().sum() {
                continue;
            }
            let brief = Brief { matrix, cells, walled, scale, least_cells };
            for _ in 0..SKETCHES {
                let Some(sketch) = Sketch::attempt(&brief, &mut rng) else { continue };
                let mut solid = Self {
                    size,
                    chains: vec![PointSet::EMPTY; chains],
                    liberties: PointSet::EMPTY,
                    vital_points: vec![None; chains],
                };
                for point in size.points().iter() {
                    let owner = sketch
                        .owner(axes[0][usize::from(point.x())], axes[1][usize::from(point.y())]);
                    solid.chains[owner].insert(point);
                }
                let opened = (0..OPENINGS)
                    .find_map(|_| solid.clone().opened(matrix, hollows, walled, &mut rng));
                if opened.is_some() {
                    return opened;
                }
            }
        }
        None
    }

    /// Makes the eyes and the shared liberties, by taking out stones.
    fn opened(
        mut self,
        matrix: &Matrix,
        hollows: &[&[Hollow]],
        walled: [[bool; 2]; 2],
        rng: &mut Rng,
    ) -> Option<Self> {
        let lengths = [self.size.width(), self.size.height()].map(usize::from);
        let by_wall = |at: &Point| is_by_wall([at.x(), at.y()].map(usize::from), lengths, walled);
        let mut points: Vec<Point> =
            self.size.points().iter().filter(|point| !by_wall(point)).collect();
        (1..points.len()).for_each(|at| points.swap(at, random_index(rng, at + 1)));
        for (chain, hollows) in hollows.iter().enumerate() {
            for hollow in *hollows {
                let first = *points
                    .iter()
                    .find(|&&point| self.hollow_out(chain, point, hollow, &points))?;
                self.vital_points[chain] = has_vital_point(hollow).then_some(first);
            }
        }
        for cell @ Cell { row, column } in matrix.cells() {
            let pair = [row, matrix.size().0 + column];
            let opened = points.iter().filter(|&&point| self.open(point, pair));
            if opened.take(matrix[cell] as usize).count() < matrix[cell] as usize {
                return None;
            }
        }
        self.chains.iter().all(|chain| chain.len() >= LEAST_STONES).then_some(self)
    }

    /// Empties an eye from `first` on, if it lies among `points`, touches only this chain and does
    /// not cut it.
    fn hollow_out(&mut self, chain: usize, first: Point, hollow: Hollow, points: &[Point]) -> bool {
        let step = |&[x, y]: &[i8; 2]| {
            let at = (first.x().checked_add_signed(x)?, first.y().checked_add_signed(y)?);
            points.iter().copied().find(|it| (it.x(), it.y()) == at)
        };
        let Some(eye) = hollow.iter().map(step).collect::<Option<PointSet>>() else { return false };
        let rest = self.chains[chain] - eye;
        let fits = (eye.grown() & self.size.points()).is_subset(&self.chains[chain])
            && rest.components().count() == 1;
        if fits {
            self.chains[chain] = rest;
            self.liberties |= eye;
        }
        fits
    }

    /// Empties a point, if it then touches both these chains and nothing else, and cuts neither.
    fn open(&mut self, point: Point, pair: [usize; 2]) -> bool {
        let Some(owner) = pair.into_iter().find(|&chain| self.chains[chain].contains(point)) else {
            return false;
        };
        let touching = |chain: usize| {
            self.size.neighbours(point).filter(|&it| self.chains[chain].contains(it)).count()
        };
        let touched = pair.map(touching);
        let mut rest = self.chains[owner];
        rest.remove(point);
        let fits = !touched.contains(&0)
            && touched[0] + touched[1] == self.size.neighbours(point).count()
            && rest.len() >= LEAST_STONES
            && rest.components().count() == 1;
        if fits {
            self.chains[owner] = rest;
            self.liberties.insert(point);
        }
        fits
    }
}

/// The cell of each point along one side. A cell along the wall is one point thick.
fn cells_along(length: usize, walled: [bool; 2], scale: usize) -> Vec<usize> {
    let [before, after] = walled.map(usize::from);
    let inner = length.saturating_sub(before + after);
    let cells = (inner / scale).clamp(1, MAX_CELLS - before - after);
    let cell =
        |at: usize| at.checked_sub(before).map_or(0, |at| before + at * cells / inner.max(1));
    (0..length).map(cell).collect()
}
