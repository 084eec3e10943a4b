//! Seeded small positions.

use fastrand::Rng;
use goseki_go::{Board, Colour, Point, PointSet, Size};

fn pick(rng: &mut Rng, points: PointSet) -> Option<Point> {
    rng.choice(points.iter().collect::<Vec<_>>())
}

fn is_legal(board: &Board) -> bool {
    board.chains().all(|chain| !chain.liberties.is_empty())
}

/// A small board that a few blots of stones fill, but for some liberties between the colours.
pub(super) fn crowded(rng: &mut Rng) -> Board {
    loop {
        let mut board = Board::new(Size::new(rng.u8(4..=7), rng.u8(3..=5)).unwrap());
        for colour in Colour::BOTH.into_iter().cycle().take(rng.usize(2..=7)) {
            board.set(pick(rng, board.empty()).unwrap(), Some(colour));
        }
        while let Some(point) = pick(rng, board.liberties(&board.occupied())) {
            let beside = pick(rng, PointSet::from(point).grown() & board.occupied()).unwrap();
            board.set(point, board.get(beside));
        }
        let [black, white] = Colour::BOTH.map(|colour| board.stones(colour).grown());
        for _ in 0..rng.usize(2..=6) {
            board.set(pick(rng, black & white & board.size().points()).unwrap(), None);
        }
        if is_legal(&board) {
            return board;
        }
    }
}

/// A long black chain between living walls, with a few points in play.
pub(super) struct Enclosure {
    pub board: Board,
    pub area: PointSet,
    /// A stone of the long black chain.
    pub black: Point,
    /// A stone of the long white chain that it races, if there is one.
    pub white: Option<Point>,
}

const EYE_SPACE: &str = "
    .O.O.O.O.
    OOOOOOOOO
    OOOOOOOOO
    OOOOOOOOO
    OOOOOOOOO
    XXXXXXOOO
    XXXXXXOOO
    XXXXXXOOO
    XXXXXXOOO";

const RACE: &str = "
    .O.OOX.X.
    OOOOOXXXX
    OOOOOXXXX
    OOOOOXXXX
    OOOOOXXXX
    XXXXXOOOO
    XXXXXOOOO
    XXXXXOOOO
    XXXXXOOOO";

impl Enclosure {
    pub fn random(rng: &mut Rng) -> Self {
        loop {
            let enclosure = if rng.bool() { Self::eye_space(rng) } else { Self::race(rng) };
            let board = &enclosure.board;
            let is_whole =
                |stone: Point| board.chain(stone).is_some_and(|chain| chain.stones.len() >= 10);
            if is_legal(board) && enclosure.white.into_iter().chain([enclosure.black]).all(is_whole)
            {
                return enclosure;
            }
        }
    }

    /// One eye space of four to six points, with some white stones in it.
    fn eye_space(rng: &mut Rng) -> Self {
        let mut board: Board = EYE_SPACE.parse().unwrap();
        let inside = PointSet::rectangle(Point::at(0, 0), Point::at(4, 2));
        let mut area = PointSet::from(Point::at(rng.u8(..2), 0));
        for _ in 0..rng.usize(3..=5) {
            area.insert(pick(rng, (area.grown() & inside) - area).unwrap());
        }
        area.iter().for_each(|point| board.set(point, rng.bool().then_some(Colour::White)));
        // A black stone that the space cuts off from its chain is left out of the fight.
        let black = Point::at(5, 3);
        for stray in (board.stones(Colour::Black) - board.whole_chains(&black.into())).iter() {
            board.set(stray, None);
            area.insert(stray);
        }
        Self { board, area, black, white: None }
    }

    /// Two long chains with shared liberties, eyes and outside liberties.
    fn race(rng: &mut Rng) -> Self {
        let mut board: Board = RACE.parse().unwrap();
        let shared = PointSet::rectangle(Point::at(4, 0), Point::at(5, 2));
        let private: PointSet = ["A1", "B1", "B4", "J1", "J2", "H4"]
            .iter()
            .map(|name| name.parse::<Point>().unwrap())
            .collect();
        let mut area = PointSet::EMPTY;
        for (points, most) in [(shared, 3), (private, 3)] {
            for _ in 0..rng.usize(1..=most) {
                area.insert(pick(rng, points).unwrap());
            }
        }
        board.remove(&area);
        Self { board, area, black: Point::at(2, 2), white: Some(Point::at(6, 2)) }
    }
}
