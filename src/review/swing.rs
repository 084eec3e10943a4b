//! Which stones change hands between two lines of play, by playouts from the end of each.
//!
//! The search sees only its area, and takes the walls on trust. Playouts see the whole board, and
//! are fair judges once the tesujis have been played, so they are a second opinion.

use crate::go::{Board, Colour, Move, PointSet};
use crate::local::Turn;
use crate::playout::{Effort, Guess, guess};

const PLAYOUTS: Effort = Effort { first_round: 32, rounds: 1, moves: 0 };
/// Another chain shares the stake's fate if its share of the playouts moves this far.
const SHARED: f32 = 0.45;
/// Stones are of one fight, and points are theirs, within this many steps.
const NEAR: usize = 2;
/// The enemy's stones are in a race if they are at least this many, and half as many as the owner's.
const RACERS: usize = 4;

pub(super) struct Swing {
    /// How much oftener the stake lives after the line in which it should, from -1 to 1.
    pub size: f32,
    /// The stake, the chains that live and die with it, and those that race with it.
    pub stones: PointSet,
    /// Two a stone, and one for each point near them that changes hands with them.
    pub points: u32,
}

/// Each of the lines follows its turn. The stake should live in the first, and die in the second.
pub(super) fn swing(
    board: &Board,
    (owner, stake): (Colour, &PointSet),
    lines: [(&Turn, &[Move]); 2],
) -> Swing {
    let [lives, dies] = lines.map(|(turn, line)| after(board, turn, line));
    let moved =
        |stones: &PointSet| lives.shares(owner, stones).lives - dies.shares(owner, stones).lives;
    let changed =
        PointSet::union(board.chains().map(|it| it.stones).filter(|it| moved(it) >= SHARED));
    let all = board.size().points();
    let joined = stake.flood(&(changed | *stake).spread(1, &all)) & (changed | *stake);
    let (own, theirs) = (joined & board.stones(owner), joined & board.stones(!owner));
    let stones = if theirs.len() >= RACERS.max(own.len() / 2) { joined } else { own };
    let room = (stones.spread(NEAR, &board.empty()) - stones)
        .iter()
        .filter(|&it| moved(&it.into()) >= SHARED);
    let points = 2 * stones.len() + room.count();
    Swing { size: moved(stake), stones, points: points as u32 }
}

fn after(board: &Board, turn: &Turn, line: &[Move]) -> Guess {
    let mut board = board.clone();
    for (side, by) in line.iter().fold(turn.clone(), |turn, &by| turn.then(by)).played {
        // The frame's rim is not on the real board, so a move may be illegal there.
        if by.point().is_some_and(|point| board.play(side, point).is_err()) {
            break;
        }
    }
    guess(&board, PLAYOUTS)
}
