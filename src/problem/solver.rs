//! The solver: a diagram's answer, and further questions about the same problem.

use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Move, Point, PointSet};
use goseki_life::{
    BestPlay, Classified, Classifier, Estimates, Finding, Frame, Frames, Inquiry, Need, Outcome,
    Proof, Setting, Turn, choose, is_diagram, nodes_of_network,
};
use goseki_ownership::Ownership;
use goseki_record::Position;

use super::goal::Goal;
use super::grade::Grade;
use super::guess::{Guess, hope};
use super::inference::Inference;
use super::options::{NoProblem, Options};
use super::posed::{Problem, Solution};
use super::stakes::Stakes;
use super::{effort, sketch, stakes};
use crate::status::reading::{Reading, read};

/// Solves problems. It keeps the search's table, so questions about one problem build on each other.
pub(crate) struct Solver {
    classifier: Classifier,
}

impl Solver {
    /// A solver whose tables grow to at most this many bytes. With more than one thread, what a
    /// budget in nodes proves may differ from run to run.
    pub fn new(memory: usize, threads: usize) -> Self {
        Self { classifier: Classifier::with_threads(memory, threads) }
    }

    /// Infers the problem in a position and solves it. When the budget ends first, the answer is a
    /// guess. A proof comes with the solution, for [`Self::verify`].
    pub fn solve(
        &mut self,
        position: &Position,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<(Solution, Option<Proof>), NoProblem> {
        let to_play = position.to_play;
        let candidates = stakes::candidates(&position.board, to_play, options)?;
        let start = budget.spent();
        let setting = Setting { ko: position.ko, ..Setting::new(&position.board, options.rules) };
        let mut inference = Inference {
            classifier: &mut self.classifier,
            setting,
            to_play,
            options,
            sketch: None,
            partials: Vec::new(),
            doubted: Vec::new(),
        };
        if let Some(stakes) = asked_of_a_game(&position.board, &candidates, options) {
            let problem = inference.pose(stakes).ok_or(NoProblem::TooLarge)?;
            return Ok(self.solve_in_game(problem, budget));
        }
        let Guess { mut problem, outcome, line, found, proof, .. } =
            inference.answer(&candidates, budget).ok_or(NoProblem::TooLarge)?;
        let natural = inference.natural();
        let searched = budget.spent() - start - inference.sketch.as_ref().map_or(0, |it| it.nodes);
        let difficulty = proof.as_ref().map(|_| difficulty(searched));
        let exhausted = budget.is_spent() && proof.is_none();
        problem.read_in(proof.as_ref().map(|it| ByColour::from_fn(|side| it.area_for(side))));
        let (frame, mut answer) = match (proof, found.filter(|_| !exhausted)) {
            (Some(proof), _) => (&problem.frame, Finding::Proved(proof)),
            (None, found) => (&problem.likely, found.map_or(Finding::Unknown, Finding::Guessed)),
        };
        let advice = advise(
            &mut inference.classifier.inquire(frame, budget),
            (&problem, natural),
            &mut answer,
        );
        let (grade, line) =
            advice.unwrap_or_else(|| estimated(&problem, &Turn::first(to_play), outcome, line));
        let alternative = budget.capped(effort::OTHER_READING, |it| {
            inference.alternative((&problem, grade.best?), &candidates, it)
        });
        Ok((Solution { problem, grade, line, exhausted, difficulty, alternative }, answer.proved()))
    }

    /// A group of a game gets the reading that `status` gives it.
    fn solve_in_game(
        &mut self,
        mut problem: Problem,
        budget: &mut Budget,
    ) -> (Solution, Option<Proof>) {
        let frames =
            Frames { for_proofs: problem.frame.clone(), for_guesses: problem.likely.clone() };
        let (setting, start) = (&frames.for_proofs.setting, budget.spent());
        let Reading { outcome, ko_kind, found, mut line, .. } = read(
            &mut self.classifier,
            (setting, Some(&frames)),
            (problem.targets(), problem.to_play),
            budget,
        );
        let difficulty = found.is_proved().then(|| difficulty(budget.spent() - start));
        let exhausted = budget.is_spent() && !found.is_proved();
        problem
            .read_in(found.clone().proved().map(|it| ByColour::from_fn(|side| it.area_for(side))));
        let frame = if found.is_proved() { &problem.frame } else { &problem.likely };
        let inquiry = &mut self.classifier.inquire(frame, budget);
        if let Some(play) = found.map(|it| it).found() {
            line = inquiry.capped(effort::ADVICE, |it| it.line(play, line.first().copied()));
        }
        let grade = Grade { ko_kind, ..Grade::new(outcome, problem.goal(), &line) };
        (
            Solution { problem, grade, line, exhausted, difficulty, alternative: None },
            found.proved(),
        )
    }

    /// Best play after some legal moves. Where the search does not finish, it is an estimate.
    pub fn respond(
        &mut self,
        problem: &Problem,
        turn: &Turn,
        budget: &mut Budget,
    ) -> (Grade, Vec<Move>) {
        let (frame, mut answer) = budget.share(0.7, |it| self.answer(problem, turn, it));
        let inquiry = &mut self.classifier.inquire(frame, budget);
        if let Some(advice) = advise(inquiry, (problem, None), &mut answer) {
            return advice;
        }
        let mut estimates = Estimates::new(frame, turn.clone());
        inquiry.estimate(&mut estimates, effort::REPLY_ESTIMATE);
        let (outcome, line) = estimates.likeliest().unzip();
        estimated(problem, turn, outcome, line.unwrap_or_default().to_vec())
    }

    /// Each reading of a diagram that [`Self::solve`] would consider, as the options that name it.
    pub fn readings(position: &Position, options: &Options) -> Vec<Options> {
        let to_play = position.to_play;
        let goals = [None, Some(Goal::Connect), Some(Goal::Cut)].into_iter();
        let all = goals.flat_map(|goal| {
            let some = stakes::candidates(&position.board, to_play, &Options { goal, ..*options });
            some.unwrap_or_default().into_iter().take(if goal.is_some() { 2 } else { usize::MAX })
        });
        all.map(|it| it.named(to_play, options)).collect()
    }

    /// The readings whose stones have the largest `swing`, as the options that name them.
    pub fn readings_by(
        position: &Position,
        options: &Options,
        swing: impl Fn(&PointSet) -> f32,
    ) -> Vec<Options> {
        let all = sketch::swinging(&position.board, position.to_play, swing).into_iter();
        all.map(|it| it.named(position.to_play, options)).collect()
    }

    /// Has the checker replay the proof of a solution, and those of the `others`: further positions,
    /// each with the grade that was proved for it. If it refutes any, the solution is a guess.
    pub fn verify(
        &mut self,
        solution: &mut Solution,
        (proof, others): (Option<&Proof>, &[(Turn, Grade)]),
        budget: &mut Budget,
    ) -> Option<Verified> {
        let Solution { problem, grade, .. } = solution;
        let rely = |inquiry: &mut Inquiry| {
            proof.iter().for_each(|proof| inquiry.rely_on_proof(proof, grade.best));
            others.iter().all(|(turn, grade)| {
                let found =
                    grade.outcome.found().and_then(|it| inquiry.classify(turn, it).proved());
                found.inspect(|it| inquiry.rely_on_proof(it, grade.best)).is_some()
            })
        };
        let is_wanted = proof.is_some() || !others.is_empty();
        let (is_whole, verified) =
            self.classifier.inquire(&problem.frame, budget).verifying(is_wanted, rely);
        let verified = if is_whole { verified? } else { verified?.and(Verified::Unfinished) };
        grade.outcome = grade.outcome.proved_only_if(!matches!(verified, Verified::Refuted(_)));
        Some(verified)
    }

    /// The answer after some moves, with the frame that gave it. A guess comes first, since it is
    /// cheaper and tells the proof what to expect.
    fn answer<'p>(
        &mut self,
        problem: &'p Problem,
        turn: &Turn,
        budget: &mut Budget,
    ) -> (&'p Frame, Classified) {
        let guess = self.classifier.inquire(&problem.likely, budget).classify(turn, hope(problem));
        let Finding::Guessed(likely) = &guess else { return (&problem.likely, guess) };
        match self.classifier.inquire(&problem.frame, budget).classify(turn, likely.outcome()) {
            proved @ Finding::Proved(_) => (&problem.frame, proved),
            _ => (&problem.likely, guess),
        }
    }

    /// The result of best play after some moves. `None` if one of them is illegal.
    pub fn grade(&mut self, problem: &Problem, turn: &Turn, budget: &mut Budget) -> Option<Grade> {
        problem.after(turn)?;
        let (frame, mut answer) = self.answer(problem, turn, budget);
        let inquiry = &mut self.classifier.inquire(frame, budget);
        let ko_kind = inquiry.sharpen_ko(&mut answer);
        let outcome = answer.map(BestPlay::outcome);
        let Some(play) = answer.found() else { return Some(Grade::UNKNOWN) };
        let best = play.best().or_else(|| inquiry.moves(&play).first().copied());
        Some(Grade { ko_kind, ..Grade::new(outcome, problem.goal(), best.as_slice()) })
    }

    /// Best play after some moves, as a player would show it.
    pub fn line(&mut self, problem: &Problem, turn: &Turn, budget: &mut Budget) -> Vec<Move> {
        let (frame, finding) = self.answer(problem, turn, budget);
        let line = |play: BestPlay| self.classifier.inquire(frame, budget).line(&play, play.best());
        finding.found().map(line).unwrap_or_default()
    }

    /// Whether the problem's side still gets the `needed` outcome after some moves, if a proof tells, or
    /// where `is_guess` a guess.
    pub fn reaches(
        &mut self,
        problem: &Problem,
        (turn, needed): (&Turn, Outcome),
        (is_expected, is_guess): (bool, bool),
        budget: &mut Budget,
    ) -> Option<bool> {
        let frame = if is_guess { &problem.likely } else { &problem.frame };
        let found = self.classifier.inquire(frame, budget).reaches(
            turn,
            (problem.to_play, needed),
            is_expected,
        );
        if is_guess { found.found() } else { found.proved() }
    }

    /// Those of [`Self::moves`] that the real board allows at once, the network's favourite first.
    pub fn natural_moves(
        &mut self,
        problem: &Problem,
        turn: &Turn,
        budget: &mut Budget,
    ) -> Vec<Point> {
        let Some((board, ko)) = problem.after(turn) else { return Vec::new() };
        let is_legal =
            |&point: &Point| Some(point) != ko && board.clone().play(turn.to_play, point).is_ok();
        let points = self.moves(problem, turn).into_iter().filter(is_legal).collect();
        budget.spend(nodes_of_network(&board));
        Ownership::of(&board).moves(turn.to_play, &points).into_iter().map(|it| it.0).collect()
    }

    /// The legal moves after some others in the area that the diagram most likely means. Once the
    /// position is graded, the losing side's stiffest come first.
    pub fn moves(&mut self, problem: &Problem, turn: &Turn) -> Vec<Point> {
        self.classifier.busiest_moves(&problem.likely, turn)
    }
}

/// The grade of an answer, with the move that a player would choose and its line.
fn advise(
    inquiry: &mut Inquiry,
    (problem, natural): (&Problem, Option<Move>),
    found: &mut Classified,
) -> Option<(Grade, Vec<Move>)> {
    let (outcome, nodes) =
        (found.map(BestPlay::outcome), effort::ADVICE + inquiry.budget.spent() / 2);
    outcome.found()?;
    let ko_kind = inquiry.capped(nodes, |it| it.sharpen_ko(found));
    let play = found.map(|it| it).found()?;
    let likely = outcome.is_proved().then_some(&problem.likely);
    let best = inquiry.capped(nodes + effort::CHOICE, |it| choose(it, play, natural, likely));
    let line = inquiry.capped(nodes, |it| it.line(play, Some(best)));
    Some((Grade { ko_kind, ..Grade::new(outcome, problem.goal(), &line) }, line))
}

/// The grade of what the estimates expect, where no search has finished.
fn estimated(
    problem: &Problem,
    turn: &Turn,
    outcome: Option<Outcome>,
    line: Vec<Move>,
) -> (Grade, Vec<Move>) {
    let line = problem.frame.setting.playable(turn, line);
    let grade = outcome.map(|it| Grade::new(Finding::Guessed(it), problem.goal(), &line));
    (grade.unwrap_or(Grade::UNKNOWN), line)
}

/// 1 for a proof of under 400 nodes, and one more for each factor of four.
fn difficulty(nodes: u64) -> u8 {
    1 + (nodes / 100).max(1).ilog(4) as u8
}

/// The stones, if the question is the life of one group that the user has named in a real game.
fn asked_of_a_game(board: &Board, candidates: &[Stakes], options: &Options) -> Option<Stakes> {
    let is_free = !options.targets.is_empty() && options.area.is_none() && options.region.is_none();
    let is_group = |it: &Stakes| matches!(it, Stakes::Group { need: Need::Some, .. });

    candidates.first().copied().filter(|it| is_free && !is_diagram(board) && is_group(it))
}
