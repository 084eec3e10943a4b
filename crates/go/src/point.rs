//! Points, moves and board sizes, written as in GTP.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Serialize, Serializer};

use super::{ParseError, PointSet};

const COLUMNS: &[u8; Size::MAX as usize] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection, such as `D4`. Columns count from the left and rows from the bottom.
///
/// Points are ordered by row, then by column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", extend("pattern" = "^[A-HJ-Z][1-9][0-9]?$")))]
pub struct Point {
    y: u8,
    x: u8,
}

impl Point {
    /// The point in column `x` and row `y`, both from 0, if the largest board has it.
    pub fn new(x: u8, y: u8) -> Option<Self> {
        (x < Size::MAX && y < Size::MAX).then_some(Self { y, x })
    }

    /// The column, from 0 at the left.
    pub fn x(self) -> u8 {
        self.x
    }

    /// The row, from 0 at the bottom.
    pub fn y(self) -> u8 {
        self.y
    }
}

#[doc(hidden)]
impl Point {
    /// For coordinates that are known to be on a board.
    pub const fn at(x: u8, y: u8) -> Self {
        debug_assert!(x < Size::MAX && y < Size::MAX);
        Self { y, x }
    }

    pub fn column_letter(self) -> char {
        char::from(COLUMNS[usize::from(self.x)])
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column_letter(), self.y + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let read = || {
            let (letter, number) = text.trim().split_at_checked(1)?;
            let letter = letter.as_bytes()[0].to_ascii_uppercase();
            let x = COLUMNS.iter().position(|&column| column == letter)?;
            let row: u8 = number.parse().ok().filter(|_| !number.starts_with('+'))?;
            Self::new(x as u8, row.checked_sub(1)?)
        };
        read().ok_or_else(|| ParseError::new(text, "a point such as D4 (there is no column I)"))
    }
}

/// A score lists hundreds of points, and going through `Display` would take a twentieth of its time.
impl serde::Serialize for Point {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        static NAMES: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
            let row = |y| (0..Size::MAX).map(|x| Point::at(x, y).to_string()).collect();
            (0..Size::MAX).map(row).collect()
        });
        serializer.serialize_str(&NAMES[usize::from(self.y)][usize::from(self.x)])
    }
}

/// A stone played on a point, or a pass.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", extend("pattern" = "^([A-HJ-Z][1-9][0-9]?|pass)$")))]
pub enum Move {
    /// A stone on this point.
    Play(Point),
    /// No stone, which locally is the same as playing elsewhere.
    Pass,
}

impl Move {
    /// The point played, unless this is a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Play(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(point) => point.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.trim().eq_ignore_ascii_case("pass") {
            return Ok(Self::Pass);
        }
        text.parse().map(Self::Play)
    }
}

serde_plain::derive_serialize_from_display!(Move);

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "[u8; 2]"))]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The longest side: GTP has letters for 25 columns.
    pub const MAX: u8 = 25;

    /// A size whose sides are from 1 to [`Size::MAX`].
    pub fn new(width: u8, height: u8) -> Option<Self> {
        let fits = |side: u8| (1..=Self::MAX).contains(&side);
        (fits(width) && fits(height)).then_some(Self { width, height })
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height
    }

    /// Whether the board has this point.
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// Every point of the board.
    pub fn points(self) -> PointSet {
        PointSet::rectangle(Point::at(0, 0), Point::at(self.width - 1, self.height - 1))
    }

    fn steps(self, from: Point, steps: [(i8, i8); 4]) -> impl Iterator<Item = Point> {
        steps
            .into_iter()
            .filter_map(move |step| from.offset(step))
            .filter(move |&point| self.contains(point))
    }
}

#[doc(hidden)]
impl Point {
    /// The point so many columns and rows away, if the largest board has one.
    #[inline]
    pub fn offset(self, (dx, dy): (i8, i8)) -> Option<Self> {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }
}

#[doc(hidden)]
impl Size {
    /// The points that are not on the first line.
    pub fn inner_points(self) -> PointSet {
        match (self.width().checked_sub(2), self.height().checked_sub(2)) {
            (Some(x @ 1..), Some(y @ 1..)) => PointSet::rectangle(Point::at(1, 1), Point::at(x, y)),
            _ => PointSet::EMPTY,
        }
    }

    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        self.steps(point, [(0, -1), (-1, 0), (1, 0), (0, 1)])
    }

    pub fn diagonals(self, point: Point) -> impl Iterator<Item = Point> {
        self.steps(point, [(-1, -1), (1, -1), (-1, 1), (1, 1)])
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.width, self.height].serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_reads_back_in_either_case() {
        for point in Size::new(25, 25).unwrap().points().iter() {
            assert_eq!(point.to_string().parse(), Ok(point));
            assert_eq!(point.to_string().to_lowercase().parse(), Ok(point));
        }
        assert_eq!(Point::at(8, 0).to_string(), "J1");
    }

    #[test]
    fn other_text_is_no_point() {
        for text in ["", "I3", "A0", "A26", "A+1", "é1", "4D", "D"] {
            assert!(text.parse::<Point>().is_err(), "{text}");
        }
    }
}
