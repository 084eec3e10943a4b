//! Holds an author's marks against proved results.
//!
//! A mark says whether a move gets the problem's result, so one proof or one refutation checks it.
//! A move's exact grade is sought only where that contradicts the mark.

use std::collections::VecDeque;

use goseki_dfpn::Budget;
use goseki_go::Move;
use goseki_life::{Finding, Outcome};
use goseki_record::NodeId;
use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use super::convention::{Convention, Mark};
use super::examiner::{Examiner, then};
use super::steps::ROOT;
use super::tree::AuthorTree;
use crate::problem::{Grade, Solution};

/// A missing reply is suggested if it forces this many more moves than any that the tree has.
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
    /// A marked move that was proved neither right nor wrong. Those are listed apart.
    #[cfg_attr(test, schemars(skip))]
    Unchecked,
    /// The move achieves something, and another achieves more. This is no fault.
    SecondBest,
}

/// A place where the solver disagrees with the author's tree.
#[derive(Clone, Debug)]
pub(crate) struct Objection {
    pub kind: Kind,
    /// Whether it is proved to mislead a learner. Otherwise it is a suggestion.
    pub is_error: bool,
    /// Whether the tree has the move with no mark, so that it is wrong only for want of one.
    pub is_unmarked: bool,
    /// From the root to the move in question.
    pub moves: Vec<Move>,
    /// The node of that move, or of the position before it if the tree lacks the move.
    pub node: NodeId,
    /// The result of best play after it.
    pub grade: Grade,
    /// That play.
    pub line: Vec<Move>,
}

impl Objection {
    /// An error is proved even where its exact result is a guess.
    pub fn is_proved(&self) -> bool {
        self.is_error || self.grade.is_proved()
    }
}

pub(crate) struct Audit {
    pub conventions: Vec<Convention>,
    /// The first moves as the author marks them.
    pub right: Vec<Move>,
    pub wrong: Vec<Move>,
    /// The errors, and then the suggestions.
    pub faults: Vec<Objection>,
    pub second_best: Vec<Objection>,
    /// The right first moves that are proved to get the problem's result.
    pub sound: Vec<Move>,
    /// The number of marked moves that were proved right or wrong.
    pub checked: usize,
    /// The way to each of the others.
    pub unchecked: Vec<Vec<Move>>,
    /// The faults and unchecked moves that were left out because the user has accepted them.
    pub accepted: usize,
    /// The reading under which the tree was judged, if it fits the tree and the answer's does not.
    pub reading: Option<Solution>,
    /// Whether no reading fits the tree, so that it was not judged.
    pub is_misread: bool,
}

impl Audit {
    pub fn errors(&self) -> impl Iterator<Item = &Objection> {
        self.faults.iter().filter(|it| it.is_error)
    }
}

pub(super) fn audit(tree: &AuthorTree, examiner: &mut Examiner, budget: &mut Budget) -> Audit {
    let notes = budget.share(0.8, |budget| {
        examiner.in_rounds(budget, |examiner, budget| {
            let mut auditor = Auditor { tree, examiner, budget, notes: Notes::default() };
            auditor.judge_marks();
            auditor.notes
        })
    });
    let notes = budget.share(0.8, |budget| {
        let mut auditor = Auditor { tree, examiner, budget, notes };
        auditor.seek_what_is_missing();
        auditor.notes
    });
    let Notes { mut found, sound, checked, unchecked, .. } = notes;
    for objection in &mut found {
        objection.line = examiner.line(&objection.moves, budget);
    }
    found.sort_by_key(|it| (!it.is_error, it.kind, it.moves.len()));
    let (second_best, faults) = found.into_iter().partition(|it| it.kind == Kind::SecondBest);
    let sound = sound.into_iter().map(|id| tree.moves(id)).filter(|it| it.len() == 1);
    Audit {
        conventions: tree.conventions.clone(),
        right: tree.first_moves(Mark::Right),
        wrong: tree.first_moves(Mark::Wrong),
        faults,
        second_best,
        sound: sound.flatten().collect(),
        checked,
        unchecked,
        accepted: 0,
        reading: None,
        is_misread: false,
    }
}

#[derive(Default)]
struct Notes {
    found: Vec<Objection>,
    /// The steps that are proved to be right, and those that are proved to be wrong, as they are marked.
    sound: Vec<usize>,
    refuted: Vec<usize>,
    checked: usize,
    unchecked: Vec<Vec<Move>>,
}

struct Auditor<'a, 'b> {
    tree: &'a AuthorTree,
    examiner: &'a mut Examiner<'b>,
    budget: &'a mut Budget,
    notes: Notes,
}

impl Auditor<'_, '_> {
    /// Goes by breadth, so that first moves are served first. It does not go on past a wrong move or
    /// a fault, nor into a ko, where lines take ko threats for granted.
    ///
    /// Below an unchecked move, the author may be after other stones than we are. So a move that
    /// disagrees with us there stays unchecked too.
    fn judge_marks(&mut self) {
        let steps = &self.tree.steps;
        let mut queue = VecDeque::from_iter(steps[ROOT].children.iter().map(|&id| (id, true)));
        while let Some((id, is_sound)) = queue.pop_front() {
            let is_too_deep = self.tree.ancestry(id).nth(super::LONGEST_SOLUTION).is_some();
            let Some(mark) = steps[id].mark.filter(|_| !is_too_deep) else { continue };
            let (moves, faults) = (self.tree.moves(id), self.notes.found.len());
            let is_right = mark == Mark::Right;
            let judged = match mark {
                _ if !is_sound
                    && self.examiner.reaches(&moves, is_right, self.budget) != Some(is_right) =>
                {
                    None
                }
                Mark::Right => self.judge_right(id, &moves),
                Mark::Wrong => self.judge_wrong(id, &moves),
            };
            match judged {
                Some(()) => self.notes.checked += 1,
                None => self.notes.unchecked.push(moves),
            }
            if is_right && self.notes.found.len() == faults && !self.examiner.is_ko() {
                let answers = steps[id].children.iter().flat_map(|&it| &steps[it].children);
                queue.extend(answers.map(|&it| (it, is_sound && judged.is_some())));
            }
        }
    }

    fn report(&mut self, kind: Kind, moves: &[Move], grade: Grade) -> &mut Objection {
        let is_error = !matches!(kind, Kind::UnansweredReply | Kind::SecondBest);
        let (node, moves, line) = (self.tree.node(moves), moves.to_vec(), Vec::new());
        let objection = Objection { kind, is_error, is_unmarked: false, moves, node, grade, line };
        self.notes.found.push_mut(objection)
    }

    /// None if the budget does not tell.
    fn judge_right(&mut self, id: usize, moves: &[Move]) -> Option<()> {
        let (examiner, budget) = (&mut *self.examiner, &mut *self.budget);
        let remarks = self.tree.remarks(id);
        if examiner.reaches(moves, true, budget)? {
            // A line that neither shows nor names its ko passes for a clean one.
            let is_hidden = examiner.is_ko() && !remarks.ko && !self.tree.shows_ko(id);
            if is_hidden && self.tree.conventions != [Convention::Unmarked] {
                let grade = examiner.prove(moves, budget)?;
                if grade.outcome.is_ko() {
                    self.report(Kind::NotClean, moves, grade);
                    return Some(());
                }
            }
            self.notes.sound.push(id);
            return Some(());
        }
        let mut grade = examiner.grade(moves, budget)?;
        if !grade.is_proved() && examiner.matches(&grade, &examiner.solution.grade) {
            // The proof has refuted this guess.
            grade.outcome = Finding::Unknown;
        }
        let is_defeat = examiner.is_defeat(&grade);
        let is_admitted = match grade.outcome.found() {
            Some(Outcome::Ko { .. }) => remarks.ko,
            Some(Outcome::Seki) => remarks.seki,
            _ => false,
        };
        // That the move does not get the result is proved, even where its grade is a guess. That is an
        // error if the result can be had, and the author makes no claim to a lesser one.
        let is_sure = examiner.solution.grade.is_proved() && !remarks.ko && !remarks.seki;
        let is_lesser = grade.outcome.is_ko() || grade.outcome.is_seki();
        let is_beaten = is_defeat || examiner.solution.grade.is_proved();
        (grade.is_proved() && is_beaten || is_sure).then_some(())?;
        let kind = match (is_lesser, is_admitted) {
            (false, _) => Kind::RightMoveFails,
            (true, false) => Kind::NotClean,
            (true, true) => Kind::SecondBest,
        };
        self.report(kind, moves, grade);
        Some(())
    }

    /// None if the budget does not tell.
    fn judge_wrong(&mut self, id: usize, moves: &[Move]) -> Option<()> {
        let (tree, examiner, budget) = (self.tree, &mut *self.examiner, &mut *self.budget);
        if !examiner.reaches(moves, false, budget)? {
            self.notes.refuted.push(id);
            return Some(());
        }
        let rights = tree.right_lines(tree.steps[id].parent);
        if tree.is_conceded(id) || examiner.only_delays(moves, &rights, budget) {
            return Some(());
        }
        let grade = examiner.prove(moves, budget)?;
        if !examiner.is_best(moves, &grade, budget)? {
            return Some(());
        }
        if examiner.costs_stones(moves, &rights, budget) {
            self.report(Kind::SecondBest, moves, grade);
            return Some(());
        }
        let is_refuted = tree.is_shown_wrong(id);
        let kind = if is_refuted { Kind::WrongMoveWorks } else { Kind::MissingSolution };
        let objection = self.report(kind, moves, grade);
        objection.is_unmarked = tree.steps[id].is_presumed;
        // After the first move no tree has every answer that works, but it must have one.
        let is_forgotten = !is_refuted && rights.is_empty();
        objection.is_error = !objection.is_unmarked || moves.len() == 1 || is_forgotten;
        Some(())
    }

    fn seek_what_is_missing(&mut self) {
        let (tree, right) = (self.tree, self.tree.first_moves(Mark::Right));
        let known = tree.moves_after(ROOT);
        for (first, grade) in
            self.examiner.other_solutions(&known, &tree.right_lines(ROOT), self.budget)
        {
            self.report(Kind::MissingSolution, &[first], grade);
        }
        self.report_swapped_marks(&right);
        self.report_likely_failures(&right);
        if !self.examiner.is_ko() {
            self.notes.sound.clone().into_iter().for_each(|id| self.seek_unanswered_replies(id));
        }
        // To an attacker who could have had more, a seki is life like any other.
        let is_attack = self.examiner.solution.problem.defender() == Some(!self.examiner.side());
        for moves in self.notes.refuted.clone().into_iter().map(|id| tree.moves(id)) {
            let grade = self.examiner.glance(&moves, self.budget).filter(Grade::is_proved);
            let is_lesser = |it: &Grade| it.outcome.is_ko() || it.outcome.is_seki() && !is_attack;
            if let Some(grade) = grade.filter(is_lesser) {
                self.report(Kind::SecondBest, &moves, grade);
            }
        }
    }

    /// Our own answer, if it is unchecked and marked wrong while every move that is marked right seems
    /// to fail. That is a guess, and so a suggestion.
    fn report_swapped_marks(&mut self, right: &[Move]) -> Option<()> {
        let (examiner, budget) = (&mut *self.examiner, &mut *self.budget);
        let mut grade = Some(examiner.solution.grade).filter(|it| !examiner.is_defeat(it))?;
        let ours = self.tree.refuted_first_moves().find(|&it| Some(it) == grade.best)?;
        (self.notes.unchecked.contains(&vec![ours]) && !right.is_empty()).then_some(())?;
        for &first in right {
            examiner.glance(&[first], budget).filter(|it| examiner.is_defeat(it))?;
        }
        grade.outcome = grade.outcome.proved_only_if(false);
        self.report(Kind::WrongMoveWorks, &[ours], grade).is_error = false;
        Some(())
    }

    /// Each unchecked first move that is marked right and seems to fail, beside one that is sound.
    fn report_likely_failures(&mut self, right: &[Move]) {
        let is_borne_out = self.notes.sound.iter().any(|&id| self.tree.steps[id].parent == ROOT);
        for &first in right.iter().filter(|_| is_borne_out) {
            let is_open = self.notes.unchecked.contains(&vec![first]);
            let grade = is_open.then(|| self.examiner.glance(&[first], self.budget)).flatten();
            if let Some(mut grade) = grade.filter(|it| self.examiner.is_defeat(it)) {
                grade.outcome = grade.outcome.proved_only_if(false);
                self.report(Kind::RightMoveFails, &[first], grade).is_error = false;
            }
        }
    }

    /// After a sound right move: each threat that the tree shows and leaves hanging, and after a first
    /// move the strongest reply, if the tree has nothing like it.
    fn seek_unanswered_replies(&mut self, id: usize) {
        let (tree, moves) = (self.tree, self.tree.moves(id));
        let hanging = tree.steps[id].children.iter().filter(|&&reply| tree.is_hanging(reply));
        let mut lines: Vec<Vec<Move>> = hanging.map(|&reply| tree.moves(reply)).collect();
        lines.retain(|line| self.examiner.is_threat(line, self.budget));
        if let [first] = moves[..] {
            let shown = tree.moves_after(id);
            let missing = self.examiner.stronger_reply(first, &shown, STRENGTH_MARGIN, self.budget);
            lines.extend(missing.map(|reply| then(&moves, reply)));
        }
        for line in lines {
            if let Some(grade) = self.examiner.prove(&line, self.budget) {
                self.report(Kind::UnansweredReply, &line, grade);
            }
        }
    }
}
