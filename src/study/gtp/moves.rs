//! The few moves that the engine makes: those a fight needs, those that take dead stones off, and
//! handicap stones.

use std::cmp::Reverse;

use goseki_go::{Colour, KoRule, Move, Point, PointSet, Size};
use goseki_life::Finding;
use goseki_record::{Position, handicap_points};

use super::game::Game;
use crate::fight::{Detail, Fight};

/// The most moves that are tried for one answer to `kgs-genmove_cleanup`.
const CLEANUP_TRIES: usize = 24;

/// The position after a move that is legal under superko too.
fn try_move(game: &Game, colour: Colour, point: Point) -> Option<Position> {
    let next = game.after(colour, Move::Play(point))?;
    let is_new = !game.repeats(&next, KoRule::Positional);
    (is_new && next.board.get(point).is_some()).then_some(next)
}

/// The first move in the largest fight whose outcome depends on who starts.
pub(super) fn needed(game: &Game, colour: Colour) -> Move {
    let first_move = |fight: &Fight| {
        let (ours, theirs) = (&fight.first[colour], &fight.first[!colour]);
        let helps = !ours.outcome.is_like(theirs.outcome)
            && ours.outcome != Finding::Unknown
            && ours.outcome.killer() != Some(!colour);
        let point = ours.line.first()?.point().filter(|_| helps)?;
        try_move(game, colour, point).map(|_| (fight.all_stones().len(), point))
    };
    let analysis = game.analysis(None, Detail::Lines);
    analysis
        .fights
        .iter()
        .filter_map(first_move)
        .max()
        .map_or(Move::Pass, |(_, point)| Move::Play(point))
}

/// A move towards capturing the opponent's dead stones that brings none of them back to life and
/// loses no stone of our own. Failing that, one that gives up fewer stones than it is played for, as
/// it takes to capture bent four in the corner. Unsettled stones are pursued too, or the ko that
/// such a move starts would be left unfought.
pub(super) fn cleanup(game: &Game, colour: Colour) -> Move {
    let (board, before) = (game.board(), game.score_of(&game.position));
    let dead = before.dead & board.stones(!colour);
    let targets = dead | (before.unsettled & board.stones(!colour));
    let ours = board.stones(colour) - before.dead;
    let mut tries: Vec<(Point, Position)> = approaches(game, colour, &targets)
        .iter()
        .filter_map(|point| Some((point, try_move(game, colour, point)?)))
        .collect();
    tries.sort_by_cached_key(|(point, next)| urgency(game, next, *point, &targets));
    let mut best: Option<([usize; 3], Point)> = None;
    let mut sacrifices = Vec::new();
    for (point, next) in tries.into_iter().take(CLEANUP_TRIES) {
        let after = game.score_of(&next);
        let left = targets & next.board.stones(!colour);
        let lost = ours & (after.dead | (after.seki - before.seki));
        let (standing, in_doubt) = (left - after.dead, after.unsettled - before.unsettled);
        let risk = [standing - after.unsettled, standing, in_doubt].map(|stones| stones.len());
        // To pass is to let them all live, so a capture is worth making even if the rest revive.
        let helps =
            lost.is_empty() && ((risk[0] == 0 && !standing.intersects(&dead)) || left != targets);
        if lost.len() < dead.len() {
            sacrifices.push(((lost.len(), risk), point));
        }
        if helps && best.is_none_or(|(least, _)| risk < least) {
            best = Some((risk, point));
            if risk == [0; 3] {
                break;
            }
        }
    }
    let sacrifice = sacrifices.into_iter().min_by_key(|&(cost, _)| cost).map(|(_, point)| point);
    let point = best.map(|(_, point)| point).or_else(|| needed(game, colour).point()).or(sacrifice);
    point.map_or(Move::Pass, Move::Play)
}

/// The liberties of the targets, and those of our chains that are too short of them to approach.
fn approaches(game: &Game, colour: Colour, targets: &PointSet) -> PointSet {
    let board = game.board();
    let liberties = board.liberties(targets);
    let near = (liberties | *targets).grown();
    let short = board.chains().filter(|chain| {
        chain.colour == colour && chain.liberties.len() <= 2 && chain.stones.intersects(&near)
    });
    short.fold(liberties, |all, chain| all | chain.liberties)
}

/// Captures come first and self-ataris last; between them, liberties with room round them, which
/// puts a vital point before the ends of an eye.
fn urgency(game: &Game, next: &Position, point: Point, targets: &PointSet) -> impl Ord + use<> {
    let around = PointSet::from(point).grown();
    let captures = !game.board().occupied().is_subset(&next.board.occupied());
    let is_self_atari = next.board.chain(point).is_some_and(|chain| chain.liberties.len() < 2);
    let room = (around & next.board.empty()).len();
    (!captures, is_self_atari, !around.intersects(targets), Reverse(room))
}

/// The fixed handicap as far as it goes, and then each stone far from the others and the edge.
pub(super) fn free_handicap(size: Size, stones: u32) -> PointSet {
    let fixed = (2..=stones.min(9)).rev().find_map(|stones| handicap_points(size, stones, &[]));
    let mut placed = fixed.unwrap_or_default();
    while placed.len() < stones as usize {
        let room = |point: &Point| {
            let (x, y) = (point.x(), point.y());
            let line = x.min(y).min(size.width() - 1 - x).min(size.height() - 1 - y);
            let gaps = placed.iter().map(|stone| stone.x().abs_diff(x) + stone.y().abs_diff(y));
            gaps.fold(2 * line + 1, u8::min)
        };
        let Some(point) = (size.points() - placed).iter().max_by_key(room) else { break };
        placed.insert(point);
    }
    placed
}
