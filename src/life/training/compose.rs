//! Random positions that look like problems and races.

use fastrand::Rng;

use crate::go::{Board, Colour, Point, PointSet, Size};
use crate::life::{Aim, Need, Question, THREATS, Threats};

/// Black defends, or races.
pub(super) struct Exercise {
    pub board: Board,
    pub area: PointSet,
    pub walls: PointSet,
    targets: PointSet,
    keep: PointSet,
}

fn any_of(points: &PointSet, random: &mut Rng) -> Option<Point> {
    points.iter().nth(random.usize(..points.len().max(1)))
}

/// A region that starts as a rectangle and has a few bumps.
fn blob(size: Size, low: Point, high: Point, random: &mut Rng) -> PointSet {
    let mut region = PointSet::rectangle(low, high);
    for _ in 0..random.u8(..5) {
        region |=
            any_of(&((region.grown() & size.points()) - region), random).into_iter().collect();
    }
    region
}

/// Plays stones of a colour on about this share of the points, where they capture nothing.
fn scatter(board: &mut Board, colour: Colour, points: PointSet, share: f32, random: &mut Rng) {
    for point in points.iter().filter(|_| random.f32() < share) {
        let mut next = board.clone();
        if next.play(colour, point).is_ok_and(|captured| captured.is_empty()) {
            *board = next;
        }
    }
}

fn ring(size: Size, inside: PointSet) -> PointSet {
    (inside.grown() & size.points()) - inside
}

/// The ring with some of its corners, which join it up.
fn thick_ring(size: Size, inside: PointSet, share: f32, random: &mut Rng) -> PointSet {
    let ring = ring(size, inside);
    let corners = (ring.grown() & size.points()) - ring - inside;
    ring | corners
        .iter()
        .filter(|&point| {
            size.neighbours(point).filter(|&next| ring.contains(next)).count() > 1
                && random.f32() < share
        })
        .collect()
}

impl Exercise {
    pub fn compose(random: &mut Rng) -> Option<Self> {
        match random.u8(..20) {
            0..5 => Self::race(random),
            5..7 => Self::from_playout(random),
            7..9 => Self::group(random),
            _ => Self::open_group(random),
        }
    }

    /// An eye space in a corner or on a side, with gaps in its rim and in the wall round that.
    fn group(random: &mut Rng) -> Option<Self> {
        let size = Size::new(16, 10)?;
        let (left, bottom) =
            [(0, 0), (0, 0), (0, 0), (4, 0), (4, 0), (4, 0), (4, 3)][random.usize(..7)];
        let (width, height) =
            [(3, 2), (4, 1), (5, 1), (6, 1), (4, 2), (2, 2), (3, 1), (5, 2), (3, 3)]
                [random.usize(..9)];
        let inside = blob(
            size,
            Point::at(left, bottom),
            Point::at(left + width - 1, bottom + height - 1),
            random,
        );
        let rim = thick_ring(size, inside, 0.5, random);
        let fence = thick_ring(size, inside | rim, 0.6, random);
        let inland = PointSet::rectangle(Point::at(0, 1), Point::at(15, 9))
            - PointSet::rectangle(Point::at(0, 0), Point::at(0, 9));
        let mut board = Board::new(size);
        let tightness = random.f32();
        scatter(&mut board, Colour::White, fence & inland, 0.7 + 0.3 * tightness, random);
        scatter(&mut board, Colour::White, fence - inland, 0.5 * tightness, random);
        scatter(&mut board, Colour::Black, rim & inland, 0.65 + 0.3 * tightness, random);
        scatter(&mut board, Colour::Black, rim - inland, 0.2 + 0.5 * tightness, random);
        scatter(&mut board, Colour::White, rim, 0.25, random);
        scatter(&mut board, Colour::White, inside, 0.4 * random.f32(), random);
        scatter(&mut board, Colour::Black, inside | fence, 0.12, random);
        let targets = board.stones(Colour::Black) & (inside | rim);
        let mut area = inside | rim | fence;
        for chain in board
            .chains()
            .filter(|chain| chain.liberties.len() <= 3 || chain.colour == Colour::Black)
        {
            area |= chain.liberties;
        }
        let walls = ring(size, area);
        let friend = any_of(&walls, random)
            .filter(|_| random.u8(..8) == 0)
            .map(|point| PointSet::from(point).grown().grown());
        for point in walls.iter() {
            board.set(
                point,
                Some(if friend.is_some_and(|friend| friend.contains(point)) {
                    Colour::Black
                } else {
                    Colour::White
                }),
            );
        }
        Some(Self { board, area, walls, targets, keep: PointSet::EMPTY })
    }

    /// A group as a book draws it: a loose wall with weak stones in it, and room to run.
    fn open_group(random: &mut Rng) -> Option<Self> {
        let size = Size::new(19, 12)?;
        let (left, bottom) = match random.u8(..20) {
            0 => (6, 3),
            1..7 => (6, 0),
            _ => (0, 0),
        };
        let (width, height) =
            match left {
                0 => [(2, 2), (3, 2), (3, 1), (4, 1), (4, 2), (5, 1), (3, 3), (2, 1)]
                    [random.usize(..8)],
                _ => [(3, 2), (3, 1), (4, 1), (5, 1), (4, 2), (6, 1), (2, 2), (5, 2)]
                    [random.usize(..8)],
            };
        let far = Point::at(left + width - 1, bottom + height - 1);
        let inside = blob(size, Point::at(left, bottom), far, random);
        let rim = thick_ring(size, inside, 0.4, random);
        let fence = thick_ring(size, inside | rim, 0.7, random);
        let inland = PointSet::rectangle(Point::at(1, 1), Point::at(18, 11));
        let high = PointSet::rectangle(Point::at(2, 2), Point::at(18, 11));
        let (mut board, tightness) = (Board::new(size), random.f32());
        scatter(&mut board, Colour::White, fence & high, 0.75 + 0.25 * random.f32(), random);
        scatter(&mut board, Colour::White, (fence & inland) - high, random.f32(), random);
        scatter(&mut board, Colour::White, fence - inland, 0.2 * tightness, random);
        scatter(&mut board, Colour::White, ring(size, inside | rim | fence) & inland, 0.15, random);
        scatter(&mut board, Colour::Black, rim & inland, 0.55 + 0.4 * tightness, random);
        scatter(&mut board, Colour::Black, rim - inland, 0.35 * random.f32(), random);
        scatter(&mut board, Colour::White, rim & inland, 0.5 * random.f32(), random);
        scatter(&mut board, Colour::White, inside | rim, 0.3 * random.f32(), random);
        scatter(&mut board, Colour::Black, inside | fence, 0.2 * random.f32(), random);

        let targets = (inside | rim).flood(&board.stones(Colour::Black));
        let mut area = inside | rim | board.stones(Colour::Black);
        area |= board.liberties(&board.stones(Colour::Black));
        for reach in [size.points() - inland, size.points() - high, size.points()] {
            if random.u8(..5) < 3 {
                area |= board.liberties(&(area - board.stones(Colour::White))) & reach;
            }
        }
        let (touched, weak) = (area.grown(), random.usize(2..5));
        for chain in board.chains().filter(|chain| chain.stones.intersects(&touched)) {
            if chain.liberties.len() <= weak || chain.liberties.is_subset(&area) {
                area |= chain.stones | chain.liberties;
            }
            if chain.liberties.len() <= weak.min(2) {
                area |= board.liberties(&chain.liberties);
            }
        }
        let walls = ring(size, area);
        let haven = any_of(&walls, random).map(|point| PointSet::from(point).grown().grown());
        let (haven, kind) = (haven.unwrap_or_default(), random.u8(..12));
        for point in (walls & board.empty()).iter() {
            match (haven.contains(point), kind) {
                (true, 0) => {}
                (true, 1 | 2) => board.set(point, Some(Colour::Black)),
                _ => board.set(point, Some(Colour::White)),
            }
        }
        let walls = walls & board.occupied();
        Some(Self { board, area, walls, targets, keep: PointSet::EMPTY })
    }

    /// Two chains side by side, each perhaps with an eye, inside each other's walls.
    fn race(random: &mut Rng) -> Option<Self> {
        let size = Size::new(19, 10)?;
        let mut board = Board::new(size);
        let (mut area, mut walls, mut chains) =
            (PointSet::EMPTY, PointSet::EMPTY, [PointSet::EMPTY; 2]);
        let gap = random.u8(..2);
        for (colour, half) in [(Colour::Black, (0, 8)), (Colour::White, (9 + gap, 18))] {
            let (width, height, bottom) = (random.u8(1..6), random.u8(1..3), 2 * random.u8(..2));
            let left = if colour == Colour::Black { 8 - width } else { half.0 + 1 };
            let side = PointSet::rectangle(Point::at(half.0, 0), Point::at(half.1, 9));
            let core = PointSet::rectangle(
                Point::at(left, bottom),
                Point::at(left + width - 1, bottom + height - 1),
            );
            let eye: PointSet = core.iter().filter(|_| random.u8(..6) > 0).collect();
            let eye = if random.u8(..4) == 0 { PointSet::EMPTY } else { eye };
            let body = (thick_ring(size, core, 0.95, random) | core) - eye;
            body.iter().for_each(|point| board.set(point, Some(colour)));
            scatter(&mut board, !colour, eye, random.f32(), random);
            let free = random.f32();
            let outside: PointSet =
                (ring(size, body | eye) & side).iter().filter(|_| random.f32() < free).collect();
            area |= body | eye | outside;
            walls |= side - body - eye - outside;
            (side - body - eye - outside).iter().for_each(|point| board.set(point, Some(!colour)));
            chains[colour as usize] = board
                .chains()
                .filter(|chain| chain.colour == colour && chain.stones.is_subset(&body))
                .max_by_key(|chain| chain.stones.len())?
                .stones;
        }
        area |= board.liberties(&chains[0]) | board.liberties(&chains[1]);
        // The walls stop short of the chains of their own colour, which they would otherwise save.
        for (colour, chain) in Colour::BOTH.into_iter().zip(chains) {
            for point in (chain.grown() & walls & board.stones(colour)).iter() {
                board.set(point, Some(!colour));
            }
        }
        for point in (board.empty() - area).iter() {
            board.set(point, Some(Colour::White));
            walls.insert(point);
        }
        let large = chains
            .into_iter()
            .filter(|chain| chain.len() >= 7)
            .fold(PointSet::EMPTY, |all, chain| all | chain);
        Some(Self { board, area: area - large, walls, targets: chains[0], keep: chains[1] })
    }

    /// A chain in a crowded random position, alone or against a neighbour.
    fn from_playout(random: &mut Rng) -> Option<Self> {
        let size = Size::new(9, 9)?;
        let mut board = Board::new(size);
        for turn in 0..random.usize(45..65) {
            let colour = Colour::BOTH[turn % 2];
            let near =
                if turn > 7 { board.liberties(&board.stones(colour)) } else { board.empty() };
            scatter(&mut board, colour, any_of(&near, random)?.into(), 1.0, random);
        }
        let ours = board.chain(any_of(&board.stones(Colour::Black), random)?)?;
        let theirs = board
            .chain(any_of(&(ours.stones.grown() & board.stones(Colour::White)), random)?)
            .filter(|_| random.bool());
        let keep = theirs.map_or(PointSet::EMPTY, |chain| chain.stones);
        let mut area = ours.stones | keep;
        area |= board.liberties(&area);
        area |= board.liberties(&area);
        let touched = area.grown();
        for chain in board
            .chains()
            .filter(|chain| chain.stones.intersects(&touched) && chain.liberties.len() <= 3)
        {
            area |= chain.stones | chain.liberties;
        }
        let walls = board.occupied() - area;
        ((area & board.empty()).len() <= 18).then_some(Self {
            board,
            area,
            walls,
            targets: ours.stones,
            keep,
        })
    }

    pub fn question(&self, random: &mut Rng) -> Question {
        let threats = match random.u8(..5) {
            0 | 1 => {
                Threats::Held(Colour::Black, random.u8(1..=THREATS).max(random.u8(1..=THREATS)))
            }
            2 | 3 => {
                Threats::Held(Colour::White, random.u8(1..=THREATS).max(random.u8(1..=THREATS)))
            }
            _ => Threats::None,
        };
        if self.keep.is_empty() && random.u8(..6) == 0 {
            return Question {
                side: Colour::Black,
                aim: Aim::Live { stones: self.targets },
                threats,
            };
        }
        Question {
            side: Colour::White,
            aim: Aim::Capture { targets: self.targets, need: Need::All, keep: self.keep },
            threats,
        }
    }
}
