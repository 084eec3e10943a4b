//! Sets of points, one machine word a row.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::{Serialize, Serializer};

use super::{Point, Size};

const ROWS: usize = Size::MAX as usize;
const FULL_ROW: u32 = (1 << Size::MAX) - 1;

/// A set of points. `|`, `&` and `-` give the union, intersection and difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "Points", with = "Vec<Point>")
)]
pub struct PointSet {
    rows: [u32; ROWS],
}

impl PointSet {
    /// The set with no point.
    pub const EMPTY: Self = Self { rows: [0; ROWS] };

    /// Whether the point is in the set.
    pub fn contains(&self, point: Point) -> bool {
        self.rows[usize::from(point.y())] >> point.x() & 1 == 1
    }

    /// Adds a point.
    pub fn insert(&mut self, point: Point) {
        self.rows[usize::from(point.y())] |= 1 << point.x();
    }

    /// Takes a point out.
    pub fn remove(&mut self, point: Point) {
        self.rows[usize::from(point.y())] &= !(1 << point.x());
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether the set has no point.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().fold(0, |any, row| any | row) == 0
    }

    /// The points, by row and then by column.
    pub fn iter(&self) -> impl Iterator<Item = Point> + use<> {
        let (mut rows, mut y) = (self.rows, 0);
        std::iter::from_fn(move || {
            while *rows.get(y)? == 0 {
                y += 1;
            }
            let x = rows[y].trailing_zeros();
            rows[y] &= rows[y] - 1;
            Some(Point::at(x as u8, y as u8))
        })
    }

    /// Floods in place. `pending` has a bit for each row with points that have yet to spread, so
    /// the cost follows the rows that the flood reaches, and not the board.
    fn flood_rows(&mut self, mut pending: u32, within: &Self) {
        while pending != 0 {
            let y = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let row = along_row(self.rows[y], within.rows[y]);
            self.rows[y] = row;
            // At the first and last rows one of these is the row itself, which gains nothing.
            for next in [y.saturating_sub(1), (y + 1).min(ROWS - 1)] {
                let gained = row & within.rows[next] & !self.rows[next];
                self.rows[next] |= gained;
                pending |= u32::from(gained != 0) << next;
            }
        }
    }
}

#[doc(hidden)]
impl PointSet {
    /// The points from the lower left corner `low` to the upper right corner `high`.
    pub fn rectangle(low: Point, high: Point) -> Self {
        let mut set = Self::EMPTY;
        set.rows[usize::from(low.y())..=usize::from(high.y())]
            .fill((2 << high.x()) - (1 << low.x()));
        set
    }

    /// The points that are in any of the sets.
    pub fn union(sets: impl IntoIterator<Item = Self>) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }

    pub fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    pub fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// The set and the points next to it. It knows no board size, so it can pass the top and
    /// right edges: intersect it with points of the board.
    pub fn grown(&self) -> Self {
        let mut padded = [0; ROWS + 2];
        padded[1..=ROWS].copy_from_slice(&self.rows);
        let mut grown = Self::EMPTY;
        for (y, out) in grown.rows.iter_mut().enumerate() {
            let row = padded[y + 1];
            *out = (row | row << 1 | row >> 1 | padded[y] | padded[y + 2]) & FULL_ROW;
        }
        grown
    }

    /// The set, and the points within some steps of it by way of `through`.
    pub fn spread(&self, steps: usize, through: &Self) -> Self {
        (0..steps).fold(*self, |reached, _| reached | reached.grown() & *through)
    }

    /// The points of `within` that are joined to this set along the lines.
    pub fn flood(&self, within: &Self) -> Self {
        let mut reached = *self & *within;
        let rows = reached.rows.iter().rev().fold(0, |rows, &row| rows << 1 | u32::from(row != 0));
        reached.flood_rows(rows, within);
        reached
    }

    /// The parts of the set that are joined along the lines.
    pub fn components(&self) -> impl Iterator<Item = Self> + use<> {
        let (mut rest, mut y) = (*self, 0);
        std::iter::from_fn(move || {
            while *rest.rows.get(y)? == 0 {
                y += 1;
            }
            let mut part = Self::EMPTY;
            part.rows[y] = 1 << rest.rows[y].trailing_zeros();
            part.flood_rows(1 << y, &rest);
            rest -= part;
            Some(part)
        })
    }

    /// The lower left and upper right corners of the smallest rectangle round the set.
    pub fn bounds(&self) -> Option<(Point, Point)> {
        let bottom = self.rows.iter().position(|&row| row != 0)?;
        let top = self.rows.iter().rposition(|&row| row != 0)?;
        let columns = self.rows.iter().fold(0, |any, row| any | row);
        Some((
            Point::at(columns.trailing_zeros() as u8, bottom as u8),
            Point::at(columns.ilog2() as u8, top as u8),
        ))
    }
}

/// The runs of bits in `within` that hold a bit of `seeds`, by steps of doubling length.
fn along_row(seeds: u32, within: u32) -> u32 {
    // The carry of a sum runs to the top of each run.
    let (mut reached, mut open) = (seeds | within & !(within + seeds), within);
    for step in [1, 2, 4, 8, 16] {
        reached |= reached >> step & open;
        open &= open >> step;
    }
    reached
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident, $word:expr) => {
        impl $operator for PointSet {
            type Output = Self;

            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl $assigning for PointSet {
            fn $assign(&mut self, other: Self) {
                for (row, theirs) in self.rows.iter_mut().zip(other.rows) {
                    *row = $word(*row, theirs);
                }
            }
        }
    };
}

set_operator!(BitOr, bitor, BitOrAssign, bitor_assign, u32::bitor);
set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign, u32::bitand);
set_operator!(Sub, sub, SubAssign, sub_assign, without);

fn without(row: u32, other: u32) -> u32 {
    row & !other
}

impl From<Point> for PointSet {
    fn from(point: Point) -> Self {
        let mut set = Self::EMPTY;
        set.insert(point);
        set
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Serialize for PointSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain_flood(seeds: PointSet, within: PointSet) -> PointSet {
        let size = Size::new(Size::MAX, Size::MAX).unwrap();
        let mut reached = PointSet::EMPTY;
        let mut open: Vec<Point> = seeds.iter().collect();
        while let Some(point) = open.pop() {
            if within.contains(point) && !reached.contains(point) {
                reached.insert(point);
                open.extend(size.neighbours(point));
            }
        }
        reached
    }

    #[test]
    fn floods_and_parts_agree_with_a_walk_from_point_to_point() {
        let size = Size::new(Size::MAX, Size::MAX).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut some = |percent: u8| -> PointSet {
            size.points().iter().filter(|_| rng.u8(..100) < percent).collect()
        };
        for percent in 0..=100 {
            let (seeds, within) = (some(1), some(percent));
            assert_eq!(seeds.flood(&within), plain_flood(seeds, within));
            let beside: PointSet = within.iter().flat_map(|point| size.neighbours(point)).collect();
            assert_eq!(within.grown(), within | beside);
            let mut rest = within;
            for part in within.components() {
                assert_eq!(part, plain_flood(rest.first().unwrap().into(), within));
                rest -= part;
            }
            assert!(rest.is_empty());
        }
    }
}
