//! The arithmetic of each rule set.

use super::judge::Judgement;
use super::likely::Stage;
use super::territory::ground;
use super::{Options, Score, Tally};
use crate::Budget;
use crate::go::{ByColour, Colour, Rules};
use crate::sgf::Position;

pub(super) fn count(
    position: &Position,
    options: &Options,
    judgement: &Judgement,
    budget: &mut Budget,
) -> Score {
    let (board, by_area) = (&position.board, options.rules.counts_area());
    let has_passed = Stage::of(position) == Stage::Passed;
    let mut ground = ground(board, judgement, has_passed || options.dead.is_some());
    // Only a game that was played can have stopped early; a diagram is taken as it is.
    let has_stopped = !has_passed && position.last_move.is_some();
    if has_stopped && !by_area {
        ground.protect(board, judgement, budget);
    }
    let territory = ByColour::from_fn(|colour| {
        let mut points = ground.enclosed[colour];
        if !by_area {
            points -= ground.seki_eyes[colour] | ground.must_fill[colour];
        }
        points | ground.expected[colour]
    });
    let counted = ground.enclosed.black | ground.enclosed.white | ground.dame;
    let one_sided_dame = ByColour::from_fn(|colour| judgement.one_sided_dame[colour] - counted);
    // Under area rules the dame are points, which a record that stops early has yet to share out.
    let dame = |colour: Colour| {
        let share = (ground.dame.len() + usize::from(colour == position.to_play)) / 2;
        let own = one_sided_dame[colour].len();
        if has_passed { 0 } else { own + if has_stopped { share } else { 0 } }
    };
    let mut tally = ByColour::from_fn(|colour| {
        let mut tally = Tally { territory: territory[colour].len(), ..Tally::default() };
        if by_area {
            tally.stones = (board.stones(colour) - judgement.dead).len();
            tally.dame = dame(colour);
        } else {
            tally.prisoners = position.prisoners[colour] as usize;
            tally.dead = (board.stones(!colour) & judgement.dead).len();
        }
        tally
    });
    tally.white.komi = options.komi;
    tally.white.handicap = compensation(options.rules, options.handicap) as usize;
    let groups = judgement.groups(board, &ground.enclosed);
    Score {
        rules: options.rules,
        verified: judgement.verified(&groups),
        exhausted: judgement.exhausted,
        groups,
        dead: judgement.dead,
        seki: judgement.seki(),
        unsettled: judgement.unsettled,
        territory,
        seki_eyes: ground.seki_eyes,
        must_fill: ground.must_fill,
        one_sided_dame,
        open: ground.open,
        tally,
    }
}

/// Handicap stones are points under area rules, and two of those give them back.
fn compensation(rules: Rules, handicap: u32) -> u32 {
    match (rules, handicap) {
        (Rules::Chinese, 2..) => handicap,
        (Rules::Aga, 2..) => handicap - 1,
        _ => 0,
    }
}
