//! Which of several moves that get the same result is given as the answer.

use goseki_go::{Colour, Move, Point};

use super::classifier::Inquiry;
use super::effort;
use super::frame::Frame;
use super::proof::BestPlay;
use crate::search::Turn;

/// The search is as content with a forcing move that only delays the real one. A player wants the
/// real one. So this passes if no move is needed. Otherwise, among equal moves, it prefers the most
/// points, then a move that is no atari, then the smallest relevance zone.
pub fn choose(inquiry: &mut Inquiry, play: &BestPlay) -> Move {
    let side = play.turn().to_play;
    let mut open = inquiry.moves(play);
    let Some(found) = play.best() else { return open.first().copied().unwrap_or(Move::Pass) };
    if inquiry.share(0.5, |it| it.keeps(play, Move::Pass)) == Some(true) {
        return Move::Pass;
    }
    let mut equals = vec![found];
    open.retain(|&by| by != found && by != Move::Pass);
    for nodes in effort::EQUAL_MOVE_ROUNDS {
        open.retain(|&by| {
            let keeps = inquiry.capped(nodes, |it| it.keeps(play, by));
            equals.extend((keeps == Some(true)).then_some(by));
            keeps.is_none()
        });
    }
    keep_best_count(inquiry, play.turn(), &mut equals);
    let awkwardness = |by: &Move| {
        let zone = inquiry.zone_after(play, *by).map_or(usize::MAX, |zone| zone.len());
        (by.point().is_some_and(|point| is_atari(inquiry.frame, side, point)), zone)
    };
    equals.into_iter().min_by_key(awkwardness).unwrap_or(found)
}

/// Where the fight is small enough to be counted, a move that costs points is no equal.
fn keep_best_count(inquiry: &mut Inquiry, turn: &Turn, equals: &mut Vec<Move>) -> Option<()> {
    let gain = |&by: &Move| Some((by, turn.to_play.sign() * inquiry.points(&turn.then(by))?));
    equals.get(1)?;
    let gains: Vec<(Move, i32)> = equals.iter().map(gain).collect::<Option<_>>()?;
    let best = gains.iter().map(|it| it.1).max()?;
    *equals = gains.into_iter().filter(|it| it.1 == best).map(|it| it.0).collect();
    Some(())
}

fn is_atari(frame: &Frame, side: Colour, point: Point) -> bool {
    let mut board = frame.setting.board.clone();
    board.force(side, point);
    let mut touched = board.size().neighbours(point).filter_map(|next| board.chain(next));
    touched.any(|chain| chain.colour != side && chain.liberties.len() == 1)
}
