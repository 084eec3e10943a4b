//! The map of life and death at any move, as [`Game::status`](crate::Game::status) reports it.

// What is certain comes first: pass-alive stones, and the sekis of `fight`. `clusters` sorts the rest
// by one pass of the ownership network. A group that looks clear gets one short try at a proof, and
// one in doubt a `reading` with each side first.

mod clusters;
pub(crate) mod effort;
mod groups;
pub(crate) mod reading;
mod report;

use goseki_dfpn::Budget;
use goseki_go::{Colour, Point, PointSet, Rules, pass_alive};
use goseki_life::{Finding, Setting};
use goseki_record::Position;
pub(crate) use groups::Reader;
pub use report::{Group, Map, Status};

use self::clusters::{Look, clusters};
use crate::fight::{self, Detail, FightSolver};

/// With `at`, the chain there is read as deeply as the budget allows.
pub(crate) fn map(
    position: &Position,
    rules: Rules,
    (at, verify): (Option<Point>, bool),
    budget: &mut Budget,
) -> Map {
    let mut setting = Setting::new(&position.board, rules);
    let mut solver =
        FightSolver::new(fight::Options { rules, detail: Detail::Verdicts, ..Default::default() });
    let nodes = fight::effort::POSITION;
    let fights = budget.share(0.3, |part| part.capped(nodes, |it| solver.fights(&setting, it)));
    setting.ko = position.ko;
    let (setting, board) = (&setting, &setting.board);
    let mut reader = Reader { classifier: &mut solver.classifier, setting, verifies: verify };
    let mut groups = certain(setting);
    groups.extend(fights.iter().flat_map(|fight| reader.sekis(fight, budget)));
    let placed = |groups: &[Group]| PointSet::union(groups.iter().map(|it| it.stones));
    let proved =
        PointSet::union(groups.iter().filter(|it| it.finding.is_proved()).map(|it| it.stones));
    let asked = board.whole_chains(&at.into_iter().collect()) - proved;
    let deep = (!asked.is_empty())
        .then(|| budget.job((effort::ASKED, 0.7), |it| reader.chain(asked, it).0));
    let deep = deep.filter(|it| it.finding.is_proved() || !asked.intersects(&placed(&groups)));
    let asked = deep.as_ref().map_or(PointSet::EMPTY, |it| it.stones);
    groups.iter_mut().for_each(|it| it.stones -= asked);
    groups.retain(|it| !it.stones.is_empty());
    groups.extend(deep);
    for (look, stones) in clusters(setting, board.occupied() - placed(&groups)) {
        groups.extend(match look {
            Look::Alive => reader.living(stones, budget),
            Look::Dead => reader.clear(stones, Status::Dead, budget),
            Look::Doubtful => reader.doubtful(stones, budget),
        });
    }
    groups.sort_by_key(|group| group.stones.first());
    Map { groups, exhausted: budget.is_exhausted() }
}

/// The pass-alive groups, and the stones in their eyes.
fn certain(setting: &Setting) -> Vec<Group> {
    let (board, mut groups) = (&setting.board, Vec::new());
    for side in Colour::BOTH {
        let alive = pass_alive(board, side);
        let living = (alive.stones | alive.eyes).components().map(|it| (side, it, Status::Alive));
        let dead = alive.eyes.components().map(|it| (!side, it, Status::Dead));
        for (colour, points, status) in living.chain(dead) {
            let stones = points & board.stones(colour);
            groups.extend(
                (!stones.is_empty()).then(|| Group::new(colour, stones, Finding::Proved(status))),
            );
        }
    }
    groups
}
