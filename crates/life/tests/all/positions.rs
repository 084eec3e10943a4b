//! Seeded small positions inside walls that have two eyes.

use fastrand::Rng;
use goseki_go::{Board, Colour, Point, PointSet, Size, pass_alive};

use goseki_life::search::{Aim, Question, Threats};

pub(crate) struct Room {
    pub board: Board,
    /// The points inside the walls.
    pub points: PointSet,
}

impl Room {
    /// A room in the corner, on the side or in the centre, with a white wall, or a wall of each colour.
    pub fn random(random: &mut Rng) -> Self {
        loop {
            let (width, height) =
                [(3, 2), (4, 2), (3, 3), (5, 2), (7, 1), (4, 3), (6, 2)][random.usize(..7)];
            let (left, bottom) = [(0, 0), (0, 0), (1, 0), (1, 1)][random.usize(..4)];
            let mut points = PointSet::rectangle(
                Point::at(left, bottom),
                Point::at(left + width - 1, bottom + height - 1),
            );
            while points.len() > 10 {
                points.remove(points.iter().last().unwrap());
            }
            let mut board = Board::new(Size::new(9, 7).unwrap());
            let split = if random.bool() { 9 } else { left + random.u8(1..=width) };
            for point in (board.size().points() - points).iter() {
                let is_black = point.x() >= if point.y() < 5 || split == 9 { split } else { 4 };
                board.set(point, Some(if is_black { Colour::Black } else { Colour::White }));
            }
            [0, 2, 6, 8].into_iter().for_each(|x| board.set(Point::at(x, 6), None));
            let (walls, empties) = (board.clone(), random.usize(2..6));
            for _ in 0..60 {
                let point = points.iter().nth(random.usize(..points.len())).unwrap();
                let is_by =
                    |colour| PointSet::from(point).grown().intersects(&walls.stones(colour));
                let black =
                    5 + 4 * u8::from(is_by(Colour::White)) - 4 * u8::from(is_by(Colour::Black));
                if (board.empty() & points).len() > empties {
                    let _ = board.play(
                        if random.u8(..10) < black { Colour::Black } else { Colour::White },
                        point,
                    );
                }
            }
            let room = Self { points: points - safe(&board), board };
            if walls.occupied().is_subset(&safe(&room.board)) && !room.chains().is_empty() {
                return room;
            }
        }
    }

    /// The chains in the room, the longest first.
    pub fn chains(&self) -> Vec<PointSet> {
        let mut chains: Vec<PointSet> = self
            .board
            .chains()
            .map(|it| it.stones)
            .filter(|it| it.is_subset(&self.points))
            .collect();
        chains.sort_by_key(|it| !it.len());
        chains
    }

    pub fn question(&self, random: &mut Rng) -> Question {
        let (chains, aim) = (
            self.chains(),
            [Aim::Capture, Aim::Kill, Aim::Kill, Aim::Clear, Aim::Live, Aim::Live, Aim::Join]
                [random.usize(..7)],
        );
        let first = chains[random.usize(..chains.len().min(2))];
        let owner = self.board.get(first.first().unwrap()).unwrap();
        let own = self.board.stones(owner) & self.points;
        let targets = match random.u8(..4) {
            0 => vec![own],
            1 => own.components().collect(),
            _ => vec![first],
        };
        let is_counted = |it: &PointSet| !targets.iter().any(|target| target.intersects(it));
        let counted = if random.u8(..3) == 0 && aim != Aim::Join {
            chains.into_iter().filter(is_counted).collect()
        } else {
            Vec::new()
        };
        let side = if aim.is_defence() { owner } else { !owner };
        let threats = match random.u8(..6) {
            0 => Threats::Held(side, 1),
            1 => Threats::Held(!side, random.u8(1..3)),
            2 if !aim.is_defence() && counted.is_empty() => Threats::Removable(1),
            3 => Threats::PassForKo,
            _ => Threats::None,
        };
        Question { side, aim, targets, counted, threats }
    }
}

fn safe(board: &Board) -> PointSet {
    PointSet::union(Colour::BOTH.map(|colour| pass_alive(board, colour).stones))
}
