//! Plays a kill out to the capture.
//!
//! A proof stops as soon as the stones are known to be dead, which may be several moves before
//! they come off the board. A reader wants to see them taken.

use std::cmp::Reverse;

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};
use goseki_life::Turn;
use goseki_record::Position;

use crate::problem::{Grade, Options, Solver};

/// Enough to fill a big eye of six points again and again.
const MOST_MOVES: usize = 40;

/// The moves from `position` until a chain of the targets is captured. Their owner captures what it
/// can and otherwise passes, and each move of the opponent is proved to keep the kill. `None` if a
/// target is gone already, or if no such moves were found.
pub(super) fn to_capture(
    solver: &mut Solver,
    mut position: Position,
    options: &Options,
    budget: &mut Budget,
) -> Option<Vec<Move>> {
    let dead = options.targets;
    let loser = position.board.get(dead.first()?)?;
    let stands = |position: &Position| dead.is_subset(&position.board.stones(loser));
    if !stands(&position) {
        return None;
    }
    let is_kill = |it: &Grade| it.is_proved() && it.outcome.killer() == Some(!loser);
    let problem =
        solver.solve(&position, options, budget).ok().filter(|it| is_kill(&it.0.grade))?.0.problem;
    let mut turn = Turn::first(position.to_play);
    while stands(&position) && turn.played.len() < MOST_MOVES {
        let mut moves = moves(&position, &options.area?, &dead, loser).into_iter();
        let (played, after) = if position.to_play == loser {
            let captures = |it: &(Move, Position)| it.1.prisoners != position.prisoners;
            moves.find(captures).unwrap_or_else(|| (Move::Pass, passed(&position)))
        } else {
            moves.find(|(played, after)| {
                !stands(after)
                    || solver
                        .grade(&problem, &turn.then(*played), budget)
                        .is_some_and(|it| is_kill(&it))
            })?
        };
        (position, turn) = (after, turn.then(played));
    }
    (!stands(&position)).then(|| turn.played.iter().map(|it| it.1).collect())
}

/// The legal moves with their positions: first those that capture a dead stone, then those that take
/// a liberty, and among them those that leave the new stone most liberties.
fn moves(
    position: &Position,
    area: &PointSet,
    dead: &PointSet,
    loser: Colour,
) -> Vec<(Move, Position)> {
    let board = &position.board;
    let liberties = board.liberties(&board.whole_chains(dead));
    let legal = ((*area | liberties) & board.empty()).iter().filter_map(|point| {
        let mut after = position.clone();
        after.play(position.to_play, Move::Play(point)).is_none().then_some((point, after))
    });
    let mut moves: Vec<_> = legal.collect();
    moves.sort_by_cached_key(|(point, after)| {
        let own = after.board.chain(*point).map(|chain| chain.liberties.len());
        (dead.is_subset(&after.board.stones(loser)), !liberties.contains(*point), Reverse(own))
    });
    moves.into_iter().map(|(point, after)| (Move::Play(point), after)).collect()
}

fn passed(position: &Position) -> Position {
    let mut after = position.clone();
    after.play(position.to_play, Move::Pass);
    after
}
