//! The ways in which stones are caught short of liberties.

use goseki_go::Chain;

use super::chase::is_caught;
use super::{Play, Theme, captures, played};

/// Fewer stones leave no room for a play under them.
const FEWEST_GIVEN_UP: usize = 3;

impl Play<'_> {
    /// A move that offers its own stone, or that follows the loss of others.
    pub(super) fn sacrifice(&self) -> Option<Theme> {
        let own = self.after.chain(self.point)?;
        let in_atari = |it: &Chain| it.liberties.len() == 1 && it.stones.len() > 1;
        if self.is_capture() {
            return None;
        }
        if self.given_up.len() >= FEWEST_GIVEN_UP && self.given_up.contains(self.point) {
            return self.touched().any(|it| in_atari(&it)).then_some(Theme::UnderTheStones);
        }
        let last =
            own.liberties.first().filter(|_| own.liberties.len() == 1 && own.stones.len() == 1)?;
        let (_, captor) = played(self.after, !self.side, last)?;
        if in_atari(&captor) && self.touched().any(|it| it.liberties == own.liberties) {
            return Some(Theme::Snapback);
        }
        // The chains that it touches are still apart once it is taken, so the loser has a point more to fill.
        self.touched().any(|it| !it.stones.intersects(&captor.stones)).then_some(Theme::ThrowIn)
    }

    pub(super) fn shortage(&self) -> Option<Theme> {
        if self.is_capture() {
            return None;
        }
        if self.touched().any(|it| self.cannot_connect(&it)) {
            return Some(Theme::ConnectAndDie);
        }
        self.cannot_be_approached().then_some(Theme::ShortageOfLiberties)
    }

    /// A chain in atari has friends at its last liberty, and would be caught with them by ataris alone.
    fn cannot_connect(&self, chain: &Chain) -> bool {
        let joined = chain
            .liberties
            .first()
            .and_then(|it| Some((it, played(self.after, chain.colour, it)?)));
        chain.liberties.len() == 1
            && captures(self.after, chain).is_empty()
            && joined.is_some_and(|(point, (board, it))| {
                it.stones.len() > chain.stones.len() + 1 && is_caught(&board, point)
            })
    }

    /// The move's stones have two liberties, and the loser can fill each only from a chain of its own that this puts in atari.
    fn cannot_be_approached(&self) -> bool {
        let Some(own) = self.after.chain(self.point).filter(|it| it.liberties.len() == 2) else {
            return false;
        };
        let approaches = Vec::from_iter(
            own.liberties.iter().filter_map(|it| played(self.after, !self.side, it)),
        );
        let is_stuck = |it: &Chain| it.liberties.len() == 1 && it.stones.len() > 2;
        matches!(&approaches[..], [(_, one), (_, other)] if is_stuck(one) && is_stuck(other) && !one.stones.intersects(&other.stones))
            && self
                .victims()
                .any(|victim| approaches.iter().any(|it| it.1.stones.intersects(&victim.stones)))
    }
}
