//! One quick game to the end, played so that what is settled stays settled.
//!
//! Each side answers an atari or a contact move, and otherwise plays at random. It never fills its
//! own eye, and puts its own stones in atari only as a throw-in or a nakade. That keeps a seki.

use fastrand::Rng;

use super::grid::{Cell, Cells, Content, Grid, neighbours, those};
use super::shape::{LARGEST_NAKADE, vital_point};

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
        for next in self.grid.ataris(cell, side.opponent()) {
            // A chain that the move touches twice may be gone already.
            if self.grid.at(next).is_stone() {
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
            if self.is_sound(side, liberty) && !self.grid.is_snapback(side, liberty) {
                return Some(liberty);
            }
        }
        self.grid
            .ataris(last, side)
            .find_map(|stone| self.rescue(side, stone))
            .or_else(|| vital_point(&self.captured))
            .or_else(|| self.grid.nakade_after(last))
            .or_else(|| self.contact(side, last))
    }

    /// A move beside `last`: one that stops a cut, or else, most of the time, a block.
    fn contact(&mut self, side: Content, last: Cell) -> Option<Cell> {
        // A usize would be drawn differently on a 32-bit machine.
        let random = self.rng.u64(..40) as usize;
        let (turn, blocks) = (random % 4, random >= 12);
        let grid = &self.grid;
        let mut block = None;
        let turned = [0, 1, 2, 3].map(|i| neighbours(last)[(i + turn) % 4]);
        for cell in those(turned, |cell| grid.at(cell) == Content::Empty) {
            let own = grid.sides(cell).count(side);
            if own >= 2 && self.grid.is_cutting_point(side, cell) && self.grid.has_room(side, cell)
            {
                return Some(cell);
            }
            if blocks
                && block.is_none()
                && !self.grid.is_late(side, cell)
                && own + grid.corners(cell).count(side) > 0
                && self.grid.has_room(side, cell)
            {
                block = Some(cell);
            }
        }
        block
    }

    fn rescue(&self, side: Content, stone: Cell) -> Option<Cell> {
        let grid = &self.grid;
        let capture = grid
            .chain(stone)
            .flat_map(neighbours)
            .filter(|&next| grid.at(next) == side.opponent() && grid.in_atari(next))
            .map(|next| grid.liberties(next).last())
            .filter(|&liberty| self.is_sound(side, liberty))
            .min_by_key(|&liberty| self.grid.is_snapback(side, liberty));
        capture.or_else(|| {
            let liberty = grid.liberties(stone).last();
            self.grid.has_room(side, liberty).then_some(liberty)
        })
    }

    /// A random move that does no obvious harm.
    fn draw(&mut self, side: Content) -> Option<Cell> {
        let mut untried = self.candidates.len();
        let mut late = None;
        while untried > 0 {
            let drawn = self.rng.u32(..untried as u32) as usize;
            untried -= 1;
            self.candidates.swap(drawn, untried);
            let cell = self.candidates[untried];
            let is_empty = self.grid.at(cell) == Content::Empty;
            if is_empty && !self.grid.is_quiet_eye(cell) {
                match self.improve(side, cell) {
                    Some(chosen) if !self.grid.is_late(side, chosen) => return Some(chosen),
                    chosen => late = late.or(chosen),
                }
            } else if let Some(owner) = is_empty.then(|| self.grid.connector(cell)).flatten() {
                if owner == side {
                    return Some(cell);
                }
            } else {
                self.listed[cell] = false;
                self.candidates.swap_remove(untried);
            }
        }
        late
    }

    /// The move at `cell`, a better one beside it, or none.
    fn improve(&self, side: Content, cell: Cell) -> Option<Cell> {
        let grid = &self.grid;
        let around = grid.sides(cell);
        let (own, enemy) = (around.count(side), around.count(side.opponent()));
        match around.count(Content::Empty) {
            2.. => return Some(cell),
            // The end of an eye space: the point next to it makes the eye, or spoils it.
            1 if own == 0 || enemy == 0 => {
                let owner = if own == 0 { side.opponent() } else { side };
                let next = grid.beside(cell, Content::Empty).next()?;
                let beyond = grid.sides(next);
                if !self.grid.is_false_eye(owner, cell) {
                    let two_point_eye =
                        beyond.count(Content::Empty) == 1 && beyond.count(owner.opponent()) == 0;
                    if two_point_eye && owner == side {
                        return None;
                    }
                    if self.grid.has_room(side, next) {
                        return Some(next);
                    }
                }
            }
            _ => {}
        }
        if self.is_sound(side, cell) { Some(cell) } else { self.grid.approach(side, cell) }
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
            && (prospect.stones == 1
                || self.grid.is_sacrifice(side, cell, prospect.liberties.last()))
    }
}
