//! Sequences of captures and sacrifices that bring the same board back. Whether anyone must play
//! them is another question.

use goseki_go::{Board, Chain, Colour, Point, PointSet};

/// The longest repetition, which is a quadruple ko.
const LONGEST: usize = 8;
/// A chain that is given up in a repetition has at most this many stones.
const SACRIFICE: usize = 3;
/// The most points of a place where that happens, its stones included, and the most empty ones.
const PLACE: usize = 8;
const EMPTY_IN_PLACE: usize = 4;

/// A stone in the shape of a ko. Its capture may take more, where that is the holder's last liberty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ko {
    pub stone: Point,
    pub liberty: Point,
    pub holder: Colour,
}

impl Ko {
    pub fn points(&self) -> PointSet {
        PointSet::from(self.stone) | self.liberty.into()
    }
}

/// The stones that have no neighbour of their colour.
fn lone_stones(board: &Board, within: &PointSet) -> impl Iterator<Item = (Point, Colour)> {
    let is_lone = |&(stone, colour): &(Point, Colour)| {
        board.size().neighbours(stone).all(|next| board.get(next) != Some(colour))
    };
    (*within & board.empty().grown())
        .iter()
        .filter_map(|it| Some((it, board.get(it)?)))
        .filter(is_lone)
}

pub fn kos(board: &Board, within: &PointSet) -> Vec<Ko> {
    let ko = |(stone, holder): (Point, Colour)| {
        let mut liberties = board.size().neighbours(stone).filter(|&it| board.get(it).is_none());
        let liberty = liberties.next().filter(|_| liberties.next().is_none())?;
        let is_shut = board.size().neighbours(liberty).all(|it| board.get(it) == Some(holder));
        is_shut.then_some(Ko { stone, liberty, holder })
    };
    lone_stones(board, within).filter_map(ko).collect()
}

/// The small closed places on the edge with a short chain in them, other than kos.
pub(super) fn places(board: &Board) -> Vec<PointSet> {
    let (empty, size) = (board.empty(), board.size());
    let edge: PointSet = size.points() - size.inner_points();
    let spaces = edge.grown().flood(&empty).components().filter(|it| it.len() <= SACRIFICE);
    let spaces = PointSet::union(spaces);
    let chains = board.parts(board.whole_chains(&(spaces.grown() & edge)));
    let is_short =
        |chain: &PointSet| chain.len() <= SACRIFICE && board.liberties(chain).is_subset(&spaces);
    let short = PointSet::union(chains.filter(is_short));
    let fits = |place: &PointSet| {
        (3..=PLACE).contains(&place.len()) && (*place & empty).len() <= EMPTY_IN_PLACE
    };
    short.flood(&(short | spaces)).components().filter(fits).collect()
}

/// A move of a repetition, with the board before it.
#[derive(Clone)]
pub(super) struct Step {
    pub board: Board,
    pub mover: Colour,
    pub point: Point,
    pub takes_ko: bool,
}

/// The board after a move that captures a few stones or offers a few, and the ko that it bans.
fn after(board: &Board, mover: Colour, point: Point) -> Option<(Board, Option<Point>)> {
    let mut next = board.clone();
    let captured = next.play(mover, point).ok()?;
    let is_offer = |chain: Chain| chain.liberties.len() == 1 && chain.stones.len() <= SACRIFICE;
    let fits = if captured.is_empty() {
        is_offer(next.chain(point)?)
    } else {
        captured.len() <= SACRIFICE
    };
    let ko = next.ko_after(point, &captured);
    fits.then_some((next, ko))
}

/// The ways to come back to this board by moves on these points, with no pass, so that both sides
/// capture as many stones.
pub(super) fn repetitions(board: &Board, points: &PointSet) -> Vec<Vec<Step>> {
    fn extend(
        path: &mut Vec<Step>,
        (board, mover, ko): (Board, Colour, Option<Point>),
        points: &PointSet,
        found: &mut Vec<Vec<Step>>,
    ) {
        if let Some(start) = path.iter().position(|it| it.mover == mover && it.board == board) {
            let played = |steps: &[Step]| {
                (steps[0].mover, steps.iter().map(|it| it.point).collect::<PointSet>())
            };
            if start == 0 && !found.iter().any(|known| played(known) == played(path)) {
                found.push(path.clone());
            }
            return;
        }
        if path.len() == LONGEST {
            return;
        }
        for point in (*points & board.empty()).iter().filter(|&it| Some(it) != ko) {
            if let Some((next, ko)) = after(&board, mover, point) {
                path.push(Step { board: board.clone(), mover, point, takes_ko: ko.is_some() });
                extend(path, (next, !mover, ko), points, found);
                path.pop();
            }
        }
    }
    let mut found = Vec::new();
    for first in Colour::BOTH {
        extend(&mut Vec::new(), (board.clone(), first, None), points, &mut found);
    }
    found
}

/// The steps of some moves, if the sides take turns, every move is legal, and the board comes back.
pub(super) fn replayed(board: &Board, first: Colour, moves: &[Point]) -> Option<Vec<Step>> {
    let (mut now, mut mover, mut ko, mut steps) = (board.clone(), first, None, Vec::new());
    for &point in moves {
        let before = now.clone();
        let captured = now.play(mover, point).ok().filter(|_| Some(point) != ko)?;
        ko = now.ko_after(point, &captured);
        steps.push(Step { board: before, mover, point, takes_ko: ko.is_some() });
        mover = !mover;
    }
    (now == *board && mover == first && !steps.is_empty()).then_some(steps)
}

/// Whether a side can give up two stones on these points and take one back, to leave the same board.
pub fn sends_two_returns_one(board: &Board, points: &PointSet) -> bool {
    let returns = |sender: Colour, point: Point| {
        let (offered, _) = after(board, sender, point)?;
        let chain = offered.chain(point).filter(|it| it.stones.len() == 2)?;
        let (taken, _) = after(&offered, !sender, chain.liberties.first()?)?;
        let (back, _) = after(&taken, sender, (chain.stones - point.into()).first()?)?;
        Some(back == *board)
    };
    let mut moves =
        (*points & board.empty()).iter().flat_map(|point| Colour::BOTH.map(|it| (it, point)));
    moves.any(|(sender, point)| returns(sender, point) == Some(true))
}
