//! Which of several moves that get the same result is given as the answer.

use goseki_go::{Colour, Move, Point, PointSet};

use super::classifier::Inquiry;
use super::effort;
use super::frame::Frame;
use super::outcome::Outcome;
use super::proof::{BestPlay, Lemma};
use crate::search::{Aim, Turn};

/// The search is as content with a forcing move that only delays the real one. A player wants the
/// real one. So this passes if no move is needed to keep the stones. In a fight too open to count
/// it plays the `natural` move, if that works. Otherwise, among equal moves, it prefers the most
/// points, then a move that is no atari, then the fewest ko threats left, then the smallest
/// relevance zone.
///
/// In the open, to prove that a move fails can take far longer than the problem itself. So a move that
/// fails in the `likely` frame is not tried.
pub fn choose(
    inquiry: &mut Inquiry,
    play: &BestPlay,
    natural: Option<Move>,
    likely: Option<&Frame>,
) -> Move {
    let keeps = |inquiry: &mut Inquiry, by: Move| {
        let (after, need) = (play.turn.then(by), (play.turn.to_play, play.outcome));
        let guess = likely.filter(|_| Some(by) != play.best()).and_then(|frame| {
            let mut likely = inquiry.classifier.inquire(frame, inquiry.budget);
            likely.capped(effort::SHORT_SEARCH, |it| it.reaches(&after, need, false).found())
        });
        if guess == Some(false) { guess } else { inquiry.keeps(play, by) }
    };
    let side = play.turn().to_play;
    let mut open = inquiry.moves(play);
    let Some(found) = play.best() else { return open.first().copied().unwrap_or(Move::Pass) };
    let may_pass = inquiry.share(0.5, |it| keeps(it, Move::Pass)) == Some(true);
    if may_pass && !is_sacrifice(inquiry, play, Move::Pass) {
        return Move::Pass;
    }
    let natural =
        natural.filter(|&by| by != Move::Pass && !may_pass && inquiry.frame.counted().is_none());
    if let Some(by) = natural.filter(|&by| inquiry.share(0.5, |it| keeps(it, by)) == Some(true)) {
        return by;
    }
    let mut equals = vec![found];
    open.retain(|&by| by != found && by != Move::Pass);
    for nodes in effort::EQUAL_MOVE_ROUNDS {
        open.retain(|&by| {
            let kept = inquiry.capped(nodes, |it| keeps(it, by));
            equals.extend((kept == Some(true)).then_some(by));
            kept.is_none()
        });
    }
    if may_pass {
        equals.retain(|&by| !is_sacrifice(inquiry, play, by));
    }
    match equals[..] {
        [] => return Move::Pass,
        [only] => return only,
        _ => {}
    }
    equals.sort_by_cached_key(|&by| {
        let is_atari = by.point().is_some_and(|point| is_atari(inquiry.frame, side, point));
        let zone = inquiry.zone_after(play, by);
        let threats = zone.and_then(|zone| ko_threats(inquiry, play, by, &zone));
        (is_atari, threats.unwrap_or(usize::MAX), zone.map_or(usize::MAX, |zone| zone.len()))
    });
    best_count(inquiry, &play.turn, &equals).unwrap_or(equals[0])
}

/// A cheaper choice: a pass if that works, or else the `natural` move, or else the search's own. Each
/// test gets `nodes`. `None` if no move helps.
pub fn plainest(
    inquiry: &mut Inquiry,
    play: &BestPlay,
    natural: Option<Move>,
    nodes: u64,
) -> Option<Move> {
    let best = play.best()?;
    let keeps =
        |&by: &Move| by == best || inquiry.capped(nodes, |it| it.keeps(play, by)) == Some(true);
    [Move::Pass].into_iter().chain(natural).find(keeps).or(Some(best))
}

/// Whether a life after this move is one under the stones, which the opponent can capture first.
fn is_sacrifice(inquiry: &mut Inquiry, play: &BestPlay, by: Move) -> bool {
    let (side, after) = (play.turn.to_play, play.turn.then(by));
    let capture = inquiry.frame.attack(Aim::Capture, play.deciding.0);
    play.outcome == Outcome::Life(side)
        && capture.side != side
        && inquiry.succeeds(&capture, &after, side, effort::GLANCE) == Some(true)
}

/// How many replies to a move would have to be answered. None lies outside the move's `zone`.
fn ko_threats(inquiry: &mut Inquiry, play: &BestPlay, by: Move, zone: &PointSet) -> Option<usize> {
    let (side, after) = (play.turn.to_play, play.turn.then(by));
    let (board, _) = inquiry.frame.setting.after(&after)?;
    let is_threat = |&point: &Point| {
        let ignored = after.then_all(&[Move::Play(point), Move::Pass]);
        play.won().any(|Lemma { question, .. }| {
            inquiry.succeeds(question, &ignored, !side, effort::GLANCE)
                == Some(question.side != side)
        })
    };
    let threats = (*zone & board.empty()).iter().filter(is_threat).count();
    (!inquiry.budget.is_spent()).then_some(threats)
}

/// The first of these moves that gains the most points, if the fight is small enough to be counted.
fn best_count(inquiry: &mut Inquiry, turn: &Turn, moves: &[Move]) -> Option<Move> {
    let sign = turn.to_play.sign();
    let loss = |&by: &Move| Some((by, -sign * inquiry.points(&turn.then(by))?));
    let losses: Vec<(Move, i32)> = moves.iter().map(loss).collect::<Option<_>>()?;
    losses.into_iter().min_by_key(|it| it.1).map(|it| it.0)
}

fn is_atari(frame: &Frame, side: Colour, point: Point) -> bool {
    let mut board = frame.setting.board.clone();
    board.force(side, point);
    let mut touched = board.size().neighbours(point).filter_map(|next| board.chain(next));
    touched.any(|chain| chain.colour != side && chain.liberties.len() == 1)
}
