//! Fights: from a position to liberty matrices and proved verdicts.

mod context;
mod effort;
mod explain;
mod filter;
mod graph;
mod history;
mod judge;
mod judged;
mod kind;
mod lines;
mod naming;
mod options;
mod points;
mod report;
mod scan;
mod settle;
mod site;
mod tabulate;
#[cfg(test)]
mod tests;
mod verdict;
mod weak_chains;

pub(crate) use context::Context;
pub use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, PointSet};
pub use goseki_life::{Cycle, CycleKind};
use goseki_ownership::Effort;
pub use graph::{LibertyGraph, Vertex};
pub use history::{Change, Event, history};
pub(crate) use judge::Judge;
pub(crate) use judged::Judged;
pub use kind::Kind;
pub use options::{Detail, Options};
pub use report::{
    Analysis, Cause, Chain, Feature, Fight, Inexact, LibertyMatrix, Opening, Overruled, Trial,
};
use site::Site;
pub use verdict::{Finding, Level, Outcome, ParseVerdictError, Verdict};
use weak_chains::{ROOM, WeakChains};

/// The nodes for all the tests of a position's repetitions.
const CYCLE_NODES: u64 = 20_000;

/// Finds the fights of a position, and settles as many as the budget allows.
///
/// ```
/// use goseki::fight::{Options, Verdict, analyze};
/// use goseki::{Budget, go::Board};
///
/// let board: Board = "........./........./OOOOOOOO./XXXXXXXO./X.OOO.XO.".parse()?;
/// let analysis = analyze(&board, &Options::default(), &mut Budget::nodes(100_000));
/// let fight = &analysis.fights[0];
/// assert_eq!(fight.matrix.entries(), [[2]]);
/// assert_eq!(fight.finding.proved(), Some(Verdict::CompleteSeki));
/// assert_eq!(analysis.seki.len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze(board: &Board, options: &Options, budget: &mut Budget) -> Analysis {
    let mut judge = Judge::new(*options);
    let context = Context::new(board, options.rules, Effort::NORMAL);
    let judged = judge.fights(&context, budget);
    let cycle = budget.capped(CYCLE_NODES, |it| judge.classifier.cycle(&context.setting, it));
    let (mut fights, mut seki) = (Vec::new(), PointSet::EMPTY);
    for (index, it) in judged.iter().enumerate() {
        let share = 1.0 / (judged.len() - index) as f64;
        let mut fight = budget.share(share, |part| judge.report(board, it, part));
        cycle.iter().for_each(|cycle| naming::take_in_cycle(cycle, &mut fight));
        if fight.finding == it.finding {
            seki |= it.seki.stones;
        }
        fights.push(fight);
    }
    if options.detail >= Detail::Lines || options.at.is_some() {
        judged.iter().zip(&mut fights).for_each(|(it, fight)| judge.count(it, fight, budget));
    }
    Analysis { seki, exhausted: budget.is_exhausted(), fights, cycle }
}

/// The chains of a capturing race and their matrix, with no verdict and no search on the board.
pub(crate) fn of_race(board: &Board, targets: &PointSet) -> Fight {
    let mut members = WeakChains::new(board, ROOM).members(targets);
    members.retain(|member| member.chain.stones.intersects(targets));
    let race = Judged::unproved(Site { members }, Finding::Unknown, PointSet::EMPTY);
    Judge::new(Options::default()).report(board, &race, &mut Budget::nodes(0))
}
