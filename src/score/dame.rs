//! One-sided dame: liberties in a seki that one side can fill and the other cannot.

use crate::Budget;
use crate::fight::{self, Detail, Judged, Verdict};
use crate::go::{Board, ByColour, Colour, Point, PointSet, Rules};

const NODES: u64 = 20_000;

/// The points that each side gains in these fights by playing on.
pub(super) fn one_sided(
    board: &Board,
    fights: &[Judged],
    rules: Rules,
    budget: &mut Budget,
) -> ByColour<PointSet> {
    let mut gained: ByColour<PointSet> = ByColour::default();
    for fight in fights {
        if fight.finding.verdict().is_seki() && fight.finding.verdict() != Verdict::CompleteSeki {
            budget.capped(NODES, |budget| fill(board.clone(), fight, rules, budget, &mut gained));
        }
    }
    gained
}

/// Fills one point at a time, since two points that are each safe may not be safe together.
fn fill(
    mut board: Board,
    fight: &Judged,
    rules: Rules,
    budget: &mut Budget,
    gained: &mut ByColour<PointSet>,
) {
    let liberties = |side: Colour| board.liberties(&(fight.stones() & board.stones(side)));
    let mut shared = liberties(Colour::Black) & liberties(Colour::White);
    // The last shared liberty is never safe.
    while shared.len() > 1
        && shared.iter().any(|point| Colour::BOTH.iter().any(|&side| stays(&board, side, point)))
    {
        let options =
            fight::Options { rules, at: shared.first(), detail: Detail::Lines, verify: false };
        let analysis = fight::analyze(&board, &options, budget);
        let Some(now) = analysis.fights.first().filter(|now| now.verdict().is_seki()) else {
            return;
        };
        let safe: ByColour<PointSet> = ByColour::from_fn(|side| {
            now.first[side].safe_moves().filter(|&point| stays(&board, side, point)).collect()
        });
        let own = |side: Colour| Some((side, ((safe[side] - safe[!side]) & shared).first()?));
        let Some((side, point)) = Colour::BOTH.into_iter().find_map(own) else { return };
        board.force(side, point);
        gained[side].insert(point);
        shared.remove(point);
    }
}

/// A throw-in can be safe too, but it gains nothing.
fn stays(board: &Board, side: Colour, point: Point) -> bool {
    let mut board = board.clone();
    board.force(side, point);
    board.chain(point).is_some_and(|chain| chain.liberties.len() >= 2)
}
