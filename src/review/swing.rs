//! Which stones change hands between two lines of play, by playouts from the end of each.
//!
//! The search sees only its area, and takes the walls on trust. Playouts see the whole board, and
//! are fair judges once the tesujis have been played, so they are a second opinion.

use goseki_go::{Board, Chain, Colour, Move, PointSet};
use goseki_life::Turn;
use goseki_ownership::{Effort, Guess, guess};

use crate::problem::doubt::Doubt;

const PLAYOUTS: Effort = Effort { first_round: 32, rounds: 1, moves: 0 };
/// Another chain shares the stake's fate if its share of the playouts moves this far.
const SHARED: f32 = 0.45;
/// A wall holds if it survives this share of them.
const HOLDS: f32 = 0.5;
/// Points are the stones' own within this many steps.
const NEAR: usize = 2;
/// The enemy's stones are in a race if they are at least this many, and within a factor of two of the
/// owner's. Fewer are lost in passing, and more are held by cutting stones.
const RACERS: usize = 4;

pub(super) struct Swing {
    /// How much oftener the stake lives after the line in which it should, from -1 to 1.
    pub size: f32,
    /// Whether each side's walls mostly live after the line that it wins.
    pub walls_hold: bool,
    /// The stake, the chains that live and die with it, and those that race with it.
    pub stones: PointSet,
    /// Two a stone, and one for each point near them that changes hands with them.
    pub points: u32,
}

/// Each of the lines follows its turn. The stake should live in the first, and die in the second.
pub(super) fn swing(
    board: &Board,
    &Doubt { owner, ref stake, ref area, walls, .. }: &Doubt,
    lines: [(&Turn, &[Move]); 2],
) -> Swing {
    let [lives, dies] = lines.map(|(turn, line)| after(board, turn, line));
    let moved =
        |stones: &PointSet| lives.shares(owner, stones).lives - dies.shares(owner, stones).lives;
    let changed = |chain: &Chain| chain.stones.intersects(area) && moved(&chain.stones) >= SHARED;
    let chains: Vec<Chain> = board.chains().filter(changed).collect();
    let kin =
        PointSet::union(chains.iter().filter(|it| it.colour == owner).map(|it| it.stones)) | *stake;
    let own = stake.flood(&kin.spread(1, &(board.size().points() - board.stones(!owner)))) & kin;
    let is_racing = |it: &&Chain| it.colour != owner && it.stones.intersects(&stake.grown());
    let theirs = PointSet::union(chains.iter().filter(is_racing).map(|it| it.stones));
    let is_race = (RACERS.max(own.len() / 2)..=2 * own.len()).contains(&theirs.len());
    let stones = if is_race { own | theirs } else { own };
    let room = (stones.spread(NEAR, &board.empty()) - stones)
        .iter()
        .filter(|&it| moved(&it.into()) >= SHARED);
    let points = 2 * stones.len() + room.count();
    let holds = |guess: &Guess, side: Colour| {
        let mut walls = area.grown().flood(&(walls & board.stones(side))).components();
        walls.all(|wall| guess.shares(side, &wall).lives >= HOLDS)
    };
    let walls_hold = holds(&lives, owner) && holds(&dies, !owner);
    Swing { size: moved(stake), walls_hold, stones, points: points as u32 }
}

fn after(board: &Board, turn: &Turn, line: &[Move]) -> Guess {
    let mut board = board.clone();
    for (side, by) in turn.then_all(line).played {
        // The frame's rim is not on the real board, so a move may be illegal there.
        if by.point().is_some_and(|point| board.play(side, point).is_err()) {
            break;
        }
    }
    guess(&board, PLAYOUTS)
}
