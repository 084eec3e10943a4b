//! Under which reading of a diagram its author's tree is judged, and what is forgiven for that.
//!
//! Unless the goal or the targets are given, our reading is a guess. A tree that disagrees with it is
//! likelier to be about other stones than to be wrong, so other readings are tried before the author is
//! blamed.

use goseki_dfpn::Budget;
use goseki_go::{Move, PointSet};
use goseki_record::Position;

use super::convention::Mark;
use super::examiner::Examiner;
use super::objections::{self, Audit, Kind, Objection};
use super::subject::{Subject, is_refuted_elsewhere};
use super::tree::AuthorTree;
use crate::problem::{Goal, Options, Solution, Solver, effort};

pub(super) struct Interpreter<'a> {
    pub tree: &'a AuthorTree,
    pub position: &'a Position,
    pub options: &'a Options,
    pub solver: &'a mut Solver,
}

impl Interpreter<'_> {
    pub fn audit(&mut self, ours: &Solution, budget: &mut Budget) -> Audit {
        let Self { tree, position, options, .. } = *self;
        if options.goal.is_some() || !options.targets.is_empty() {
            return self.audit_under(ours, budget);
        }
        let subject = Subject::of(tree, position, budget);
        let mut others = Solver::readings_by(position, options, |it| subject.swing(it));
        let is_elsewhere = subject.is_elsewhere(&ours.problem.targets(), &others);
        // The tree may be about a part of a fight that is too large for a proof.
        let mut fitted = None;
        if !ours.grade.is_proved() {
            fitted = budget.share(0.5, |it| self.fitting(&std::mem::take(&mut others), it));
            let deep = fitted.as_ref().and_then(|it| {
                budget.share(0.5, |part| self.solve(&it.0, effort::TREE_READING, part))
            });
            if let Some(part) = deep.filter(|it| it.grade.is_proved()) {
                return self.audit_instead(part, budget);
            }
        }

        let share = if fitted.is_some() { 0.5 } else { 0.8 };
        let mut audit = budget.share(share, |it| self.audit_under(ours, it));
        let is_favoured = subject.favours(&ours.problem.targets());
        let is_misread = is_favoured && is_lesser(ours) && audit.is_reversed()
            || is_misread(&audit, &mut Examiner::new(self.solver, ours), budget) == Some(true);
        if is_misread {
            others.extend(Solver::readings(position, options));
        }
        if (is_misread
            || audit.checked == 0
            || is_elsewhere && audit.faults.iter().any(is_of_a_mark))
            && let Some((_, other)) = fitted.or_else(|| self.fitting(&others, budget))
            && let other = self.audit_instead(other, budget)
            && (is_misread || other.checked > 0)
        {
            return other;
        }
        if is_misread {
            return audit.misread();
        }
        if is_elsewhere {
            audit.withdraw(tree, |_| true);
        }
        // The author's solution, which we cannot judge, seems to get our stones too, and may get more.
        if is_favoured && audit.is_open() {
            audit.withdraw(tree, says_it_works);
        }
        self.forgive(&mut audit, ours, budget);
        audit.faults.sort_by_key(|it| !it.is_error);
        audit
    }

    fn audit_under(&mut self, reading: &Solution, budget: &mut Budget) -> Audit {
        let mut audit =
            objections::audit(self.tree, &mut Examiner::new(self.solver, reading), budget);
        let asked = (&self.position.board, &reading.problem);
        for fault in audit.faults.iter_mut().filter(|it| says_it_works(it)) {
            fault.is_error &= !is_refuted_elsewhere(self.tree, &fault.moves, asked);
        }
        audit.faults.sort_by_key(|it| !it.is_error);
        audit
    }

    /// A reading that was chosen to suit the first moves may not suit the later ones, so it shows no error.
    /// Where a right line gives its stones up later, the author has a use for that.
    fn audit_instead(&mut self, reading: Solution, budget: &mut Budget) -> Audit {
        let mut audit = self.audit_under(&reading, budget);
        audit.withdraw(self.tree, |it| it.kind == Kind::RightMoveFails && it.moves.len() > 1);
        audit.faults.iter_mut().for_each(|it| it.is_error = false);
        Audit { reading: Some(reading), ..audit }
    }

    /// The first of these readings that fits the tree, and its answer.
    fn fitting(
        &mut self,
        readings: &[Options],
        budget: &mut Budget,
    ) -> Option<(Options, Solution)> {
        readings.iter().find_map(|options| {
            let solution = self
                .solve(options, effort::OTHER_READING, budget)
                .filter(|_| !budget.is_spent())?;
            fits(self.tree, &mut Examiner::new(self.solver, &solution), budget)?
                .then_some((options.clone(), solution))
        })
    }

    fn solve(&mut self, options: &Options, nodes: u64, budget: &mut Budget) -> Option<Solution> {
        Some(budget.capped(nodes, |it| self.solver.solve(self.position, options, it)).ok()?.0)
    }

    /// Turns into suggestions the errors that rest on our reading alone.
    fn forgive(&mut self, audit: &mut Audit, ours: &Solution, budget: &mut Budget) {
        // With no sound solution, nothing shows that the author is after the same stones, unless they are a
        // whole group and the author's move is proved to lose it.
        if audit.sound.is_empty() {
            let is_open = audit.is_open();
            for fault in &mut audit.faults {
                fault.is_error &= !(is_lesser(ours) || is_open && says_it_works(fault));
            }
        }
        // We take it for life if some of the stones live, and the author may want all of them.
        if ours.problem.goal() == Goal::Live && audit.errors().any(says_it_works) {
            let targets =
                PointSet::union(ours.problem.targets().components().filter(|it| it.len() > 1));
            let all = Options { goal: Some(Goal::Save), targets, ..*self.options };
            if !targets.is_empty()
                && let Some(solution) = self.solve(&all, effort::OTHER_READING, budget)
            {
                let mut examiner = Examiner::new(self.solver, &solution);
                for fault in audit.faults.iter_mut().filter(|it| says_it_works(it)) {
                    let grade = examiner.glance(&fault.moves, budget);
                    fault.is_error &= grade.is_some_and(|it| !examiner.is_defeat(&it));
                }
            }
        }
    }
}

/// Whether a reading is about less than a whole group.
fn is_lesser(reading: &Solution) -> bool {
    !matches!(reading.problem.goal(), Goal::Live | Goal::Kill | Goal::Race)
}

fn says_it_works(fault: &Objection) -> bool {
    matches!(fault.kind, Kind::WrongMoveWorks | Kind::MissingSolution)
}

fn is_of_a_mark(fault: &Objection) -> bool {
    fault.kind != Kind::UnansweredReply
}

impl Audit {
    /// The same with nothing judged.
    fn misread(self) -> Self {
        let unchecked = self.right.iter().chain(&self.wrong).map(|&it| vec![it]).collect();
        let (faults, second_best, sound) = Default::default();
        Self { is_misread: true, faults, second_best, sound, checked: 0, unchecked, ..self }
    }

    /// Whether a right first move is unchecked, and none is sound.
    fn is_open(&self) -> bool {
        let is_unchecked = |&first: &Move| self.unchecked.contains(&vec![first]);
        self.sound.is_empty() && self.right.iter().any(is_unchecked)
    }

    /// Whether no solution is sound, and both a right and a wrong first move are disputed. An author seldom
    /// makes the two mistakes at once.
    fn is_reversed(&self) -> bool {
        let has = |kind| self.faults.iter().any(|it| it.kind == kind && it.moves.len() == 1);
        self.sound.is_empty() && has(Kind::RightMoveFails) && has(Kind::WrongMoveWorks)
    }

    /// Drops some faults, and leaves the marks that they dispute unchecked.
    fn withdraw(&mut self, tree: &AuthorTree, which: impl Fn(&Objection) -> bool) {
        for fault in self.faults.extract_if(.., |it| which(it)).filter(is_of_a_mark) {
            if tree.step(&fault.moves).is_some() && !self.unchecked.contains(&fault.moves) {
                self.checked -= 1;
                self.unchecked.push(fault.moves);
            }
        }
    }
}

/// Whether the author's main solution gains nothing under our reading, and no other first move of the
/// tree does either. If one did, the author would have had those stones in mind.
fn is_misread(audit: &Audit, examiner: &mut Examiner, budget: &mut Budget) -> Option<bool> {
    let is_doubted = audit.errors().next().is_some() || audit.sound.is_empty();
    let &main = audit.right.first().filter(|&&it| is_doubted && it != Move::Pass)?;
    let grade = examiner.glance(&[main], budget).filter(|it| it.is_proved())?;
    let is_idle =
        examiner.glance(&[Move::Pass], budget).is_some_and(|it| examiner.matches(&it, &grade));
    (is_idle || examiner.is_defeat(&grade)).then_some(())?;
    let is_hopeless = audit.right.iter().chain(&audit.wrong).all(|&first| {
        let grade = examiner.glance(&[first], budget);
        grade.is_none_or(|it| examiner.is_defeat(&it))
    });
    Some(is_hopeless || is_idle && examiner.solution.grade.best == Some(Move::Pass))
}

/// Whether the author's main solution does better than a pass and than each wrong first move.
fn fits(tree: &AuthorTree, examiner: &mut Examiner, budget: &mut Budget) -> Option<bool> {
    let side = examiner.side();
    let mut rank = |first: Move| examiner.glance(&[first], budget).map(|it| it.rank(side));
    let main = rank(*tree.first_moves(Mark::Right).first()?)?;
    let mut others = [Move::Pass].into_iter().chain(tree.refuted_first_moves());
    Some(main >= 0 && others.all(|first| rank(first).is_none_or(|it| it < main)))
}
