//! Which spaces are one eye, and what such an eye is worth in a race.

use super::{LibertyGame, Places, each};

/// The most points of a space that can be reduced to one eye.
pub const LARGEST_NAKADE: usize = 6;

/// The moves that it takes to capture a chain whose only liberties are an empty eye of this size,
/// less those that its owner has to spend on capturing inside: 1, 2, 3, 5, 8, 12, 17.
pub fn worth(size: usize) -> usize {
    if size < 3 { size } else { (size * size - 3 * size + 6) / 2 }
}

/// Of those moves, the ones that can be made only when the chain has no other liberty. The others
/// fill all the eye's points but one.
pub fn last_moves(size: usize) -> usize {
    worth(size) + 1 - size
}

impl LibertyGame {
    /// Whether a space is only one eye if the attacker moves first: three points or fewer, the
    /// square and the pyramid of four, the bulky and the crossed five, the rabbity six, and bent four
    /// in the corner.
    pub(super) fn is_one_eye(&self, space: Places) -> bool {
        let size = self.size(space);
        if size > LARGEST_NAKADE {
            return false;
        }
        let neighbours = |place: usize| (self.beside[place] & space).count_ones() as usize;
        let most = each(space).map(neighbours).max().unwrap_or(0);
        let has_square = each(space).map(neighbours).sum::<usize>() >= 2 * size;
        match size {
            ..=3 => true,
            4 => {
                has_square || most == 3 || each(space & self.corners).any(|it| neighbours(it) == 2)
            }
            5 => has_square || most == 4,
            _ => has_square && most == 4,
        }
    }
}
