//! A key for a part of a board that is the same wherever it stands, however it is turned, and with
//! the colours exchanged.

use std::fmt;

use super::{Board, Colour, PointSet};

/// The key of a shape. It prints as 16 hexadecimal digits, and is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", extend("pattern" = "^[0-9a-f]{16}$")))]
pub struct Shape(u64);

/// What is on a point, or just beyond the edge.
#[derive(Clone, Copy)]
enum Cell {
    Edge,
    Empty,
    Stone { colour: Colour, is_marked: bool },
}

impl Shape {
    /// The shape of some points and of the edge beside them. It tells `marked` stones from others.
    #[doc(hidden)]
    pub fn of(
        board: &Board,
        points: &PointSet,
        marked: &PointSet,
        to_play: Option<Colour>,
    ) -> Self {
        let (width, height) = (i16::from(board.size().width()), i16::from(board.size().height()));
        let mut cells = Vec::new();
        for point in points.iter() {
            let (x, y) = (i16::from(point.x()), i16::from(point.y()));
            let stone = |colour| Cell::Stone { colour, is_marked: marked.contains(point) };
            cells.push((x, y, board.get(point).map_or(Cell::Empty, stone)));
            let sides = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter();
            let beyond = sides.filter(|(x, y)| !(0..width).contains(x) || !(0..height).contains(y));
            cells.extend(beyond.map(|(x, y)| (x, y, Cell::Edge)));
        }
        let images = (0..8).flat_map(|turn| Colour::BOTH.map(|first| (turn, first)));
        let keys = images.map(|(turn, first)| {
            let mover = to_play.map_or(0, |it| 1 + i16::from(it == first));
            fnv(
                0,
                image(&cells, turn, first).into_iter().flatten().chain([mover]).map(|it| it as u64),
            )
        });
        Self(keys.min().unwrap_or_default())
    }
}

/// The cells as numbers, in order, after one of the eight turns and a move to the origin.
fn image(cells: &[(i16, i16, Cell)], turn: u8, first: Colour) -> Vec<[i16; 3]> {
    let turned = |&(x, y, cell): &(i16, i16, Cell)| {
        let (x, y) = (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y });
        let code = match cell {
            Cell::Edge => 0,
            Cell::Empty => 1,
            Cell::Stone { colour, is_marked } => {
                2 + i16::from(colour == first) + 2 * i16::from(is_marked)
            }
        };
        if turn & 4 == 0 { [x, y, code] } else { [y, x, code] }
    };
    let mut image: Vec<[i16; 3]> = cells.iter().map(turned).collect();
    let [left, bottom] = [0, 1].map(|axis| image.iter().map(|it| it[axis]).min().unwrap_or(0));
    image.iter_mut().for_each(|[x, y, _]| (*x, *y) = (*x - left, *y - bottom));
    image.sort_unstable();
    image
}

/// FNV-1a over whole words, for values that are stored: a general hasher may change from one release
/// to the next.
pub fn fnv(salt: u64, words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0xCBF2_9CE4_8422_2325 ^ salt, |hash, it| (hash ^ it).wrapping_mul(0x100_0000_01B3))
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

serde_plain::derive_serialize_from_display!(Shape);
