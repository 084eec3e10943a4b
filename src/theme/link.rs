//! The plain connection and the plain cut, which are told where a line has no finer idea.

use super::{Play, Theme, played};

impl Play<'_> {
    /// The move is on a point at which most of the stones at stake join others, and gain a liberty.
    pub(super) fn link(&self) -> Option<Theme> {
        let (board, owner) = (self.before, self.defender());
        let (_, joined) = played(board, owner, self.point).filter(|_| !self.is_capture())?;
        let own = joined.stones & self.stake;
        let is_link = joined.stones.len() > own.len() + 1
            && 2 * own.len() > (self.stake & board.stones(owner)).len()
            && joined.liberties.len() > board.liberties(&own).len();
        is_link.then_some(if self.attacks() { Theme::Cut } else { Theme::Connection })
    }
}
