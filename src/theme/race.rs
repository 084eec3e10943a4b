//! Capturing races that a player can count.

use goseki_go::{Board, Chain};

use super::eyes::enclosed;
use super::{Detail, Play, Theme, captures, played};

/// Fewer stones are given up, and no race is run for them.
const FEWEST_STONES: usize = 2;
/// With a larger lead it is no race.
const CLOSE: usize = 2;

impl Play<'_> {
    /// Two chains touch, and after the move neither can get away. The winner's is the one with the fewest.
    pub(super) fn race(&self) -> Option<(Theme, Detail)> {
        let board = self.after;
        self.victims().find_map(|victim| {
            let racers = board.chains().filter(|it| {
                it.colour == self.side
                    && it.stones.intersects(&victim.stones.grown())
                    && (self.attacks() || it.stones.intersects(&self.stake))
                    // Stones with no liberty of their own are inside the victim's eye.
                    && !it.liberties.is_subset(&victim.liberties)
                    && is_shut_in(board, it, &victim) && is_shut_in(board, &victim, it)
            });
            let racer = racers
                .min_by_key(|it| it.liberties.len())
                .filter(|it| self.was_at_risk(it, &victim))?;
            match (has_eye(board, &racer), has_eye(board, &victim)) {
                (true, false) if racer.liberties.intersects(&victim.liberties) => {
                    Some((Theme::EyeAgainstNone, Detail::None))
                }
                _ => lead(board, &racer, &victim)
                    .filter(|&it| it <= CLOSE)
                    .map(|it| (Theme::Race, Detail::Lead(it))),
            }
        })
    }

    /// Whether the move took no stones, and the racer had no more liberties before it than the victim.
    fn was_at_risk(&self, racer: &Chain, victim: &Chain) -> bool {
        let parts = self.before.parts(racer.stones - self.point.into());
        let at_risk = parts
            .filter(|it| it.len() >= FEWEST_STONES)
            .map(|it| self.before.liberties(&it).len())
            .min();
        !self.is_capture()
            && at_risk.is_some_and(|it| it <= self.before.liberties(&victim.stones).len())
    }
}

/// Whether no move but the capture of its rival gives a chain two more liberties. To gain one is worth no more than to fill one
/// of the rival's.
fn is_shut_in(board: &Board, chain: &Chain, rival: &Chain) -> bool {
    let gains = |point| {
        let after = played(board, chain.colour, point)
            .filter(|it| rival.stones.is_subset(&it.0.stones(rival.colour)))
            .map(|(board, _)| board.liberties(&board.whole_chains(&chain.stones)));
        after.is_some_and(|it| it.len() > chain.liberties.len() + 1)
    };
    chain.stones.len() >= FEWEST_STONES
        && !(chain.liberties | captures(board, chain)).iter().any(gains)
}

/// Whether a chain alone encloses one of its liberties.
fn has_eye(board: &Board, chain: &Chain) -> bool {
    let own = board.stones(chain.colour);
    enclosed(board, chain.colour)
        .any(|it| it.intersects(&chain.liberties) && (it.grown() & own).is_subset(&chain.stones))
}

/// The liberties that the racer has left when it captures, if both sides only fill, the victim first and the
/// shared liberties last. None if a side has to prepare a move.
fn lead(board: &Board, racer: &Chain, victim: &Chain) -> Option<usize> {
    let mut board = board.clone();
    for (own, enemy) in [(victim, racer), (racer, victim)].into_iter().cycle() {
        let [ours, theirs] =
            [own, enemy].map(|it| board.liberties(&board.whole_chains(&it.stones)));
        if theirs.len() == 1 {
            return (own.colour == racer.colour).then_some(ours.len());
        }
        let mut fills = (theirs - ours)
            .iter()
            .chain((theirs & ours).iter())
            .filter_map(|it| played(&board, own.colour, it));
        board = fills
            .find(|(after, filler)| {
                filler.liberties.len() > 1
                    && after.stones(enemy.colour) == board.stones(enemy.colour)
            })?
            .0;
    }
    None
}
