//! Under which reading of a diagram its author's tree is judged.
//!
//! A tree that disagrees with our reading from its first move is likelier to be about other stones
//! than to be wrong. So the other readings are tried before the author is blamed.

use goseki_dfpn::Budget;
use goseki_go::Move;
use goseki_record::Position;

use super::convention::Mark;
use super::examiner::Examiner;
use super::objections::{self, Audit};
use super::tree::AuthorTree;
use crate::problem::{Options, Solution, Solver, effort};

pub(super) fn audit(
    tree: &AuthorTree,
    (position, options): (&Position, &Options),
    (solver, ours): (&mut Solver, &Solution),
    budget: &mut Budget,
) -> Audit {
    let mut examiner = Examiner::new(solver, ours);
    let audit = budget.share(0.7, |it| objections::audit(tree, &mut examiner, it));
    let is_given = options.goal.is_some() || !options.targets.is_empty();
    let Some(&main) = audit.right.first().filter(|_| !is_given && !audit.faults.is_empty()) else {
        return audit;
    };
    let Some(grade) = examiner.prove(&[main], budget) else { return audit };
    let is_idle =
        examiner.prove(&[Move::Pass], budget).is_some_and(|it| examiner.matches(&it, &grade));
    if main == Move::Pass || !is_idle && !examiner.is_defeat(&grade) {
        return audit;
    }
    let is_hopeless = audit.right.iter().chain(&audit.wrong).all(|&first| {
        let grade = examiner.glance(first, budget);
        grade.is_none_or(|it| examiner.is_defeat(&it))
    });
    let needs_no_move = is_idle && ours.grade.best == Some(Move::Pass);
    // A first move of the tree solves our reading, so the author had those stones in mind.
    if !is_hopeless && !needs_no_move {
        return audit;
    }
    for other in Solver::readings(position, options) {
        let Ok((solution, _)) =
            budget.capped(effort::OTHER_READING, |it| solver.solve(position, &other, it))
        else {
            continue;
        };
        let mut examiner = Examiner::new(solver, &solution);
        if !budget.is_spent() && fits(tree, &mut examiner, budget) == Some(true) {
            let audit = objections::audit(tree, &mut examiner, budget);
            return Audit { reading: Some(solution.problem), ..audit };
        }
    }
    let (faults, second_best, unchecked) = (vec![], vec![], audit.checked + audit.unchecked);
    Audit { is_misread: true, faults, second_best, checked: 0, unchecked, ..audit }
}

/// Whether the author's main solution does better than a pass and than each wrong first move.
fn fits(tree: &AuthorTree, examiner: &mut Examiner, budget: &mut Budget) -> Option<bool> {
    let side = examiner.side();
    let mut rank = |first: Move| examiner.grade(&[first], budget).map(|it| it.rank(side));
    let main = rank(*tree.first_moves(Mark::Right).first()?)?;
    let mut others = [Move::Pass].into_iter().chain(tree.refuted_first_moves());
    Some(main >= 0 && others.all(|first| rank(first).is_none_or(|it| it < main)))
}
