//! Cuts the game, for each weak group, into *periods* in which no move comes near it.
//!
//! One frame serves a whole period, so twenty moves elsewhere cost just two searches, one for each
//! side to move. A move is judged in the frame of the position before it, so that the results
//! before and after it can be compared.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet, Rules};
use goseki_life::{Frame, Outlook, Setting, Turn};
use goseki_record::Position;

use super::effort;
use super::hindsight::Hindsight;
use crate::problem::doubt::{Doubt, doubts};

pub(super) struct Period {
    pub doubt: Doubt,
    /// Whether the game went on to kill the stake.
    pub is_doomed: bool,
    /// The frame for guesses.
    pub likely: Frame,
    /// The moves that were played during it. Only the last can be near.
    pub steps: Vec<Step>,
    /// What has been found so far, each with the nodes that it was given.
    pub outlooks: Vec<(Turn, u64, Option<Outlook>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    /// The index of the position before the move.
    pub at: usize,
    pub player: Colour,
    /// The move, or a pass if it was played too far off to matter.
    pub by: Move,
}

impl Step {
    /// The positions before and after it.
    pub fn turns(&self) -> [Turn; 2] {
        let before = Turn::first(self.player);
        let after =
            if self.by == Move::Pass { Turn::first(!self.player) } else { before.then(self.by) };
        [before, after]
    }
}

impl Period {
    /// The points on which a move ends it: the area, its rim, and the last liberties of its walls.
    fn near(&self) -> PointSet {
        let (board, area) = (&self.likely.setting.board, self.likely.area());
        let walls = self.likely.walls_round(&area);
        let short = board.chains().filter(|chain| {
            chain.stones.intersects(&walls) && chain.liberties.len() <= Frame::SHORT_OF_LIBERTIES
        });
        area.grown() | PointSet::union(short.map(|chain| chain.liberties))
    }
}

pub(super) fn periods(
    positions: &[Position],
    rules: Rules,
    hindsight: &Hindsight,
    budget: &mut Budget,
) -> Vec<Period> {
    let (mut ended, mut open): (Vec<Period>, Vec<(PointSet, Period)>) = Default::default();
    for (at, pair) in positions.windows(2).enumerate() {
        let (before, after) = (&pair[0], &pair[1]);
        let Some((player, played)) = after.last_move.filter(|_| budget.spend(effort::SURVEY_COST))
        else {
            break;
        };
        let setting = Setting { ko: before.ko, ..Setting::new(&before.board, rules) };
        for doubt in doubts(&before.board, hindsight.doomed(at)) {
            if open.iter().all(|(_, it)| it.doubt.stones != doubt.stones)
                && let Some(likely) = doubt.frame(&setting)
            {
                let is_doomed = doubt.stake.intersects(hindsight.doomed(at));
                let period =
                    Period { doubt, is_doomed, likely, steps: Vec::new(), outlooks: Vec::new() };
                open.push((period.near(), period));
            }
        }
        let changed = before.board.changed(&after.board);
        let mut replayed = before.clone();
        replayed.play(player, played);
        // A record may set up stones, or play what the rules forbid, and no player is to blame then.
        let is_plain = replayed.board == after.board;
        let ends = |(near, period): &mut (PointSet, Period)| {
            let is_near = changed.intersects(near);
            let by = if is_near { played } else { Move::Pass };
            period.steps.extend(is_plain.then_some(Step { at, player, by }));
            is_near || period.likely.setting.ko.is_some_and(|point| near.contains(point))
        };
        ended.extend(open.extract_if(.., ends).map(|it| it.1));
    }
    ended.extend(open.into_iter().map(|it| it.1));
    ended
}

/// The number of groups that these periods are about. Periods that share a stone are about one
/// group.
pub(super) fn count_groups(periods: &[Period]) -> usize {
    let mut groups: Vec<(Colour, PointSet)> = Vec::new();
    for Period { doubt, .. } in periods {
        let same =
            groups.extract_if(.., |it| it.0 == doubt.owner && it.1.intersects(&doubt.stones));
        let stones = PointSet::union(same.map(|it| it.1)) | doubt.stones;
        groups.push((doubt.owner, stones));
    }
    groups.len()
}
