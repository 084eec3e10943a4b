//! What the rest of the game did to the stones of each position.

use goseki_dfpn::Budget;
use goseki_go::PointSet;
use goseki_record::{Position, Record};

use super::effort;
use super::report::Ending;
use crate::score;

pub(super) struct Hindsight<'a> {
    pub positions: &'a [Position],
    /// For each position, the stones that are captured later or look dead at the end.
    doomed: Vec<PointSet>,
}

impl<'a> Hindsight<'a> {
    pub fn new(record: &Record, positions: &'a [Position], budget: &mut Budget) -> Self {
        let options = score::Options::for_record(record);
        let end =
            budget.capped(effort::FINAL_STATUS, |it| score::score(record.end(), &options, it));
        let mut doomed = vec![end.dead; positions.len()];
        for (at, pair) in positions.windows(2).enumerate().rev() {
            let (stones, changed) =
                (pair[0].board.occupied(), pair[0].board.changed(&pair[1].board));
            doomed[at] = stones & (changed | doomed[at + 1]);
        }
        Self { positions, doomed }
    }

    pub fn doomed(&self, at: usize) -> &PointSet {
        &self.doomed[at]
    }

    /// What became of most of these stones of a position.
    pub fn ending(&self, at: usize, stones: &PointSet) -> Ending {
        let is_most = |part: PointSet| 2 * part.len() > stones.len();
        let mut left = *stones;
        for pair in self.positions[at..].windows(2) {
            left = (left & pair[0].board.occupied()) - pair[0].board.changed(&pair[1].board);
            if is_most(*stones - left) {
                return Ending::Captured(pair[1].move_number);
            }
        }
        if is_most(*stones & self.doomed[at]) { Ending::Dead } else { Ending::Standing }
    }
}
