//! One-sided dame: liberties in a seki that one side can fill and the other cannot.

use crate::Budget;
use crate::fight::{self, Detail, Fight, Verdict};
use crate::go::{Board, ByColour, Colour, PointSet, Rules};

/// The points that each side gains in these fights by playing on.
pub(super) fn one_sided(
    board: &Board,
    fights: &[Fight],
    rules: Rules,
    budget: &mut Budget,
) -> ByColour<PointSet> {
    let mut gained: ByColour<PointSet> = ByColour::default();
    for fight in fights {
        if fight.verdict().is_seki() && fight.verdict() != Verdict::CompleteSeki {
            fill(board.clone(), fight, rules, budget, &mut gained);
        }
    }
    gained
}

/// Fills one point at a time, since two points that are each safe may not be safe together.
fn fill(
    mut board: Board,
    fight: &Fight,
    rules: Rules,
    budget: &mut Budget,
    gained: &mut ByColour<PointSet>,
) {
    let chains = fight.chains.black.iter();
    let mut shared = chains.fold(PointSet::EMPTY, |all, chain| all | chain.shared);
    // The last shared liberty is never safe.
    while shared.len() > 1 {
        let options = fight::Options { rules, at: shared.first(), detail: Detail::Lines };
        let analysis = fight::analyze(&board, &options, budget);
        let Some(now) = analysis.fights.first().filter(|now| now.verdict().is_seki()) else {
            return;
        };
        let safe = ByColour::from_fn(|side| now.first[side].safe_moves().collect::<PointSet>());
        let own = |side: Colour| Some((side, ((safe[side] - safe[!side]) & shared).first()?));
        let Some((side, point)) = Colour::BOTH.into_iter().find_map(own) else { return };
        board.force(side, point);
        gained[side].insert(point);
        shared.remove(point);
    }
}
