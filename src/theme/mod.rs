//! The ideas in a proved line of play, by the names that players know them by.
//!
//! Each has a definition that is checked on the board at a move of the line. They explain a proof, and
//! are no part of it.

mod chase;
mod eyes;
mod link;
mod race;
mod shortage;
#[cfg(test)]
mod tests;

use goseki_go::{Board, Chain, Colour, Move, Point, PointSet};
use goseki_life::Outcome;

/// Only so many of the winner's moves are looked at. Later ones answer tries that nobody would make.
const MOVES: usize = 4;
/// The loser's chains within so many steps of the stones at stake have to do with them.
const NEAR: usize = 2;

/// The idea in a proof. It prints as its name in JSON, such as `false-eye`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// Stones are captured by one atari after another, in a zigzag.
    Ladder,
    /// Stones are captured by a move that takes none of their liberties.
    Net,
    /// A stone is offered, and the stones that take it are taken back at once.
    Snapback,
    /// A stone is given up at a cutting point.
    ThrowIn,
    /// A point that would have been an eye has to be filled.
    FalseEye,
    /// The point that makes an eye space one eye or two.
    VitalPoint,
    /// A hane on the first line makes the eye space smaller.
    Hane,
    /// The opponent cannot approach without putting its own stones in atari.
    ShortageOfLiberties,
    /// Stones are given up, and a move on their points captures.
    UnderTheStones,
    /// Stones in atari would still be in atari if they connected.
    ConnectAndDie,
    /// A capturing race is won by the side with an eye.
    EyeAgainstNone,
    /// A capturing race is won by counting liberties.
    Race,
    /// The stones are joined to others, and gain liberties.
    Connection,
    /// The stones are kept from such a connection.
    Cut,
    /// The result is a seki.
    Seki,
    /// The result is a ko.
    Ko,
}

/// A theme as one line shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Idea {
    pub theme: Theme,
    /// Whether the line's first move has it, and not a later one.
    pub is_first: bool,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    None,
    /// The moves by which a race is won: one or two.
    Lead(usize),
    /// An eye space with no gap in its border: its name if it has one, and the eyes that it comes to if that is plain.
    Space(Option<&'static str>, Option<usize>),
}

/// One of the winner's moves.
struct Play<'a> {
    before: &'a Board,
    after: &'a Board,
    side: Colour,
    point: Point,
    /// The chains at stake before it, of either colour or both.
    stake: PointSet,
    /// The stones of the winner's that the loser's last move captured.
    given_up: PointSet,
    outcome: Outcome,
}

/// The ideas in a proved line that starts with a move of `side`, in the order of play and each theme once.
/// There are none if that side loses.
pub(crate) fn ideas(
    board: &Board,
    (side, line): (Colour, &[Move]),
    stake: &PointSet,
    outcome: Outcome,
) -> Vec<Idea> {
    let is_lost = matches!(outcome, Outcome::Kill(it) | Outcome::Exchange(it) | Outcome::Life(it) if it != side);
    if is_lost {
        return Vec::new();
    }
    let (mut board, mut stake, mut given_up) = (board.clone(), *stake, PointSet::EMPTY);
    let (mut ideas, mut link): (Vec<Idea>, _) = (Vec::new(), None);
    for (index, (mover, by)) in side.turns().zip(line).take(2 * MOVES).enumerate() {
        let before = board.clone();
        let Some((point, Ok(captured))) = by.point().map(|it| (it, board.play(mover, it))) else {
            break;
        };
        if mover == side {
            let play =
                Play { before: &before, after: &board, side, point, stake, given_up, outcome };
            if index == 0 {
                link = play.link();
            }
            for (theme, detail) in play.themes(index == 0) {
                if ideas.iter().all(|it| it.theme != theme) {
                    ideas.push(Idea { theme, is_first: index == 0, detail });
                }
            }
        }
        (stake, given_up) = (board.whole_chains(&(stake - captured)), captured);
    }
    let result = match outcome {
        Outcome::Seki => Some((Theme::Seki, false)),
        Outcome::Ko { .. } => Some((Theme::Ko, false)),
        _ => link.filter(|_| ideas.is_empty()).map(|it| (it, true)),
    };
    ideas.extend(result.map(|(theme, is_first)| Idea { theme, is_first, detail: Detail::None }));
    ideas
}

impl Play<'_> {
    /// Where the result is a ko or a seki, no chase or race is won. The last moves of any capture look like one, and
    /// those of any kill like a nakade, so these count only at the first move.
    fn themes(&self, is_first: bool) -> Vec<(Theme, Detail)> {
        let is_clean = !matches!(self.outcome, Outcome::Ko { .. } | Outcome::Seki);
        let plain = |theme: Option<Theme>| theme.map(|it| (it, Detail::None));
        let sacrifice = self.sacrifice();
        let eyes = self
            .false_eye()
            .then_some(Theme::FalseEye)
            .or_else(|| (is_first && self.is_hane()).then_some(Theme::Hane));
        let vital = is_first.then(|| self.vital_point()).flatten();
        let mut themes =
            Vec::from_iter(plain(sacrifice).into_iter().chain(plain(eyes)).chain(vital));
        if is_clean && sacrifice != Some(Theme::Snapback) {
            let starts = is_first && sacrifice.is_none();
            let long = || starts.then(|| plain(self.chase()).or_else(|| self.race())).flatten();
            themes.extend(plain(self.shortage()).or_else(long));
        }
        themes
    }

    fn is_capture(&self) -> bool {
        self.before.stones(!self.side) != self.after.stones(!self.side)
    }

    /// Whether the stones at stake are the loser's.
    fn attacks(&self) -> bool {
        self.stake.intersects(&self.before.stones(!self.side))
    }

    fn defender(&self) -> Colour {
        if self.attacks() { !self.side } else { self.side }
    }

    /// The loser's chains after the move whose capture would win: those at stake, or else those that touch the
    /// winner's stones at stake.
    fn victims(&self) -> impl Iterator<Item = Chain> {
        let near =
            if self.attacks() { self.stake } else { self.after.whole_chains(&self.stake).grown() };
        self.after.chains().filter(move |it| it.colour != self.side && it.stones.intersects(&near))
    }

    /// The loser's chains that the move touches, if it is played near the stones at stake.
    fn touched(&self) -> impl Iterator<Item = Chain> {
        let near = self.stake.spread(NEAR, &self.after.size().points());
        let beside = PointSet::from(self.point).grown();
        self.after.chains().filter(move |it| {
            it.colour != self.side && it.stones.intersects(&beside) && it.stones.intersects(&near)
        })
    }
}

/// The board after a legal move, and the chain of its stone.
fn played(board: &Board, side: Colour, point: Point) -> Option<(Board, Chain)> {
    let mut board = board.clone();
    board.play(side, point).ok()?;
    board.chain(point).map(|chain| (board, chain))
}

/// The points at which a chain's owner can capture one of its neighbours.
fn captures(board: &Board, chain: &Chain) -> PointSet {
    let neighbours = board.whole_chains(&(chain.stones.grown() & board.stones(!chain.colour)));
    PointSet::union(
        board.parts(neighbours).map(|it| board.liberties(&it)).filter(|it| it.len() == 1),
    )
}
