//! Sekis and capturing races, as [`Game::analyze`](crate::Game::analyze) reports them.

// From a board to a report:
//
// weak_chains  lists the chains that do not plainly live,
// site         groups those whose lives may depend on each other,
// filter       drops the groups that look like no fight,
// triage       gives each of the rest its nodes,
// split        takes out the chains that live anyway,
// solver       finds the verdict, with each side moving first,
// describe     adds lines, first moves and names.
//
// `scan` runs these over a whole board, and `history` over a whole game, whose `next_move` spares it most proofs.

mod asked;
mod count;
mod describe;
mod dying_walls;
pub(crate) mod effort;
mod filter;
mod graph;
mod history;
mod kind;
mod liberty_matrix;
mod naming;
mod next_move;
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

pub(crate) use count::one_sided_dame;
pub use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, PointSet};
pub use goseki_life::{Cycle, CycleKind};
use goseki_life::{Finding, Setting, is_pure, through_large_kos};
pub use graph::{LibertyGraph, Vertex};
pub(crate) use history::History;
pub use history::{Change, Event};
pub use kind::Kind;
pub(crate) use naming::{is_cut, is_false_eye};
pub use options::Detail;
pub(crate) use options::Options;
pub use report::{
    Analysis, Cause, Chain, Feature, Fight, Inexact, LibertyMatrix, Opening, Overruled, Trial,
};
use site::Site;
pub(crate) use solved::{SolvedFight, is_touched};
pub(crate) use solver::FightSolver;
pub use verdict::{Level, Verdict};

/// Finds the fights of a position, and settles as many as the budget allows.
pub(crate) fn analyze(board: &Board, options: &Options, budget: &mut Budget) -> Analysis {
    analyze_after(board, &[], options, budget)
}

/// The same at the end of these moves, which may have repeated the position or ended the game.
pub(crate) fn analyze_after(
    board: &Board,
    moves: &[(Colour, Move)],
    options: &Options,
    budget: &mut Budget,
) -> Analysis {
    let mut solver = FightSolver::new(*options);
    let setting = Setting::new(board, options.rules);
    let (mut solved, asked) = solver.fights_or_status(&setting, budget);
    let cycle = Cycle::at_end_of(board, moves)
        .or_else(|| budget.capped(effort::LONG_SEARCH, |it| solver.classifier.cycle(&setting, it)));
    // Nobody passes while there is a large ko.
    let is_over = matches!(moves, [.., (_, Move::Pass)]);
    let cycle = cycle.or_else(|| (!is_over).then(|| through_large_kos(&setting))?);
    if let Some(Cycle { stakes, .. }) = cycle.as_ref().filter(|_| options.at.is_none())
        && !stakes.is_empty()
        && !solved.iter().any(|it| it.stones().intersects(stakes))
    {
        solved.push(SolvedFight::unproved(
            Site::of(board, stakes),
            Finding::Guessed(Verdict::Ko),
            PointSet::EMPTY,
        ));
        solved.sort_by_key(|it| it.stones().first());
    }
    let (mut fights, mut seki) = (Vec::new(), PointSet::EMPTY);
    for (index, it) in solved.iter().enumerate() {
        let share = 1.0 / (solved.len() - index) as f64;
        let mut fight = budget.share(share, |part| solver.report(board, it, part));
        asked.iter().for_each(|asked| asked.add_to(&mut fight));
        cycle.iter().for_each(|cycle| naming::take_in_cycle(cycle, &mut fight));
        if fight.finding == it.finding {
            seki |= it.seki.stones;
            if is_over && it.is_left_in_seki() {
                seki |= it.stones() - (fight.first.black.dead & fight.first.white.dead);
            }
        }
        fights.push(fight);
    }
    if options.detail >= Detail::Lines || options.at.is_some() {
        solved.iter().zip(&mut fights).for_each(|(it, fight)| solver.count(it, fight, budget));
    }
    Analysis {
        seki,
        exhausted: budget.is_exhausted(),
        fights,
        cycle,
        asked: asked.map(|it| it.group),
    }
}

/// The chains of a capturing race and their matrix, with no verdict and no search on the board.
pub(crate) fn of_race(board: &Board, targets: &PointSet) -> Fight {
    let race = SolvedFight::unproved(Site::of(board, targets), Finding::Unknown, PointSet::EMPTY);
    FightSolver::new(Options::default()).report(board, &race, &mut Budget::nodes(0))
}

/// The stones of a fight that is the paper's game, if the board has one.
pub(crate) fn pure_fight(board: &Board) -> Option<PointSet> {
    let sites = site::sites(&Site::of(board, &board.occupied()).members, &PointSet::EMPTY);
    sites.iter().find(|it| is_pure(board, &it.chains())).map(Site::stones)
}
