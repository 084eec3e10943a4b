//! Stones on a board, and the rule of capture.

use std::fmt;
use std::str::FromStr;

use super::{ByColour, Colour, ParseError, Point, PointSet, Size, symbol};

/// The stones of a position. It holds no history, so ko is the caller's concern.
///
/// It parses from, and prints as, rows from the top: `X` black, `O` white, `.` empty.
///
/// ```
/// # use goseki_go::{Board, Colour};
///
/// let mut board: Board = ".X./XO./.X.".parse()?;
/// let captured = board.play(Colour::Black, "C2".parse()?)?;
/// assert_eq!(captured.len(), 1);
/// assert_eq!(board.rows(), [".X.", "X.X", ".X."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    stones: ByColour<PointSet>,
}

/// Stones of one colour joined along the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    pub colour: Colour,
    pub stones: PointSet,
    pub liberties: PointSet,
}

/// Why a stone cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board has no such point.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// There is a stone on the point.
    #[error("{0} holds a stone")]
    Occupied(Point),
    /// The stone's chain would have no liberty.
    #[error("{0} is suicide")]
    Suicide(Point),
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self { size, stones: ByColour::default() }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point, if there is one.
    pub fn get(&self, point: Point) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.stones[colour].contains(point))
    }

    /// Every stone of one colour.
    pub fn stones(&self, colour: Colour) -> PointSet {
        self.stones[colour]
    }

    /// Sets up a stone, or clears a point with `None`. Nothing is captured.
    ///
    /// # Errors
    /// The point is off the board.
    pub fn set_stone(&mut self, point: Point, stone: Option<Colour>) -> Result<(), IllegalMove> {
        self.size
            .contains(point)
            .then(|| self.set(point, stone))
            .ok_or(IllegalMove::OffBoard(point))
    }

    /// Plays a stone and returns the stones that it captures.
    ///
    /// # Errors
    /// An illegal move leaves the board as it was.
    pub fn play(&mut self, colour: Colour, point: Point) -> Result<PointSet, IllegalMove> {
        if !self.size.contains(point) {
            return Err(IllegalMove::OffBoard(point));
        }
        if self.get(point).is_some() {
            return Err(IllegalMove::Occupied(point));
        }
        let captured = self.place(colour, point);
        if captured.is_empty() && self.smothered(colour, point).is_some() {
            self.set(point, None);
            return Err(IllegalMove::Suicide(point));
        }
        Ok(captured)
    }

    fn place(&mut self, colour: Colour, point: Point) -> PointSet {
        self.set(point, Some(colour));
        let mut captured = PointSet::EMPTY;
        for next in self.size.neighbours(point) {
            if self.stones[!colour].contains(next)
                && let Some(chain) = self.smothered(!colour, next)
            {
                self.stones[!colour] -= chain;
                captured |= chain;
            }
        }
        captured
    }

    /// The chain at `point`, if it has no liberty.
    fn smothered(&self, colour: Colour, point: Point) -> Option<PointSet> {
        let mut chain = PointSet::EMPTY;
        (!self.breathes(colour, point, &mut chain)).then_some(chain)
    }

    /// Walks over a chain from one stone until it finds a liberty, which is mostly near.
    fn breathes(&self, colour: Colour, stone: Point, seen: &mut PointSet) -> bool {
        seen.insert(stone);
        self.size.neighbours(stone).any(|next| self.get(next).is_none())
            || self.size.neighbours(stone).any(|next| {
                self.stones[colour].contains(next)
                    && !seen.contains(next)
                    && self.breathes(colour, next, seen)
            })
    }

    /// The rows from the top: `X` black, `O` white, `.` empty.
    pub fn rows(&self) -> Vec<String> {
        let letter = |x: u8, y: u8| symbol(self.get(Point::at(x, y)));
        (0..self.size.height())
            .rev()
            .map(|y| (0..self.size.width()).map(|x| letter(x, y)).collect())
            .collect()
    }
}

#[doc(hidden)]
impl Board {
    pub fn occupied(&self) -> PointSet {
        self.stones.black | self.stones.white
    }

    pub fn empty(&self) -> PointSet {
        self.size.points() - self.occupied()
    }

    /// The same for a point that is known to be on the board.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        debug_assert!(self.size.contains(point));
        self.stones.black.remove(point);
        self.stones.white.remove(point);
        if let Some(colour) = stone {
            self.stones[colour].insert(point);
        }
    }

    /// The same for many points.
    pub fn set_all(&mut self, points: &PointSet, stone: Option<Colour>) {
        debug_assert!(points.is_subset(&self.size.points()));
        self.remove(points);
        if let Some(colour) = stone {
            self.stones[colour] |= *points;
        }
    }

    pub fn remove(&mut self, stones: &PointSet) {
        self.stones.black -= *stones;
        self.stones.white -= *stones;
    }

    /// Plays a stone as SGF does: it replaces any stone there, and a suicide comes off. Returns
    /// the stones of each colour that were captured.
    pub fn force(&mut self, colour: Colour, point: Point) -> ByColour<PointSet> {
        let mut lost: ByColour<PointSet> = ByColour::default();
        lost[!colour] = self.place(colour, point);
        if let Some(own) = self.smothered(colour, point) {
            self.remove(&own);
            lost[colour] = own;
        }
        lost
    }

    /// The point that may not be retaken at once, after the stone at `point` took `captured`.
    pub fn ko_after(&self, point: Point, captured: &PointSet) -> Option<Point> {
        let taken = captured.first().filter(|_| captured.len() == 1)?;
        let chain = self.chain(point)?;
        (chain.stones.len() == 1 && chain.liberties.len() == 1).then_some(taken)
    }

    /// The empty points next to `stones`.
    pub fn liberties(&self, stones: &PointSet) -> PointSet {
        stones.grown() & self.empty()
    }

    pub fn chain(&self, point: Point) -> Option<Chain> {
        let colour = self.get(point)?;
        let stones = PointSet::from(point).flood(&self.stones[colour]);
        Some(Chain { colour, stones, liberties: self.liberties(&stones) })
    }

    /// Every stone of the chains that have a stone in `points`.
    pub fn whole_chains(&self, points: &PointSet) -> PointSet {
        points.flood(&self.stones.black) | points.flood(&self.stones.white)
    }

    /// The stones among `points`, parted by colour and by connection. Black's come first.
    pub fn parts(&self, points: PointSet) -> impl Iterator<Item = PointSet> + use<> {
        (points & self.stones.black).components().chain((points & self.stones.white).components())
    }

    /// The points on which another board differs.
    pub fn changed(&self, other: &Self) -> PointSet {
        let kept = self.stones.black & other.stones.black | self.stones.white & other.stones.white;
        (self.occupied() | other.occupied()) - kept
    }

    /// Black's chains, then White's.
    pub fn chains(&self) -> impl Iterator<Item = Chain> {
        let empty = self.empty();
        Colour::BOTH.into_iter().flat_map(move |colour| {
            let chain =
                move |stones: PointSet| Chain { colour, stones, liberties: stones.grown() & empty };
            self.stones[colour].components().map(chain)
        })
    }
}

impl FromStr for Board {
    type Err = ParseError;

    /// Rows are parted by `/` or white space.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let error = || ParseError::new(text, "a board: up to 25 equal rows of X, O and .");
        let rows: Vec<&str> = text
            .split(|c: char| c == '/' || c.is_whitespace())
            .filter(|row| !row.is_empty())
            .collect();
        let side = |length: usize| u8::try_from(length).unwrap_or(0);
        let width = rows.first().map_or(0, |row| row.len());
        let mut board = Self::new(Size::new(side(width), side(rows.len())).ok_or_else(error)?);
        for (y, row) in rows.iter().rev().enumerate() {
            if row.len() != width {
                return Err(error());
            }
            for (x, letter) in row.bytes().enumerate() {
                let stone = match letter {
                    b'X' => Some(Colour::Black),
                    b'O' => Some(Colour::White),
                    b'.' => None,
                    _ => return Err(error()),
                };
                board.set(Point::at(x as u8, y as u8), stone);
            }
        }
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Every legal position can be reached by playing its stones, and no other can. The counts
    /// are those of Tromp and Farnebäck, "Combinatorics of Go".
    #[test]
    fn play_reaches_exactly_the_legal_positions() {
        for (side, legal) in [(1, 1), (2, 57), (3, 12_675)] {
            let mut open = vec![Board::new(Size::new(side, side).unwrap())];
            let mut seen: HashSet<Board> = open.iter().cloned().collect();
            while let Some(board) = open.pop() {
                for point in board.empty().iter() {
                    for colour in Colour::BOTH {
                        let mut next = board.clone();
                        if next.play(colour, point).is_ok() && seen.insert(next.clone()) {
                            open.push(next);
                        }
                    }
                }
            }
            assert_eq!(seen.len(), legal);
        }
    }

    #[test]
    fn a_forced_suicide_comes_off() {
        let mut board: Board = "OO./X.O".parse().unwrap();
        let lost = board.force(Colour::Black, "B1".parse().unwrap());
        assert_eq!((lost.black.len(), lost.white.len()), (2, 0));
        assert_eq!(board.rows(), ["OO.", "..O"]);
    }

    #[test]
    fn a_ko_is_one_stone_for_one_stone() {
        let point = "C1".parse().unwrap();
        for (rows, ko) in [(".XO./XO.O", "B1".parse().ok()), (".X../XO.O", None)] {
            let mut board: Board = rows.parse().unwrap();
            let captured = board.play(Colour::Black, point).unwrap();
            assert_eq!(board.ko_after(point, &captured), ko);
        }
    }
}
