//! Fights: from a position to liberty matrices and proved verdicts.

mod count;
mod describe;
mod filter;
mod graph;
mod history;
mod kind;
mod liberty_matrix;
mod naming;
mod options;
mod overruled;
mod report;
mod scan;
mod site;
mod solved;
mod solver;
mod split;
#[cfg(test)]
mod tests;
mod triage;
mod verdict;
mod weak_chains;
mod whole_board;

pub use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, PointSet};
pub use goseki_life::{Cycle, CycleKind};
use goseki_ownership::Effort;
pub use graph::{LibertyGraph, Vertex};
pub use history::{Change, Event, history};
pub use kind::Kind;
pub use options::{Detail, Options};
pub use report::{
    Analysis, Cause, Chain, Feature, Fight, Inexact, LibertyMatrix, Opening, Overruled, Trial,
};
use site::Site;
pub(crate) use solved::SolvedFight;
pub(crate) use solver::FightSolver;
pub use verdict::{Finding, Level, Outcome, ParseVerdictError, Verdict};
use weak_chains::{ROOM, WeakChains};
pub(crate) use whole_board::WholeBoard;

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
    let mut solver = FightSolver::new(*options);
    let whole = WholeBoard::new(board, options.rules, Effort::NORMAL);
    let solved = solver.fights(&whole, budget);
    let cycle = budget.capped(CYCLE_NODES, |it| solver.classifier.cycle(&whole.setting, it));
    let (mut fights, mut seki) = (Vec::new(), PointSet::EMPTY);
    for (index, it) in solved.iter().enumerate() {
        let share = 1.0 / (solved.len() - index) as f64;
        let mut fight = budget.share(share, |part| solver.report(board, it, part));
        cycle.iter().for_each(|cycle| naming::take_in_cycle(cycle, &mut fight));
        if fight.finding == it.finding {
            seki |= it.seki.stones;
        }
        fights.push(fight);
    }
    if options.detail >= Detail::Lines || options.at.is_some() {
        solved.iter().zip(&mut fights).for_each(|(it, fight)| solver.count(it, fight, budget));
    }
    Analysis { seki, exhausted: budget.is_exhausted(), fights, cycle }
}

/// The chains of a capturing race and their matrix, with no verdict and no search on the board.
pub(crate) fn of_race(board: &Board, targets: &PointSet) -> Fight {
    let mut members = WeakChains::new(board, ROOM).members(targets);
    members.retain(|member| member.chain.stones.intersects(targets));
    let race = SolvedFight::unproved(Site { members }, Finding::Unknown, PointSet::EMPTY);
    FightSolver::new(Options::default()).report(board, &race, &mut Budget::nodes(0))
}
