//! Works out a solution tree: every right first move with the answers to the threats after it, and
//! the wrong ones that a player might try.

use goseki_dfpn::Budget;
use goseki_go::Move;

use super::examiner::{Examiner, then};
use crate::problem::Grade;

/// How many threats are answered after the first move, the second, and so on. The tree ends there.
const WIDTHS: [usize; 8] = [8, 3, 1, 1, 1, 1, 1, 1];

/// Moves with no fork between them, and what follows.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub moves: Vec<Move>,
    pub is_right: bool,
    /// The result of best play after the solver's move in it.
    pub grade: Grade,
    pub branches: Vec<Branch>,
}

/// None unless the problem's answer is proved.
pub(super) fn work_out(examiner: &mut Examiner, budget: &mut Budget) -> Option<Vec<Branch>> {
    let best = Some(examiner.solution.grade).filter(|grade| grade.is_proved())?;
    let mut firsts = budget.share(0.5, |budget| examiner.first_moves(budget));
    firsts.retain(|(first, answer)| {
        answer.grade.is_proved() && (*first != Move::Pass || best.best == Some(*first))
    });
    // Nobody tries a move that fails even if it is not answered.
    firsts.retain(|(first, answer)| {
        !examiner.is_defeat(&answer.grade)
            || best.best == Some(*first)
            || examiner
                .prove(&[*first, Move::Pass], budget)
                .is_none_or(|it| !examiner.is_defeat(&it))
    });
    firsts.sort_by_key(|(first, _)| best.best != Some(*first));
    let key: Vec<Branch> = examiner.in_rounds(budget, |examiner, budget| {
        let branch = |&(first, ref answer): &(Move, super::Answer)| {
            let grade = answer.grade;
            let is_right = !examiner.is_defeat(&grade) && examiner.matches(&grade, &best);
            if is_right && !grade.outcome.is_ko() {
                let branches = answers(examiner, &[first], budget);
                return Branch { moves: vec![first], is_right, grade, branches };
            }
            let moves = sample(first, &answer.line, is_right);
            Branch { moves, is_right, grade, branches: Vec::new() }
        };
        firsts.iter().map(branch).collect()
    });
    Some(key).filter(|key| examiner.is_defeat(&best) || key.iter().any(|branch| branch.is_right))
}

/// A first move and the play after it, up to a pass or to a ko that is retaken, which sites refuse.
/// A right line ends with the solver's move, and a wrong one with the opponent's.
fn sample(first: Move, line: &[Move], is_right: bool) -> Vec<Move> {
    let mut moves = vec![first];
    for &next in line {
        if next == Move::Pass || moves.contains(&next) {
            break;
        }
        moves.push(next);
    }
    if moves.len() > 1 && moves.len().is_multiple_of(2) == is_right {
        moves.pop();
    }
    moves
}

/// The threats after these moves, each with its answer.
fn answers(examiner: &mut Examiner, moves: &[Move], budget: &mut Budget) -> Vec<Branch> {
    let Some(&width) = WIDTHS.get(moves.len() / 2) else { return Vec::new() };
    let threats = examiner.threats(moves, budget);
    let answer = |threat: Move| {
        let threatened = then(moves, threat);
        let grade = examiner.prove(&threatened, budget)?;
        let answer = grade.best?;
        let branches = answers(examiner, &then(&threatened, answer), budget);
        Some(Branch { moves: vec![threat, answer], is_right: true, grade, branches })
    };
    threats.into_iter().take(width).filter_map(answer).collect()
}
