//! Why the board overrules the matrix.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, PointSet};
use goseki_life::Outcome;

use super::report::{Cause, Feature, Fight, Overruled};
use super::solved::FightProof;
use super::solver::FightSolver;
use super::verdict::Verdict;

/// A nakade has at least this many stones by the time that it is taken; fewer are a throw-in.
const SHORTEST_NAKADE: usize = 2;
const LONGEST_NAKADE: usize = 6;

impl FightSolver {
    /// The reason for which the verdict is not the class of the matrix, if it is not.
    pub(super) fn overruled(
        &mut self,
        proved: &FightProof,
        fight: &Fight,
        budget: &mut Budget,
    ) -> Option<Overruled> {
        let (verdict, board) = (fight.finding.proved()?, &proved.frame.setting.board);
        if Verdict::from(fight.matrix.class?) == verdict {
            return None;
        }
        let whole = |cause| Overruled { cause, colour: None, points: fight.all_stones() };
        Some(match verdict {
            Verdict::Ko => whole(Cause::Ko),
            Verdict::Exchange => exchanged(fight).unwrap_or_else(|| whole(Cause::Exchange)),
            _ => (Colour::BOTH
                .into_iter()
                .find_map(|first| self.past_the_capture(proved, fight, first, budget)))
            .or_else(|| two_eyes(proved, fight))
            .or_else(|| left_out(board, fight))
            .unwrap_or_else(|| undecisive_capture(proved)),
        })
    }

    /// The reason, if a kill needs play beyond the first capture: a nakade, a sacrifice, or bent
    /// four.
    fn past_the_capture(
        &mut self,
        proved: &FightProof,
        fight: &Fight,
        first: Colour,
        budget: &mut Budget,
    ) -> Option<Overruled> {
        let (frame, proof) = (&proved.frame, &proved.first[first]);
        let Outcome::Kill(side) = proof.outcome() else { return None };
        if proof.is_by_rule() {
            return Some(Overruled {
                cause: Cause::BentFour,
                colour: Some(!side),
                points: fight.stones(!side),
            });
        }
        let points = fight.stones(side);
        if points.is_empty()
            || points.len() > LONGEST_NAKADE
            || points.len() >= fight.stones(!side).len()
            || frame.is_pure()
        {
            return None;
        }
        self.classifier.needs_sacrifice(frame, side, budget).then(|| {
            let is_inside =
                !points.grown().intersects(&(fight.walls & frame.setting.board.stones(!side)));
            let is_nakade = is_inside && points.len() >= SHORTEST_NAKADE;
            Overruled {
                cause: if is_nakade { Cause::Nakade } else { Cause::Sacrifice },
                colour: Some(side),
                points,
            }
        })
    }
}

fn exchanged(fight: &Fight) -> Option<Overruled> {
    let lost = fight.exchange?;
    let colour = Colour::BOTH.into_iter().max_by_key(|&colour| lost[colour].len())?;
    Some(Overruled { cause: Cause::Exchange, colour: Some(colour), points: lost[colour] })
}

/// The reason, if a side that is shut in can make two eyes, of which the matrix knows nothing.
fn two_eyes(proved: &FightProof, fight: &Fight) -> Option<Overruled> {
    let board = &proved.frame.setting.board;
    Colour::BOTH.into_iter().find_map(|first| {
        let Outcome::Life(side) = proved.first[first].outcome() else { return None };
        let is_shut_in =
            !(fight.walls & board.stones(side)).grown().intersects(&(fight.area & board.empty()));
        is_shut_in.then(|| Overruled {
            cause: Cause::TwoEyes,
            colour: Some(side),
            points: fight.stones(side),
        })
    })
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
fn undecisive_capture(proved: &FightProof) -> Overruled {
    let frame = &proved.frame;
    match frame.stakes().last().filter(|_| !frame.is_pure()) {
        Some(shortest) => Overruled {
            cause: Cause::Sacrifice,
            colour: Some(frame.owner(shortest)),
            points: *shortest,
        },
        None => Overruled { cause: Cause::Exchange, colour: None, points: frame.stones() },
    }
}
