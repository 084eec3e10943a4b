//! The arithmetic of each rule set.

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour, Tax};
use goseki_record::Position;

use super::likeliest::Stage;
use super::options::Options;
use super::report::{Score, Tally};
use super::stones::StoneStatus;
use super::territory::ground;

pub(super) fn count(
    position: &Position,
    options: &Options,
    statuses: &StoneStatus,
    budget: &mut Budget,
) -> Score {
    let (board, rules) = (&position.board, options.rule_set());
    let by_area = rules.counts_area();
    let has_passed = Stage::of(position) == Stage::Passed;
    let mut ground = ground(board, statuses, has_passed || options.dead.is_some());
    // Only a game that was played can have stopped early; a diagram is taken as it is.
    let has_stopped = !has_passed && position.last_move.is_some();
    if has_stopped && !by_area {
        ground.protect(board, statuses, budget);
    }
    let territory = ByColour::from_fn(|colour| {
        let mut points = ground.enclosed[colour];
        if !rules.counts_seki_eyes() {
            points -= ground.seki_eyes[colour];
        }
        if !by_area {
            points -= ground.must_fill[colour];
        }
        points | ground.expected[colour]
    });
    let counted = ground.enclosed.black | ground.enclosed.white | ground.dame;
    let one_sided_dame = ByColour::from_fn(|colour| statuses.one_sided_dame[colour] - counted);
    // Under area rules the dame are points, which a record that stops early has yet to share out.
    let dame = |colour: Colour| {
        let share = (ground.dame.len() + usize::from(colour == position.to_play)) / 2;
        let own = one_sided_dame[colour].len();
        if has_passed { 0 } else { own + if has_stopped { share } else { 0 } }
    };
    let mut tally = ByColour::from_fn(|colour| {
        let mut tally = Tally { territory: territory[colour].len(), ..Tally::default() };
        if by_area {
            tally.stones = (board.stones(colour) - statuses.dead).len();
            tally.dame = dame(colour);
        } else {
            tally.prisoners = position.prisoners[colour] as usize;
            tally.dead = (board.stones(!colour) & statuses.dead).len();
        }
        if rules.tax == Tax::All {
            tally.tax = 2 * ground.living_groups[colour];
        }
        tally
    });
    if rules.button && by_area {
        // Where nobody has passed, the side that is left without a dame to fill will.
        let is_odd = has_stopped && ground.dame.len() % 2 == 1;
        let next = if is_odd { !position.to_play } else { position.to_play };
        tally[position.first_pass.unwrap_or(next)].button = 0.5;
    }
    tally.white.komi = options.komi;
    tally.white.handicap = rules.compensation(options.handicap) as usize;
    let groups = statuses.groups(board, &ground.enclosed);
    Score {
        rule_set: rules,
        verified: statuses.verified(&groups),
        exhausted: statuses.exhausted,
        groups,
        dead: statuses.dead,
        seki: statuses.seki(),
        unsettled: statuses.unsettled,
        territory,
        seki_eyes: ground.seki_eyes,
        must_fill: ground.must_fill,
        one_sided_dame,
        open: ground.open,
        tally,
    }
}
