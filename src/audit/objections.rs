//! Holds an author's marks against proved results. A guess makes a finding in one case, in
//! which the marks look swapped, and that finding says that it is not proved.

use goseki_dfpn::Budget;
use goseki_go::Move;
use goseki_life::Outcome;
use goseki_record::NodeId;
use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use super::convention::{Convention, Mark};
use super::examiner::{Examiner, then};
use super::tree::{AuthorTree, ROOT};
use crate::problem::{Grade, Problem};

/// A missing reply is reported if it forces this many more moves than any that the tree has.
const STRENGTH_MARGIN: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FindingKind"))]
#[derive(Serialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Kind {
    RightMoveFails,
    WrongMoveWorks,
    MissingSolution,
    UnansweredReply,
    NotClean,
    /// The move achieves something, and another achieves more. This is no fault.
    SecondBest,
}

/// A place where the solver disagrees with the author's tree.
#[derive(Clone, Debug)]
pub(crate) struct Objection {
    pub kind: Kind,
    /// From the root to the move in question.
    pub moves: Vec<Move>,
    /// The node of that move, or of the position before it if the tree lacks the move.
    pub node: NodeId,
    /// The result of best play after it.
    pub grade: Grade,
    /// That play.
    pub line: Vec<Move>,
}

pub(crate) struct Audit {
    pub conventions: Vec<Convention>,
    /// The first moves as the author marks them.
    pub right: Vec<Move>,
    pub wrong: Vec<Move>,
    pub faults: Vec<Objection>,
    pub second_best: Vec<Objection>,
    /// The marked moves whose result was proved, and those whose result was not.
    pub checked: usize,
    pub unchecked: usize,
    /// The faults that were left out because the user has accepted them.
    pub accepted: usize,
    /// The reading under which the tree was judged, if it fits the tree and the answer's does not.
    pub reading: Option<Problem>,
    /// Whether no reading fits the tree, so that it was not judged.
    pub is_misread: bool,
}

pub(super) fn audit(tree: &AuthorTree, examiner: &mut Examiner, budget: &mut Budget) -> Audit {
    let (mut found, checked, unchecked) = examiner.in_rounds(budget, |examiner, budget| {
        let mut round =
            Round { tree, examiner, budget, found: Vec::new(), checked: 0, unchecked: 0 };
        round.run();
        (round.found, round.checked, round.unchecked)
    });
    if found.iter().all(|it| it.kind != Kind::WrongMoveWorks) {
        found.extend(swapped(tree, examiner, budget));
    }
    for objection in &mut found {
        objection.line = examiner.line(&objection.moves, budget);
    }
    found.sort_by_key(|objection| (objection.kind, objection.moves.len()));
    let (second_best, faults) = found.into_iter().partition(|it| it.kind == Kind::SecondBest);
    Audit {
        conventions: tree.conventions.clone(),
        right: tree.first_moves(Mark::Right),
        wrong: tree.first_moves(Mark::Wrong),
        faults,
        second_best,
        checked,
        unchecked,
        accepted: 0,
        reading: None,
        is_misread: false,
    }
}

/// Our own answer, if the tree marks it wrong while every move that it marks right fails.
fn swapped(tree: &AuthorTree, examiner: &mut Examiner, budget: &mut Budget) -> Option<Objection> {
    let (ours, right) = (examiner.solution.grade.best?, tree.first_moves(Mark::Right));
    tree.refuted_first_moves().into_iter().find(|&first| first == ours)?;
    let mut grade = examiner.glance(ours, budget).filter(|it| !examiner.is_defeat(it))?;
    right.first()?;
    let mut is_proved = examiner.solution.grade.is_proved();
    for first in right {
        is_proved &=
            examiner.glance(first, budget).filter(|it| examiner.is_defeat(it))?.is_proved();
    }
    grade.outcome = grade.outcome.proved_only_if(is_proved);
    let (kind, moves) = (Kind::WrongMoveWorks, vec![ours]);
    Some(Objection { kind, node: tree.node(&moves), moves, grade, line: Vec::new() })
}

/// One pass over the tree.
struct Round<'a, 'b> {
    tree: &'a AuthorTree,
    examiner: &'a mut Examiner<'b>,
    budget: &'a mut Budget,
    found: Vec<Objection>,
    checked: usize,
    unchecked: usize,
}

impl Round<'_, '_> {
    /// Goes by breadth, so that first moves are served first. It does not go on past a wrong move or
    /// a fault, nor into a ko, where lines take ko threats for granted.
    fn run(&mut self) {
        let steps = &self.tree.steps;
        let mut queue = std::collections::VecDeque::from(steps[ROOT].children.clone());
        let mut sound = Vec::new();
        while let Some(id) = queue.pop_front() {
            let is_too_deep = self.tree.ancestry(id).nth(super::LONGEST_SOLUTION).is_some();
            let Some(mark) = steps[id].mark.filter(|_| !is_too_deep) else { continue };
            let Some(grade) = self.prove(id) else { continue };
            match mark {
                Mark::Wrong => self.judge_wrong(id, grade),
                Mark::Right if self.judge_right(id, grade) && !grade.outcome.is_ko() => {
                    sound.push(id);
                    queue.extend(steps[id].children.iter().flat_map(|&it| &steps[it].children));
                }
                Mark::Right => {}
            }
        }
        self.seek_missing_solutions();
        for id in sound {
            self.seek_unanswered_replies(id);
        }
    }

    fn prove(&mut self, id: usize) -> Option<Grade> {
        let moves = self.tree.moves(id);
        let proved = self.examiner.prove(&moves, self.budget);
        *if proved.is_some() { &mut self.checked } else { &mut self.unchecked } += 1;
        proved
    }

    fn report(&mut self, kind: Kind, moves: Vec<Move>, grade: Grade) {
        let node = self.tree.node(&moves);
        self.found.push(Objection { kind, moves, node, grade, line: Vec::new() });
    }

    /// Whether the last of these moves, whose result is `grade`, is as good as any in its place.
    fn is_best(&mut self, moves: &[Move], grade: &Grade) -> Option<bool> {
        if grade.winner() == Some(self.examiner.side()) {
            return Some(true);
        }
        let best = self.examiner.prove(&moves[..moves.len() - 1], self.budget)?;
        Some(self.examiner.matches(grade, &best))
    }

    fn judge_wrong(&mut self, id: usize, grade: Grade) {
        if self.examiner.is_defeat(&grade) {
            return;
        }
        let moves = self.tree.moves(id);
        // To an attacker who could have had more, a seki is life like any other.
        let is_attack = self.examiner.solution.problem.defender() == Some(!self.examiner.side());
        match self.is_best(&moves, &grade) {
            Some(true) if self.tree.is_conceded(id) || self.only_delays(id, &moves) => {}
            Some(true) => self.report(Kind::WrongMoveWorks, moves, grade),
            Some(false) if grade.outcome.is_ko() || !is_attack => {
                self.report(Kind::SecondBest, moves, grade);
            }
            _ => {}
        }
    }

    /// Whether the last of these moves forces an answer, after which a right move that worked beside
    /// the step `id` works still, and is still needed.
    fn only_delays(&mut self, id: usize, moves: &[Move]) -> bool {
        let Some(&answer @ Move::Play(_)) = self.examiner.proof_line(moves, self.budget).first()
        else {
            return false;
        };
        let (before, after) = (&moves[..moves.len() - 1], then(moves, answer));
        let side = self.examiner.side();
        let mut rank = |moves: &[Move], next: Move| {
            self.examiner.prove(&then(moves, next), self.budget).map(|it| it.rank(side))
        };
        let Some(best) = rank(moves, answer) else { return false };
        rank(&after, Move::Pass).is_none_or(|it| it < best)
            && self
                .tree
                .right_moves_beside(id)
                .into_iter()
                .any(|right| rank(before, right) >= Some(best) && rank(&after, right) >= Some(best))
    }

    /// Returns whether the move is free of fault.
    fn judge_right(&mut self, id: usize, grade: Grade) -> bool {
        let moves = self.tree.moves(id);
        if self.examiner.is_defeat(&grade) {
            self.report(Kind::RightMoveFails, moves, grade);
            return false;
        }
        let is_second_best = self.is_best(&moves, &grade) == Some(false);
        let is_admitted = match grade.outcome.found() {
            Some(Outcome::Ko { .. }) => self.tree.remarks(id).ko,
            Some(Outcome::Seki) => self.tree.remarks(id).seki,
            _ => true,
        };
        // A bare line claims only to be the best that there is.
        let claims_clean = is_second_best || self.tree.conventions != [Convention::Unmarked];
        if claims_clean && !is_admitted {
            self.report(Kind::NotClean, moves, grade);
            return false;
        }
        if is_second_best {
            self.report(Kind::SecondBest, moves, grade);
        }
        true
    }

    /// Where no move is needed, or none helps, there is no solution to miss.
    fn seek_missing_solutions(&mut self) {
        let best = self.examiner.solution.grade;
        if best.best == Some(Move::Pass) || self.examiner.is_defeat(&best) {
            return;
        }
        let steps = &self.tree.steps;
        let mut firsts = self.examiner.options(&[]);
        firsts.retain(|&first| steps[ROOT].children.iter().all(|&id| steps[id].played != first));
        firsts.sort();
        for first in firsts {
            if let Some(grade) = self.examiner.prove(&[first], self.budget)
                && !self.examiner.is_defeat(&grade)
                && self.is_best(&[first], &grade) == Some(true)
                && !self.only_delays(ROOT, &[first])
            {
                self.report(Kind::MissingSolution, vec![first], grade);
            }
        }
    }

    /// After a sound right move: each threat that the tree shows and leaves hanging, or else the
    /// strongest reply, if the tree has nothing like it. Where a line ends is the author's choice,
    /// unless it ends with the first move.
    fn seek_unanswered_replies(&mut self, id: usize) -> Option<()> {
        let (tree, moves) = (self.tree, self.tree.moves(id));
        let replies = &tree.steps[id].children;
        if replies.is_empty() && moves.len() > 1 {
            return None;
        }
        let mut strongest_shown = 0;
        for &reply in replies {
            let line = tree.moves(reply);
            let strength = self.examiner.strength(&line, self.budget)?;
            strongest_shown = strongest_shown.max(strength);
            if strength > 0 && tree.steps[reply].children.is_empty() && !tree.is_finished(reply) {
                let grade = self.examiner.prove(&line, self.budget)?;
                self.report(Kind::UnansweredReply, line, grade);
            }
        }
        let &threat = self.examiner.threats(&moves, self.budget).first()?;
        let line = then(&moves, threat);
        let shows_only_idle_replies = !replies.is_empty() && strongest_shown == 0;
        let needed = if shows_only_idle_replies { 1 } else { strongest_shown + STRENGTH_MARGIN };
        if self.examiner.strength(&line, self.budget)? >= needed {
            let grade = self.examiner.prove(&line, self.budget)?;
            self.report(Kind::UnansweredReply, line, grade);
        }
        Some(())
    }
}
