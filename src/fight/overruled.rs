//! Why the board overrules the matrix.

use goseki_go::{Board, ByColour, Colour, PointSet};
use goseki_life::{Frame, Inquiry, Outcome, Proof};

use super::naming::corners;
use super::report::{Cause, Feature, Fight, Overruled};
use super::verdict::Verdict;

/// A nakade has at least this many stones by the time that it is taken; fewer are a throw-in.
const SHORTEST_NAKADE: usize = 2;
const LONGEST_NAKADE: usize = 6;

/// The reason for which the verdict is not the class of the matrix, if it is not.
pub(super) fn overruled(
    inquiry: &mut Inquiry,
    first: &ByColour<Proof>,
    fight: &Fight,
) -> Option<Overruled> {
    let (verdict, frame) = (fight.finding.proved()?, inquiry.frame);
    if Verdict::from(fight.matrix.class?) == verdict {
        return None;
    }
    let whole = |cause| Overruled { cause, colour: None, points: fight.all_stones() };
    let proofs = [&first.black, &first.white];
    Some(match verdict {
        Verdict::Ko => whole(Cause::Ko),
        Verdict::Exchange => exchanged(fight).unwrap_or_else(|| whole(Cause::Exchange)),
        _ => (proofs.iter().find_map(|proof| past_the_capture(inquiry, proof, fight)))
            .or_else(|| proofs.iter().find_map(|it| two_eyes(&frame.setting.board, it, fight)))
            .or_else(|| left_out(&frame.setting.board, fight))
            .unwrap_or_else(|| undecisive_capture(frame)),
    })
}

/// A reason that is about some stones of one side.
fn about(cause: Cause, side: Colour, points: PointSet) -> Overruled {
    Overruled { cause, colour: Some(side), points }
}

/// The reason, if a kill needs play beyond the first capture: a nakade, a sacrifice, or bent four.
fn past_the_capture(inquiry: &mut Inquiry, proof: &Proof, fight: &Fight) -> Option<Overruled> {
    let Outcome::Kill(side) = proof.outcome() else { return None };
    let (own, theirs) = (fight.stones(side), fight.stones(!side));
    if proof.is_by_rule() {
        let is_in_corner = fight.area.intersects(&corners(&inquiry.frame.setting.board));
        return Some(about(if is_in_corner { Cause::BentFour } else { Cause::Ko }, !side, theirs));
    }
    let is_short = (1..=LONGEST_NAKADE).contains(&own.len()) && own.len() < theirs.len();
    let walls = fight.walls & inquiry.frame.setting.board.stones(!side);
    let is_nakade = !own.grown().intersects(&walls) && own.len() >= SHORTEST_NAKADE;
    (is_short && !inquiry.frame.is_pure() && inquiry.needs_sacrifice(side))
        .then(|| about(if is_nakade { Cause::Nakade } else { Cause::Sacrifice }, side, own))
}

fn exchanged(fight: &Fight) -> Option<Overruled> {
    let lost = fight.exchange?;
    let side = Colour::BOTH.into_iter().max_by_key(|&side| lost[side].len())?;
    Some(about(Cause::Exchange, side, lost[side]))
}

/// The reason, if a side that is shut in can make two eyes, of which the matrix knows nothing.
fn two_eyes(board: &Board, proof: &Proof, fight: &Fight) -> Option<Overruled> {
    let Outcome::Life(side) = proof.outcome() else { return None };
    let ways_out = board.liberties(&(fight.walls & board.stones(side)));
    (!ways_out.intersects(&fight.area)).then(|| about(Cause::TwoEyes, side, fight.stones(side)))
}

/// The first thing that the matrix leaves out.
fn left_out(board: &Board, fight: &Fight) -> Option<Overruled> {
    let inexact = fight.matrix.inexact.first()?;
    let cause = match inexact.kind {
        Feature::Eye => Cause::Eye,
        Feature::OutsideLiberty => Cause::OutsideLiberty,
        Feature::Ko => Cause::Ko,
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

/// The last possible reason. The matrix is exact, so it can be wrong only because the first capture
/// does not end the fight.
fn undecisive_capture(frame: &Frame) -> Overruled {
    match frame.stakes().last().filter(|_| !frame.is_pure()) {
        Some(shortest) => about(Cause::Sacrifice, frame.owner(shortest), *shortest),
        None => Overruled { cause: Cause::Exchange, colour: None, points: frame.stones() },
    }
}
