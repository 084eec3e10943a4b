//! Why the board overrules the matrix.

use super::attack::Attack;
use super::judge::Turn;
use super::play::Play;
use super::{Cause, Feature, Fight, Outcome, Overruled, Verdict};
use crate::Budget;
use crate::go::{Board, Colour, PointSet};
use crate::life::Threats;

/// A nakade has at least this many stones by the time that it is taken; fewer are a throw-in.
const SHORTEST_NAKADE: usize = 2;

/// The reason for which the verdict is not the class of the matrix, if it is not.
pub(super) fn overruled(
    play: &mut Play<'_>,
    fight: &Fight,
    budget: &mut Budget,
) -> Option<Overruled> {
    let verdict = fight.finding.proved()?;
    if Verdict::from(fight.matrix.class?) == verdict {
        return None;
    }
    let whole = |cause| Overruled { cause, colour: None, points: fight.all_stones() };
    Some(match verdict {
        Verdict::Ko => whole(Cause::Ko),
        Verdict::Exchange => exchanged(fight).unwrap_or_else(|| whole(Cause::Exchange)),
        _ => past_the_capture(play, fight, budget)
            .or_else(|| two_eyes(play, fight, budget))
            .or_else(|| left_out(play.scene.board, fight))
            .unwrap_or_else(|| undecisive_capture(play, fight)),
    })
}

fn exchanged(fight: &Fight) -> Option<Overruled> {
    let lost = fight.exchange?;
    let colour = Colour::BOTH.into_iter().max_by_key(|&colour| lost[colour].len())?;
    Some(Overruled { cause: Cause::Exchange, colour: Some(colour), points: lost[colour] })
}

/// A kill that needs a sacrifice, or the rule on bent four.
fn past_the_capture(play: &mut Play<'_>, fight: &Fight, budget: &mut Budget) -> Option<Overruled> {
    Colour::BOTH.into_iter().find_map(|first| {
        let Outcome::Kill(side) = fight.first[first].outcome else { return None };
        let turn = Turn::first(first);
        if play.kills_by_rule(side, turn, budget)? {
            let points = fight.stones(!side);
            return Some(Overruled { cause: Cause::BentFour, colour: Some(!side), points });
        }
        let points = Attack::killing(play.site, side).offered;
        let direct = Attack { must_live: false, ..Attack::direct(play.site, side) };
        if points.is_empty() || play.succeeds(side, &direct, Threats::None, turn, budget)? {
            return None;
        }
        let is_inside = !points.grown().intersects(&(fight.walls & play.scene.board.stones(!side)));
        let is_nakade = is_inside && points.len() >= SHORTEST_NAKADE;
        let cause = if is_nakade { Cause::Nakade } else { Cause::Sacrifice };
        Some(Overruled { cause, colour: Some(side), points })
    })
}

/// Life for a side that has no way out, which the matrix does not know.
fn two_eyes(play: &mut Play<'_>, fight: &Fight, budget: &mut Budget) -> Option<Overruled> {
    let first =
        Colour::BOTH.into_iter().find(|&side| fight.first[side].outcome == Outcome::Life)?;
    let side = play.survivor(Turn::first(first), budget)??;
    let own_walls = fight.walls & play.scene.board.stones(side);
    let is_shut_in = !play.site.leaks() && !own_walls.grown().intersects(&play.site.points());
    is_shut_in.then(|| Overruled {
        cause: Cause::TwoEyes,
        colour: Some(side),
        points: fight.stones(side),
    })
}

/// The first thing that the matrix leaves out.
fn left_out(board: &Board, fight: &Fight) -> Option<Overruled> {
    let inexact = fight.matrix.inexact.first()?;
    let cause = match inexact.kind {
        Feature::Eye => Cause::Eye,
        Feature::OutsideLiberty => Cause::OutsideLiberty,
        Feature::Join => Cause::Join,
        Feature::AdjacentLiberties => Cause::AdjacentLiberties,
        Feature::NoSharedLiberty => Cause::NoSharedLiberty,
    };
    let has = |colour| match inexact.kind {
        Feature::Join => inexact.points.iter().any(|point| {
            let beside = PointSet::from(point).grown() & board.stones(colour);
            beside.flood(&board.stones(colour)).components().count() > 1
        }),
        _ => fight.stones(colour).grown().intersects(&inexact.points),
    };
    let colour = Colour::BOTH.into_iter().find(|&colour| has(colour) && !has(!colour));
    Some(Overruled { cause, colour, points: inexact.points })
}

/// With an exact matrix, all that is left is a first capture that does not end the fight.
fn undecisive_capture(play: &Play<'_>, fight: &Fight) -> Overruled {
    let small = play.site.members.iter().filter(|member| member.is_small());
    match small.min_by_key(|member| member.size()) {
        Some(member) => Overruled {
            cause: Cause::Sacrifice,
            colour: Some(member.chain.colour),
            points: member.chain.stones,
        },
        None => Overruled { cause: Cause::Exchange, colour: None, points: fight.all_stones() },
    }
}
