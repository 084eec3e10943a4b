//! How a search is going, before it has ended.
//!
//! After a good move most of the work is to refute the opponent's tries, so most positions that the
//! search meets there are won, or look it. After a bad move it is the reverse. The mean over
//! thousands of positions is a far better sign than the proof number, which rests on a few.

use std::ops::{Add, AddAssign, Neg};

/// A position that is decided counts as so many that only look so.
const DECIDED: f32 = 2.0;

/// The prospects of the positions that a search has met, for one player.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    sum: f32,
    weight: f32,
}

impl Outlook {
    pub const NONE: Self = Self { sum: 0.0, weight: 0.0 };

    pub fn decided(won: bool) -> Self {
        Self::of(if won { 1.0 } else { -1.0 }, DECIDED)
    }

    /// That of so many positions with these prospects, from -1 for a loss to 1 for a win.
    pub fn of(prospects: f32, weight: f32) -> Self {
        Self { sum: prospects * weight, weight }
    }

    pub fn mean(self) -> f32 {
        self.sum / self.weight
    }
}

/// The same positions for the other player.
impl Neg for Outlook {
    type Output = Self;

    fn neg(self) -> Self {
        Self { sum: -self.sum, ..self }
    }
}

impl Add for Outlook {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, weight: self.weight + other.weight }
    }
}

impl AddAssign for Outlook {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
