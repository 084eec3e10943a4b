//! One quick game to the end, played so that what is settled stays settled.
//!
//! Each side answers an atari or a contact move, and otherwise plays at random. It never fills its
//! own eye, and puts its own stones in atari only as a throw-in or a nakade. That keeps a seki.

use fastrand::Rng;

use super::grid::{
    Cell, Cells, Content, Grid, LARGEST_NAKADE, Liberties, Shape, diagonals, holds, neighbours,
};

pub(super) struct Playout {
    pub grid: Grid,
    rng: Rng,
    /// The cells worth trying. Stones and quiet eyes leave it when they are next drawn.
    candidates: Vec<Cell>,
    listed: Cells<bool>,
    ko: Option<Cell>,
    /// What the last move captured.
    captured: Vec<Cell>,
}

impl Playout {
    pub fn new(grid: &Grid, seed: u64) -> Self {
        Self {
            grid: *grid,
            rng: Rng::with_seed(seed),
            candidates: Vec::new(),
            listed: Cells::filled(false),
            ko: None,
            captured: Vec::new(),
        }
    }

    /// Plays from `start` on the cells of `area`, which safe chains must enclose. Returns the
    /// number of moves.
    pub fn run(&mut self, start: &Grid, area: &[Cell], mut side: Content) -> usize {
        self.grid = *start;
        self.ko = None;
        self.candidates.drain(..).for_each(|cell| self.listed[cell] = false);
        for &cell in area.iter().filter(|&&cell| start.at(cell) == Content::Empty) {
            self.list(cell);
        }
        // A double ko would go on for ever.
        let limit = 3 * area.len() + 20;
        let (mut last, mut passes) = (None, 0);
        for moves in 0..limit {
            last = last.and_then(|last| self.answer(side, last)).or_else(|| self.draw(side));
            if let Some(cell) = last {
                self.play(side, cell);
                passes = 0;
            } else if self.ko.take().is_none() {
                passes += 1;
                if passes == 2 {
                    return moves;
                }
            }
            side = side.opponent();
        }
        limit
    }

    fn list(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.listed[cell], true) {
            self.candidates.push(cell);
        }
    }

    fn play(&mut self, side: Content, cell: Cell) {
        self.grid.place(side, cell);
        self.captured.clear();
        for next in neighbours(cell) {
            if self.grid.at(next) == side.opponent() && self.grid.in_atari(next) {
                let liberties = self.grid.liberties(next);
                if liberties.none() {
                    self.grid.capture(next, |freed| self.captured.push(freed));
                } else {
                    self.list(liberties.last());
                }
            }
        }
        for i in 0..self.captured.len() {
            self.list(self.captured[i]);
        }
        self.ko = None;
        if self.grid.in_atari(cell) {
            self.list(self.grid.liberties(cell).last());
            if self.captured.len() == 1 && self.grid.size(cell) == 1 {
                self.ko = Some(self.captured[0]);
            }
        }
    }

    /// A reply to the opponent's move at `last`.
    fn answer(&mut self, side: Content, last: Cell) -> Option<Cell> {
        if self.grid.in_atari(last) {
            let liberty = self.grid.liberties(last).last();
            if self.is_sound(side, liberty) {
                return Some(liberty);
            }
        }
        for next in neighbours(last) {
            if self.grid.at(next) == side
                && self.grid.in_atari(next)
                && let Some(rescue) = self.rescue(side, next)
            {
                return Some(rescue);
            }
        }
        vital_point(&self.captured).or_else(|| self.contact(side, last))
    }

    /// A move beside `last`: one that stops a cut, or else, most of the time, a block.
    fn contact(&mut self, side: Content, last: Cell) -> Option<Cell> {
        let random = self.rng.usize(..40);
        let (turn, blocks) = (random % 4, random >= 12);
        let grid = &self.grid;
        let mut block = None;
        for cell in (0..4).map(|i| neighbours(last)[(i + turn) % 4]) {
            if grid.at(cell) != Content::Empty {
                continue;
            }
            let own = grid.around(neighbours(cell)).count(side);
            if own >= 2 && self.is_cutting_point(side, cell) && self.has_room(side, cell) {
                return Some(cell);
            }
            if blocks
                && block.is_none()
                && own + grid.around(diagonals(cell)).count(side) > 0
                && self.has_room(side, cell)
            {
                block = Some(cell);
            }
        }
        block
    }

    /// Whether two chains meet at the cell, with an enemy stone between them.
    fn is_cutting_point(&self, side: Content, cell: Cell) -> bool {
        let (grid, sides, corners) = (&self.grid, neighbours(cell), diagonals(cell));
        let parted = |one, other, between| {
            grid.at(one) == side
                && grid.at(other) == side
                && grid.at(between) == side.opponent()
                && grid.head(one) != grid.head(other)
        };
        (0..4).any(|i| {
            let (beside, opposite) = (sides[(i + 1) % 4], sides[(i + 2) % 4]);
            parted(sides[i], beside, corners[i]) || parted(sides[i], opposite, beside)
        })
    }

    /// Whether a stone there would have two liberties, captures apart.
    fn has_room(&self, side: Content, cell: Cell) -> bool {
        self.grid.around(neighbours(cell)).count(Content::Empty) >= 2
            || !self.grid.prospect(side, cell).liberties.at_most_one()
    }

    fn rescue(&self, side: Content, stone: Cell) -> Option<Cell> {
        let grid = &self.grid;
        let capture = grid
            .chain(stone)
            .flat_map(neighbours)
            .filter(|&next| grid.at(next) == side.opponent() && grid.in_atari(next))
            .map(|next| grid.liberties(next).last())
            .find(|&liberty| self.is_sound(side, liberty));
        capture.or_else(|| {
            let liberty = grid.liberties(stone).last();
            self.has_room(side, liberty).then_some(liberty)
        })
    }

    /// A random move that does no plain harm.
    fn draw(&mut self, side: Content) -> Option<Cell> {
        let mut untried = self.candidates.len();
        while untried > 0 {
            let drawn = self.rng.u32(..untried as u32) as usize;
            untried -= 1;
            self.candidates.swap(drawn, untried);
            let cell = self.candidates[untried];
            if self.grid.at(cell) != Content::Empty || self.is_quiet_eye(cell) {
                self.listed[cell] = false;
                self.candidates.swap_remove(untried);
            } else if let Some(chosen) = self.improve(side, cell) {
                return Some(chosen);
            }
        }
        None
    }

    /// Whether one colour surrounds the cell, with no chain in atari.
    fn is_quiet_eye(&self, cell: Cell) -> bool {
        let grid = &self.grid;
        let around = grid.around(neighbours(cell));
        around.count(Content::Empty) == 0
            && (around.count(Content::Black) == 0 || around.count(Content::White) == 0)
            && !neighbours(cell).iter().any(|&next| grid.at(next).is_stone() && grid.in_atari(next))
    }

    /// The move at `cell`, a better one beside it, or none.
    fn improve(&self, side: Content, cell: Cell) -> Option<Cell> {
        let grid = &self.grid;
        let around = grid.around(neighbours(cell));
        let (own, enemy) = (around.count(side), around.count(side.opponent()));
        match around.count(Content::Empty) {
            2.. => return Some(cell),
            // The end of an eye space: the point next to it makes the eye, or spoils it.
            1 if own == 0 || enemy == 0 => {
                let owner = if own == 0 { side.opponent() } else { side };
                let next = neighbours(cell).into_iter().find(|&c| grid.at(c) == Content::Empty)?;
                let beyond = grid.around(neighbours(next));
                if !self.is_false_eye(owner, cell) {
                    let two_point_eye =
                        beyond.count(Content::Empty) == 1 && beyond.count(owner.opponent()) == 0;
                    if two_point_eye && owner == side {
                        return None;
                    }
                    if self.has_room(side, next) {
                        return Some(next);
                    }
                }
            }
            _ => {}
        }
        if self.is_sound(side, cell) { Some(cell) } else { self.approach(side, cell) }
    }

    fn is_false_eye(&self, owner: Content, cell: Cell) -> bool {
        let corners = self.grid.around(diagonals(cell));
        corners.count(owner.opponent()) + corners.count(Content::Edge).min(1) >= 2
    }

    /// Whether a move is legal and gives no stones away for nothing.
    fn is_sound(&self, side: Content, cell: Cell) -> bool {
        if self.ko == Some(cell) {
            return false;
        }
        let prospect = self.grid.prospect(side, cell);
        if prospect.captures > 0 || !prospect.liberties.at_most_one() {
            return true;
        }
        !prospect.liberties.none()
            && usize::from(prospect.stones) <= LARGEST_NAKADE
            && (prospect.stones == 1 || self.is_sacrifice(side, cell, prospect.liberties.last()))
    }

    /// Whether a self-atari of several stones leaves their capturer one eye at most.
    fn is_sacrifice(&self, side: Content, cell: Cell, liberty: Cell) -> bool {
        let grid = &self.grid;
        let Some(stones) = grid.joined_by(side, cell).filter(is_nakade) else { return false };
        let mut walls = stones
            .iter()
            .flat_map(|&stone| neighbours(stone))
            .filter(|&next| grid.at(next) == side.opponent());
        // A wall with an eye of its own elsewhere would capture and live.
        let must_capture = |wall| {
            let rest = grid.liberties_but(wall, cell);
            rest.at_most_one() && rest.last() == liberty
        };
        if stones.len() == 2 && stones.iter().any(|&s| self.is_false_eye(side.opponent(), s)) {
            return walls.any(must_capture);
        }
        grid.around(neighbours(liberty)).count(Content::Empty) <= 1 && walls.all(must_capture)
    }

    /// Where `cell` would be self-atari, the connection that makes it playable.
    fn approach(&self, side: Content, cell: Cell) -> Option<Cell> {
        let grid = &self.grid;
        let liberties = grid.prospect(side, cell).liberties;
        if liberties.none() || !liberties.at_most_one() {
            return None;
        }
        let other = liberties.last();
        let is_eye = grid.around(neighbours(other)).count(side.opponent()) == 0
            && !self.is_false_eye(side, other);
        let mut rest = grid.prospect(side, other).liberties;
        for next in neighbours(cell) {
            if grid.at(next) == side && grid.in_atari(next) {
                return None;
            }
            if grid.at(next) == side || next == other {
                rest -= Liberties::of(cell);
            }
        }
        (!is_eye && !rest.at_most_one()).then_some(other)
    }
}

fn neighbours_in(shape: &[Cell], cell: Cell) -> usize {
    neighbours(cell).iter().filter(|next| holds(shape, **next)).count()
}

/// The point that decides whether an eye space of this shape is one eye or two.
fn vital_point(shape: &[Cell]) -> Option<Cell> {
    if !(3..=LARGEST_NAKADE).contains(&shape.len()) {
        return None;
    }
    let links = shape.iter().map(|&cell| neighbours_in(shape, cell)).sum::<usize>() / 2;
    // The centre touches every cell, but for the far corner of a square.
    let arms = if links == shape.len() { shape.len() - 2 } else { shape.len() - 1 };
    shape.iter().copied().find(|&cell| neighbours_in(shape, cell) == arms)
}

fn is_nakade(shape: &Shape) -> bool {
    shape.len() <= 3 || vital_point(shape).is_some()
}
