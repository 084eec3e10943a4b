//! Checks a problem: solves it, grades its first moves, and audits its author's solution tree.
//!
//! The tree tells the side to move and nothing else: its moves and marks never reach the solver
//! before the problem is solved.

mod alternatives;
mod convention;
mod examiner;
mod interpretation;
mod objections;
mod options;
mod resistance;
mod solution_tree;
mod status;
mod steps;
mod subject;
mod transposition;
mod tree;

pub(crate) use convention::{Convention, good_for_solver};
pub(crate) use examiner::Answer;
use examiner::Examiner;
use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};
use goseki_life::Turn;
use goseki_record::{Position, Record};
use interpretation::Interpreter;
pub(crate) use objections::{Audit, Kind, Objection};
pub use options::CheckOptions;
pub(crate) use solution_tree::{Added, Addition, Branch};
pub(crate) use status::name as status_name;
pub(crate) use tree::AuthorTree;
#[cfg(feature = "bindings")]
pub(crate) use {convention::Mark, steps::Step};

use crate::error::{Error, ErrorKind};
use crate::fight::{self, Fight};
use crate::problem::{Goal, Options, Solution, effort};

/// No solution is this long, so a record with more moves is a game from a set position.
const LONGEST_SOLUTION: usize = 80;

/// The SGF properties in which a problem's node carries its reading.
pub(crate) const GOAL: &str = "GOAL";
pub(crate) const TARGETS: &str = "TARGETS";
pub(crate) const AREA: &str = "AREA";

/// What told the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "TurnSource"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Source {
    Option,
    Tree,
    Record,
    Default,
}

/// All that was found of a problem.
pub(crate) struct Check {
    pub position: Position,
    pub turn_from: Source,
    pub solution: Solution,
    /// None unless it was asked for and there was a proof. A refuted answer is no longer proved.
    pub verified: Option<Verified>,
    /// The chains and the liberty matrix of a capturing race.
    pub race: Option<Fight>,
    pub other_side: Option<Answer>,
    /// Each first move, best first. Its answer is from the position after it.
    pub moves: Option<Vec<(Move, Answer)>>,
    pub audit: Option<Audit>,
    /// The first moves of a solution tree; none unless the answer is proved.
    pub key: Option<Vec<Branch>>,
    /// What the record's own tree lacks, if that was asked; none unless the answer is proved.
    pub added: Option<Vec<Addition>>,
}

impl Check {
    /// The solution by which the tree was judged.
    pub fn judged(&self) -> &Solution {
        self.audit.as_ref().and_then(|it| it.reading.as_ref()).unwrap_or(&self.solution)
    }
}

/// Whether a record sets a problem at its start, so that its moves are a solution and not a game.
pub(crate) fn is_problem(record: &Record) -> bool {
    let board = record.start().board;
    Colour::BOTH.iter().all(|&colour| !board.stones(colour).is_empty())
        && record.moves().len() <= LONGEST_SOLUTION
}

/// Solves the problem in a position of a record, and audits the tree below it if the record is a
/// problem's. If it `extends`, it also works out what that tree lacks.
pub(crate) fn check(
    record: &Record,
    mut position: Position,
    (request, extends): (&CheckOptions, bool),
    budget: &mut Budget,
) -> Result<Check, Error> {
    let (options, turn_from) = pose(record, &mut position, request)?;
    let refuse = |name| Error::option(format!("{name:?} is not a convention"));
    let parse = |name: &String| name.parse().map_err(|_| refuse(name.clone()));
    let convention = request.convention.as_ref().map(parse).transpose()?;
    let solver = &mut request.solver();
    let tree = AuthorTree::read(record, &position, convention).filter(|_| is_problem(record));

    let jobs = [
        request.verify,
        tree.is_some(),
        request.both_sides,
        request.all_moves,
        request.solution_tree,
        extends,
    ];
    let mut budgets =
        Jobs { budget, left: 1 + jobs.iter().filter(|&&is_wanted| is_wanted).count() };
    let jobs_done = budgets.left as u64 - 1;
    let (mut solution, proof) = budgets.spend(|it| solver.solve(&position, &options, it))?;

    let mut examiner = Examiner::new(solver, &solution);
    let other_side =
        request.both_sides.then(|| budgets.spend(|budget| examiner.other_side(budget)));
    let moves = request.all_moves.then(|| budgets.spend(|budget| examiner.first_moves(budget)));
    let key = request
        .solution_tree
        .then(|| budgets.spend(|budget| solution_tree::work_out(&mut examiner, budget)));
    let mut audit = tree.as_ref().map(|tree| {
        let marked = tree.steps.iter().filter(|it| it.mark.is_some()).count() as u64;
        let base = if solution.exhausted { effort::UNSOLVED_TREE } else { effort::JOB };
        let mut interpreter = Interpreter { tree, position: &position, options: &options, solver };
        budgets.spend_on(base + marked * effort::MARKED_MOVE, |it| interpreter.audit(&solution, it))
    });
    let added = extends.then(|| {
        let reading = audit.as_ref().and_then(|it| it.reading.clone());
        let examiner = &mut Examiner::new(solver, reading.as_ref().unwrap_or(&solution));
        budgets.spend(|budget| match tree.as_ref().zip(audit.as_mut()) {
            Some(own) => solution_tree::extend(own, examiner, budget),
            None => {
                let add = |branch| Addition { after: Vec::new(), node: position.node, branch };
                Some(solution_tree::work_out(examiner, budget)?.into_iter().map(add).collect())
            }
        })
    });
    let (other_side, key, added) = (other_side.flatten(), key.flatten(), added.flatten());
    let verified = request.verify.then(|| {
        let first = Turn::first(position.to_play);
        let mut shown =
            Vec::from_iter(other_side.iter().map(|it| (Turn::first(!first.to_play), it.grade)));
        shown.extend(moves.iter().flatten().map(|(by, it)| (first.then(*by), it.grade)));
        let findings = audit.iter().flat_map(|it| it.faults.iter().chain(&it.second_best));
        let findings =
            findings.map(|it| (first.then_all(&it.moves), it.grade)).filter(|it| it.1.is_proved());
        shown.retain(|it| it.1.is_proved());
        let (findings, nodes) = (Vec::from_iter(findings), effort::VERIFYING * jobs_done);
        budgets.budget.job((nodes, 1.0), |budget| {
            let Some(mut reading) = audit.as_ref().and_then(|it| it.reading.clone()) else {
                return solver.verify(
                    &mut solution,
                    (proof.as_ref(), &[shown, findings].concat()),
                    budget,
                );
            };
            let of_tree = solver.verify(&mut reading, (None, &findings), budget);
            let own = solver.verify(&mut solution, (proof.as_ref(), &shown), budget);
            own.into_iter().chain(of_tree).reduce(Verified::and)
        })
    });
    let verified = verified.flatten();
    let problem = &solution.problem;
    let race =
        problem.defender().is_none().then(|| fight::of_race(&position.board, &problem.targets()));
    Ok(Check {
        position,
        turn_from,
        solution,
        verified,
        race,
        other_side,
        moves,
        audit,
        key,
        added,
    })
}

/// Gives the turn to the side to move, and says what told it. The options are the user's, with what
/// the record says of the problem where they say nothing.
pub(crate) fn pose(
    record: &Record,
    position: &mut Position,
    request: &CheckOptions,
) -> Result<(Options, Source), Error> {
    let (to_play, source) = side_to_move(record, position, request);
    position.give_turn(to_play);
    let CheckOptions { to_play, goal, targets, region, area, .. } = *request;
    let node = record.tree().node(position.node);
    let mut options = Options {
        goal,
        targets,
        region,
        area,
        marked: marked_stones(record, position),
        suggested: node
            .value("C")
            .and_then(|text| Goal::in_comment(&text))
            .or(status::goal(record)),
        rules: record.rules(),
    };
    // The record's goal, targets and area describe one problem. A user who asks another question
    // gets none of them.
    if goal.is_none() && targets.is_empty() && to_play.is_none() {
        let goal = node.value(GOAL).map(|it| it.trim().parse()).transpose();
        options.goal =
            goal.map_err(|it| Error::new(ErrorKind::Problem, format!("{GOAL}: {it}")))?;
        options.targets = record.points(node, TARGETS);
        options.area = area.or(node.has(AREA).then(|| record.points(node, AREA)));
    }
    Ok((options, source))
}

/// Editors often leave `PL` wrong, so the tree's first move counts for more.
fn side_to_move(record: &Record, position: &Position, request: &CheckOptions) -> (Colour, Source) {
    let next = record.moves().get(position.move_number).map(|&(colour, _)| colour);
    let is_told = position.move_number > 0 || record.first_player().is_some();
    match (request.to_play, next) {
        (Some(colour), _) => (colour, Source::Option),
        (None, Some(colour)) if is_problem(record) => (colour, Source::Tree),
        _ => (position.to_play, if is_told { Source::Record } else { Source::Default }),
    }
}

/// The stones that the diagram marks, leaving out a mark that only points at the last move.
fn marked_stones(record: &Record, position: &Position) -> PointSet {
    let node = record.tree().node(position.node);
    let mut marks = ["MA", "TR", "SQ", "CR"].into_iter().map(|name| {
        let mut points = record.points(node, name) & position.board.occupied();
        position.last_move.and_then(|(_, last)| last.point()).inspect(|&last| points.remove(last));
        points
    });
    marks.find(|points| !points.is_empty()).unwrap_or_default()
}

/// Hands each job its budget.
struct Jobs<'a> {
    budget: &'a mut Budget,
    left: usize,
}

impl Jobs<'_> {
    /// Of a caller's own limit, a job gets most of what is left, since the later ones build on its work.
    fn spend<T>(&mut self, job: impl FnOnce(&mut Budget) -> T) -> T {
        self.spend_on(effort::JOB, job)
    }

    /// The same for a job that usually gets so many nodes.
    fn spend_on<T>(&mut self, nodes: u64, job: impl FnOnce(&mut Budget) -> T) -> T {
        self.left -= 1;
        self.budget.job((nodes, if self.left == 0 { 1.0 } else { 0.6 }), job)
    }
}
