//! The solver: a diagram's answer, and further questions about the same problem.

use std::num::NonZeroUsize;

use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{ByColour, Move, Point};
use goseki_life::{Classifier, Estimates, Finding, Frame, Proof, Setting, Turn};
use goseki_record::Position;

use super::choice::choose;
use super::goal::Goal;
use super::grade::Grade;
use super::inference::{Guess, Inference, hope};
use super::options::{NoProblem, Options};
use super::posed::{Problem, Solution};
use super::stakes;

/// The proof gets these nodes, and three times those spent, before the guess is looked at again.
const PROOF_NODES: u64 = 20_000;
/// The choice among equal moves gets these nodes, and half of those that the answer took.
const CHOICE_NODES: u64 = 5_000;
/// Each question of an estimate that stands in for a reply gets these.
const ESTIMATE_NODES: u64 = 2_000;

/// Solves problems. It keeps the search's table, so questions about one problem build on each other.
pub struct Solver {
    classifier: Classifier,
}

impl Solver {
    /// A solver whose tables grow to at most this many bytes.
    pub fn new(memory: usize) -> Self {
        Self { classifier: Classifier::new(memory) }
    }

    /// The same, with this many threads on each problem. With more than one, what a budget in nodes
    /// proves may differ from run to run.
    pub fn with_threads(memory: usize, threads: NonZeroUsize) -> Self {
        Self { classifier: Classifier::with_threads(memory, threads.get()) }
    }

    /// Infers the problem in a position and solves it. When the budget ends first, the answer is a
    /// guess and is not marked as proved.
    ///
    /// # Errors
    /// When no problem can be found; the message says what to pass.
    pub fn solve(
        &mut self,
        position: &Position,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<Solution, NoProblem> {
        let to_play = options.to_play.unwrap_or(position.to_play);
        let candidates = stakes::candidates(&position.board, to_play, options)?;
        let start = budget.spent();
        let ko = position.ko.filter(|_| to_play == position.to_play);
        let setting = Setting { ko, ..Setting::new(&position.board, options.rules) };
        let mut inference =
            Inference { classifier: &mut self.classifier, setting, to_play, options };
        let mut guess = inference.choose(&candidates, budget).ok_or(NoProblem::TooLarge)?;
        let nodes = PROOF_NODES + 3 * budget.spent();
        let mut proof = budget.capped(nodes, |part| prove(inference.classifier, &guess, part));
        if proof.is_none() && !budget.is_spent() {
            guess = inference.widen(&guess.problem, budget).unwrap_or(guess);
            proof = prove(inference.classifier, &guess, budget);
        }
        let difficulty = proof.as_ref().map(|_| difficulty(budget.spent() - start));
        let exhausted = budget.is_spent() && proof.is_none();
        let Guess { mut problem, outcome, mut line, found, .. } = guess;
        problem.is_proved = proof.is_some();
        if let Some(proof) = &proof {
            problem.read = ByColour::from_fn(|side| proof.area_for(side));
            problem.frame.widen_to(problem.read);
        }
        let frame = if problem.is_proved { &problem.frame } else { &problem.likely };
        let mut answer = proof.or(found).filter(|_| problem.is_proved || !exhausted);
        let grade = match (&mut answer, outcome) {
            (Some(answer), _) => {
                let grade;
                (grade, line) = self.advise(&problem, (frame, answer), problem.is_proved, budget);
                grade
            }
            (None, Some(outcome)) => Grade::new(
                outcome,
                problem.goal(),
                false,
                line.first().copied().unwrap_or(Move::Pass),
            ),
            (None, None) => Grade::UNKNOWN,
        };
        let proof = answer.filter(|_| problem.is_proved);
        Ok(Solution { problem, grade, line, exhausted, difficulty, proof })
    }

    /// The grade of an answer, with the move that a player would choose and its line.
    fn advise(
        &mut self,
        problem: &Problem,
        (frame, answer): (&Frame, &mut Proof),
        is_proved: bool,
        budget: &mut Budget,
    ) -> (Grade, Vec<Move>) {
        let nodes = CHOICE_NODES + budget.spent() / 2;
        let kind = budget.capped(nodes, |it| self.classifier.sharpen_ko(frame, answer, it));
        let best = budget.capped(nodes, |it| choose(&mut self.classifier, frame, answer, it));
        let line = budget.capped(nodes, |it| self.classifier.line(frame, answer, Some(best), it));
        let mut grade = Grade::new(answer.outcome(), problem.goal(), is_proved, best);
        grade.ko.iter_mut().for_each(|ko| ko.kind = kind);
        (grade, line)
    }

    /// Best play after some legal moves. Where the search does not finish, it is an estimate.
    pub(crate) fn respond(
        &mut self,
        problem: &Problem,
        turn: &Turn,
        budget: &mut Budget,
    ) -> (Grade, Vec<Move>) {
        let (frame, finding) = budget.share(0.7, |it| self.answer(problem, turn, it));
        let is_proved = matches!(finding, Finding::Proved(_));
        if let Some(mut answer) = finding.found() {
            return self.advise(problem, (frame, &mut answer), is_proved, budget);
        }
        let mut estimates = Estimates::new(frame, turn.clone());
        self.classifier.estimate(frame, &mut estimates, ESTIMATE_NODES, budget);
        estimates.likeliest().map_or((Grade::UNKNOWN, Vec::new()), |(outcome, line)| {
            let best = line.first().copied().unwrap_or(Move::Pass);
            (Grade::new(outcome, problem.goal(), false, best), line.to_vec())
        })
    }

    /// Each reading of a diagram that [`Self::solve`] would consider, as the options that name it.
    pub(crate) fn readings(position: &Position, options: &Options) -> Vec<Options> {
        let to_play = options.to_play.unwrap_or(position.to_play);
        let goals = [None, Some(Goal::Connect), Some(Goal::Cut)].into_iter();
        let all = goals.flat_map(|goal| {
            let some =
                stakes::candidates(&position.board, to_play, &Options { goal, ..options.clone() });
            some.unwrap_or_default().into_iter().take(if goal.is_some() { 2 } else { usize::MAX })
        });
        all.map(|it| Options {
            goal: Some(it.goal(to_play)),
            targets: it.stones(),
            ..options.clone()
        })
        .collect()
    }

    /// Has the checker replay the proof of a solution, if it has one.
    pub(crate) fn verify(&mut self, solution: &Solution, budget: &mut Budget) -> Option<Verified> {
        let (frame, proof) = (&solution.problem.frame, solution.proof.as_ref()?);
        Some(self.classifier.verify(frame, proof, solution.grade.best, budget))
    }

    /// The answer after some moves, with the frame that gave it. A guess comes first, since it is
    /// cheaper and tells the proof what to expect.
    fn answer<'p>(
        &mut self,
        problem: &'p Problem,
        turn: &Turn,
        budget: &mut Budget,
    ) -> (&'p Frame, Finding) {
        let guess = self.classifier.classify(&problem.likely, turn, hope(problem), budget);
        let Finding::Estimated(likely) = &guess else { return (&problem.likely, guess) };
        match self.classifier.classify(&problem.frame, turn, likely.outcome(), budget) {
            proved @ Finding::Proved(_) => (&problem.frame, proved),
            _ => (&problem.likely, guess),
        }
    }

    /// The result of best play after some moves. `None` if one of them is illegal.
    pub(crate) fn grade(
        &mut self,
        problem: &Problem,
        turn: &Turn,
        budget: &mut Budget,
    ) -> Option<Grade> {
        let mut board = problem.frame.setting.board.clone();
        for &(colour, by) in &turn.played {
            by.point().map(|point| board.play(colour, point)).transpose().ok()?;
        }
        let (frame, finding) = self.answer(problem, turn, budget);
        let is_proved = matches!(finding, Finding::Proved(_));
        let Some(mut proof) = finding.found() else { return Some(Grade::UNKNOWN) };
        let kind = self.classifier.sharpen_ko(frame, &mut proof, budget);
        let best = self.first_move(frame, &proof);
        let mut grade = Grade::new(proof.outcome(), problem.goal(), is_proved, best);
        grade.ko.iter_mut().for_each(|ko| ko.kind = kind);
        Some(grade)
    }

    fn first_move(&mut self, frame: &Frame, proof: &Proof) -> Move {
        let stiffest = || self.classifier.moves(frame, proof).first().map(|it| it.by);
        proof.best().or_else(stiffest).unwrap_or(Move::Pass)
    }

    /// Best play after some moves.
    pub(crate) fn line(
        &mut self,
        problem: &Problem,
        turn: &Turn,
        budget: &mut Budget,
    ) -> Vec<Move> {
        let (frame, finding) = self.answer(problem, turn, budget);
        let line = |proof: Proof| self.classifier.line(frame, &proof, proof.best(), budget);
        finding.found().map(line).unwrap_or_default()
    }

    /// The legal moves after some others in the area that the diagram most likely means. Once the
    /// position is graded, the losing side's stiffest come first.
    pub(crate) fn moves(&mut self, problem: &Problem, turn: &Turn) -> Vec<Point> {
        self.classifier.busiest_moves(&problem.likely, turn)
    }
}

/// 1 for a proof of under 400 nodes, and one more for each factor of four.
fn difficulty(nodes: u64) -> u8 {
    1 + (nodes / 100).max(1).ilog(4) as u8
}

fn prove(classifier: &mut Classifier, guess: &Guess, budget: &mut Budget) -> Option<Proof> {
    let (problem, outcome) = (&guess.problem, guess.outcome.filter(|_| !budget.is_spent())?);
    let turn = Turn::first(problem.to_play);
    let mut proved_in = |frame: &Frame, budget: &mut Budget| {
        classifier.classify(frame, &turn, outcome, budget).proved()
    };
    proved_in(&problem.likely, &mut Budget::nodes(0)).or_else(|| proved_in(&problem.frame, budget))
}
