//! A game's line of play, position by position, and what counts as a loss and as a mistake in it. The
//! history of its fights and its review both go by this.

use goseki_go::{Board, Colour, Move, PointSet};
use goseki_life::{Frame, Outcome, Setting};
use goseki_ownership::Margins;
use goseki_record::{Position, Record};

/// A move within this many steps of some stones, or on one of the last liberties of a chain that touches them, is
/// played in their fight.
const NEAR: usize = 2;

pub(crate) struct Walk {
    pub positions: Vec<Position>,
    /// One for each position.
    pub settings: Vec<Setting>,
}

/// A move that a player can be asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// The index of the position before it.
    pub at: usize,
    pub player: Colour,
    pub played: Move,
}

impl Walk {
    pub fn new(record: &Record) -> Self {
        let positions: Vec<Position> = record.positions().collect();
        let setting =
            |it: &Position| Setting { ko: it.ko, ..Setting::new(&it.board, record.rules()) };
        Self { settings: positions.iter().map(setting).collect(), positions }
    }

    /// A position as a fight's verdict sees it. That is of the stones, whoever is to move, so no ko is banned.
    pub fn without_ko(&self, at: usize) -> Setting {
        Setting { ko: None, ..self.settings[at].clone() }
    }

    /// The move from a position. A record may set up stones with it, or play what the rules forbid, and
    /// no player is to blame then.
    pub fn step(&self, at: usize) -> Option<Step> {
        let after = self.positions.get(at + 1)?;
        let ((player, played), mut replayed) = (after.last_move?, self.positions[at].clone());
        replayed.play(player, played);
        (replayed.board == after.board).then_some(Step { at, player, played })
    }

    /// By how much the network gives some points of a position to a side, with the game's next player first.
    pub fn margin(&self, at: usize, side: Colour, points: &PointSet) -> f32 {
        let next = self.positions.get(at + 1).and_then(|it| it.last_move);
        let to_play = next.map_or(self.positions[at].to_play, |it| it.0);
        self.settings[at].ownership().mean(side, to_play, points)
    }

    /// Whether these points stay as they are from one position to a later one.
    pub fn stay(&self, points: &PointSet, from: usize, to: usize) -> bool {
        let mut pairs = self.positions[from..=to].windows(2);
        pairs.all(|it| !it[0].board.changed(&it[1].board).intersects(points))
    }

    /// How a move stands to the fight for some stones, in which `best` was the best move.
    pub fn place(
        &self,
        Step { at, played, .. }: Step,
        stones: &PointSet,
        best: Option<Move>,
    ) -> Place {
        let board = &self.positions[at].board;
        let vital = PointSet::from_iter(best.and_then(Move::point));
        let fight = fight_for(board, stones) | vital.spread(NEAR, &board.size().points());
        if !played.point().is_some_and(|it| fight.contains(it)) {
            Place::Elsewhere
        } else if self.positions[at].ko.is_some() || self.positions[at + 1].ko.is_some() {
            Place::InKo
        } else {
            Place::InFight
        }
    }
}

/// The points on which a move is played in the fight for some stones.
pub(crate) fn fight_for(board: &Board, stones: &PointSet) -> PointSet {
    let touching = board.parts(board.whole_chains(&stones.grown())).map(|it| board.liberties(&it));
    stones.spread(NEAR, &board.empty())
        | PointSet::union(touching.filter(|it| it.len() <= Frame::SHORT_OF_LIBERTIES))
}

/// A move with a proved loss is a *mistake* only if it is played in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    InFight,
    /// It is near, but takes a ko, or may be a threat for one.
    InKo,
    /// It may be the larger move.
    Elsewhere,
}

/// Whether a player who could have had the first outcome is worse off with the second. All kos are alike,
/// since which side is favoured changes with each move of one. To give up a seki for a ko puts stones at
/// risk that were safe. To settle for a seki or for life, and fight no ko, is a choice.
pub(crate) fn is_loss(outcomes: [Outcome; 2], player: Colour) -> bool {
    match outcomes {
        [Outcome::Ko { .. }, Outcome::Ko { .. } | Outcome::Seki] => false,
        [Outcome::Ko { .. }, Outcome::Life(side)] => side != player,
        [Outcome::Seki, Outcome::Ko { .. }] => true,
        [before, after] => after.rank(player) < before.rank(player),
    }
}

#[cfg(test)]
mod tests {
    use goseki_go::Colour::{Black, White};
    use goseki_life::Outcome::{Kill, Life, Seki};

    use super::*;

    #[test]
    fn to_avoid_a_ko_is_a_loss_only_if_the_opponent_then_lives_or_kills() {
        let ko = |favours| Outcome::Ko { attacker: Black, favours };
        let after = [ko(White), Seki, Life(Black), Life(White), Kill(White)];
        assert_eq!(
            after.map(|it| is_loss([ko(Black), it], Black)),
            [false, false, false, true, true]
        );
        assert!(is_loss([Seki, ko(Black)], Black) && is_loss([Life(White), ko(White)], White));
    }
}
