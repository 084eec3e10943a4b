//! Works out which problem a diagram sets. A *reading* is a choice of stones at stake and of a
//! goal. The likeliest readings are tried in turn, until one is found in which moving first gains
//! something.
//!
//! Each is tried in a frame for guesses, in steps that do not depend on the budget. So a larger
//! budget takes the same steps, and ends at the same problem.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};
use goseki_life::{
    BestPlay, Classifier, Estimates, Frames, Inquiry, Need, Outcome, Proof, Setting, Turn,
};
use goseki_ownership::{Margins, Ownership};

use super::doubt::is_game;
use super::effort;
use super::goal::Goal;
use super::options::Options;
use super::posed::Problem;
use super::stakes::Stakes;

/// Fewer stones than this can be captured from nearly any group, so a diagram is not about that.
const TRIFLE: usize = 3;
/// A board with more stones is a game, where some few stones can always be captured or saved.
const DIAGRAM: usize = 60;
/// The margin by which the ownership network must give a group to its owner, for it to be saved.
const SAVED: f32 = 0.5;

/// One reading of a diagram, and its likely answer.
pub(super) struct Guess {
    pub problem: Problem,
    pub outcome: Option<Outcome>,
    pub line: Vec<Move>,
    /// The search of the frame for guesses, if it finished.
    pub found: Option<BestPlay>,
    /// The proof, if that finished first.
    pub proof: Option<Proof>,
    /// Whether moving first gains nothing, so that this is hardly what the diagram asks.
    is_idle: bool,
}

impl Guess {
    /// Best play, if a search has finished.
    fn play(&self) -> Option<&BestPlay> {
        self.found.as_ref().or(self.proof.as_deref())
    }

    fn is_hopeless(&self) -> bool {
        self.play().is_some_and(|play| play.best().is_none())
    }
}

pub(super) struct Inference<'a> {
    pub classifier: &'a mut Classifier,
    pub setting: Setting,
    pub to_play: Colour,
    pub options: &'a Options,
}

impl Inference<'_> {
    /// The first reading in which moving first gains something, or else the first of all. `None` if
    /// each is too large to search.
    pub fn choose(&mut self, candidates: &[Stakes], budget: &mut Budget) -> Option<Guess> {
        let mut idle: Option<Guess> = None;
        let is_diagram = self.setting.board.occupied().len() <= DIAGRAM;
        for (index, &stakes) in candidates.iter().enumerate() {
            // A seki that needs no move is a fair answer, even if a few of its stones could be
            // captured.
            let is_lesser = stakes.goal(self.to_play).need() != Need::Some;
            let is_seki = idle.as_ref().is_some_and(|it| it.outcome == Some(Outcome::Seki));
            let is_trifle =
                stakes.stones().len() < TRIFLE && idle.as_ref().is_some_and(Guess::is_hopeless);
            // Stones inside that seki stand or fall with it.
            let is_inside =
                |it: &Guess| is_seki && stakes.stones().is_subset(&it.problem.likely.area());
            let is_told = is_trifle || idle.as_ref().is_some_and(is_inside);
            if if is_lesser { is_seki || !is_diagram && idle.is_some() } else { is_told } {
                continue;
            }
            if index == 0
                && let Some(capture) = self.rescue(stakes, &candidates[1..], budget)
            {
                return Some(capture);
            }
            let Some(guess) = self.read(stakes, budget) else { continue };
            if candidates.len() == 1 || !guess.is_idle {
                if guess.outcome.is_none() {
                    return Some(idle.unwrap_or(guess));
                }
                let others = &candidates[index + 1..];
                return Some(
                    budget.capped(effort::OTHER_FIGHTS, |it| self.largest(guess, others, it)),
                );
            }
            if let Some(wide) = self
                .widen(&guess.problem, budget)
                .filter(|it| !it.is_idle && it.outcome != guess.outcome)
            {
                return Some(wide);
            }
            if let Some(proved) = self.overturn(&guess, budget) {
                return Some(proved);
            }
            idle.get_or_insert(guess);
            if budget.is_spent() {
                break;
            }
        }
        idle
    }

    /// If the mover's group is too open to read, the capture of cutting stones that saves it.
    fn rescue(&mut self, group: Stakes, others: &[Stakes], budget: &mut Budget) -> Option<Guess> {
        let (mover, stones) = (self.to_play, group.stones());
        (group.defender() == Some(mover) && self.options.marked.is_empty()).then_some(())?;
        let is_cutting = |it: &&Stakes| {
            it.goal(mover) == Goal::Capture && it.stones().grown().intersects(&stones)
        };
        let capture = others.iter().filter(is_cutting).find_map(|&stakes| {
            let guess = budget.capped(effort::CUTTING_STONES, |it| self.read(stakes, it))?;
            let is_asked = !guess.is_idle && guess.play()?.outcome() == Outcome::Kill(mover);
            let mut board = self.setting.board.clone();
            board.set_all(&PointSet::from_iter(guess.line.first()?.point()), Some(mover));
            board.remove(&stakes.stones());
            let saves = || Ownership::of(&board).mean(mover, !mover, &stones) >= SAVED;
            (is_asked && saves()).then_some(guess)
        })?;
        let life = budget.capped(effort::OPEN_GROUP, |it| self.read(group, it))?;
        life.play().is_none().then_some(capture)
    }

    /// A board that is played all over may have several fights. It asks about the one with the most
    /// stones, unless the user or the author has said which.
    fn largest(&mut self, mut guess: Guess, others: &[Stakes], budget: &mut Budget) -> Guess {
        if !self.options.marked.is_empty() || !is_game(&self.setting.board) {
            return guess;
        }
        for &stakes in others {
            let (stones, now) = (stakes.stones(), guess.problem.targets());
            let is_larger = stones.len() > now.len() && !stones.intersects(&now);
            if is_larger && stakes.goal(self.to_play).need() == Need::Some && !budget.is_spent() {
                let other = budget.capped(effort::OTHER_FIGHTS / 2, |part| self.read(stakes, part));
                guess = other.filter(|it| it.play().is_some() && !it.is_idle).unwrap_or(guess);
            }
        }
        guess
    }

    /// A proof that moving first does gain something, where the guess saw no hope only because of
    /// how it shared out the rim.
    fn overturn(&mut self, guess: &Guess, budget: &mut Budget) -> Option<Guess> {
        let (frame, expected) =
            (&guess.problem.frame, guess.outcome.filter(|_| guess.is_hopeless())?);
        let (turn, inquiry) =
            (Turn::first(self.to_play), &mut self.classifier.inquire(frame, budget));
        let found = inquiry.capped(effort::WIDE_AREA, |it| it.classify(&turn, expected));
        let proof = found.proved().filter(|it| it.best().is_some())?;
        let (is_idle, line) = show(inquiry, &proof);
        let (problem, outcome) = (guess.problem.clone(), Some(proof.outcome()));
        (!is_idle).then_some(Guess {
            problem,
            outcome,
            line,
            found: None,
            proof: Some(proof),
            is_idle,
        })
    }

    /// The same reading in a wider area, unless that is no different.
    pub fn widen(&mut self, problem: &Problem, budget: &mut Budget) -> Option<Guess> {
        let likely = problem.frame.likely().filter(|it| it.area() != problem.likely.area())?;
        let wide = Problem { likely, ..problem.clone() };
        let guess =
            budget.capped(effort::WIDE_AREA + 3 * budget.spent(), |part| self.guess(wide, part));
        Some(guess).filter(|it| it.outcome.is_some())
    }

    pub fn pose(&self, stakes: Stakes) -> Option<Problem> {
        let (setting, stones, need) =
            (&self.setting, stakes.stones(), stakes.goal(self.to_play).need());
        let Frames { for_proofs: mut frame, for_guesses: mut likely } = match &self.options.area {
            Some(points) => Frames::within(setting, stones, need, points),
            None => Frames::round(setting, stones, need),
        }?;
        frame.first_moves = self.options.region.map(|points| (self.to_play, points));
        likely.first_moves = frame.first_moves;
        let (area, rim) = Default::default();
        Some(Problem { to_play: self.to_play, stakes, frame, likely, area, rim })
    }

    /// The guess for one reading. If the defender lives just by connecting a few stones out, the
    /// diagram is taken to be about the others.
    fn read(&mut self, stakes: Stakes, budget: &mut Budget) -> Option<Guess> {
        let problem = self.pose(stakes)?;
        let guess = self.guess(problem, budget);
        let is_inferred =
            self.options.targets.is_empty() && !stakes.stones().intersects(&self.options.marked);
        let (Stakes::Group { defender, need: need @ Need::Some, .. }, Some(stones), true) =
            (stakes, left_behind(&guess), is_inferred)
        else {
            return Some(guess);
        };
        let rest = self.read(Stakes::Group { defender, stones, need }, budget);
        Some(rest.filter(|rest| !rest.is_idle && rest.outcome.is_some()).unwrap_or(guess))
    }

    /// Searches for a guess, estimates and tries to prove in turn, until a search ends or the budget does.
    fn guess(&mut self, problem: Problem, budget: &mut Budget) -> Guess {
        let (frame, turn) = (&problem.likely, Turn::first(self.to_play));
        let (mut estimates, mut round) =
            (Estimates::new(frame, turn.clone()), effort::FIRST_ESTIMATE);
        // So that the shortest budget still gives a move.
        self.classifier.inquire(frame, &mut Budget::nodes(8)).estimate(&mut estimates, 8);
        let (mut expected, mut nodes) = (hope(&problem), effort::FIRST_LOOK);
        while !budget.is_spent() {
            let inquiry = &mut self.classifier.inquire(frame, budget);
            if let Some(found) = inquiry.capped(nodes, |it| it.classify(&turn, expected)).found() {
                let ((is_idle, line), outcome) = (show(inquiry, &found), Some(found.outcome()));
                return Guess { problem, outcome, line, found: Some(found), proof: None, is_idle };
            }
            let before = inquiry.budget.spent();
            inquiry.estimate(&mut estimates, round);
            expected = estimates.likeliest().map_or(expected, |(outcome, _)| outcome);
            nodes = effort::SEARCHES_PER_ESTIMATE * round.max(inquiry.budget.spent() - before);
            // The proof has its turn too, or it would never begin where the guess does not end.
            let inquiry = &mut self.classifier.inquire(&problem.frame, budget);
            if problem.frame != *frame
                && let Some(proof) =
                    inquiry.capped(nodes, |it| it.classify(&turn, expected)).proved()
            {
                let ((is_idle, line), outcome) = (show(inquiry, &proof), Some(proof.outcome()));
                return Guess { problem, outcome, line, found: None, proof: Some(proof), is_idle };
            }
            round += round / 2;
        }
        let (outcome, line) = estimates.likeliest().unzip();
        let line = line.unwrap_or_default().to_vec();
        Guess { problem, outcome, line, found: None, proof: None, is_idle: false }
    }
}

/// Whether moving first gains nothing, and best play.
fn show(inquiry: &mut Inquiry, found: &BestPlay) -> (bool, Vec<Move>) {
    let nodes = effort::ADVICE + inquiry.budget.spent() / 2;
    let passes = |it: &mut Inquiry| it.keeps(found, Move::Pass) == Some(true);
    let needs_no_move = found.best().is_some() && inquiry.capped(nodes, passes);
    let first = if needs_no_move { Some(Move::Pass) } else { found.best() };
    (
        needs_no_move || found.best().is_none(),
        inquiry.capped(nodes, |it| it.proof_line(found, first)),
    )
}

/// What the side to move is after.
pub(super) fn hope(problem: &Problem) -> Outcome {
    let side = problem.to_play;
    if problem.defender() == Some(side) { Outcome::Life(side) } else { Outcome::Kill(side) }
}

/// If the defender lives just by leading some of its stones out, the others.
fn left_behind(Guess { problem, outcome, line, found, .. }: &Guess) -> Option<PointSet> {
    let defender = problem
        .defender()
        .filter(|&side| found.is_some() && *outcome == Some(Outcome::Life(side)))?;
    let (frame, area) = (&problem.likely, problem.likely.area());
    let mut board = frame.board_against(defender, &area);
    for (colour, by) in problem.to_play.turns().zip(line) {
        if let Move::Play(point) = *by
            && board.force(colour, point)[!defender].len() > 1
        {
            return None;
        }
    }
    let out = (board.stones(defender) - area).flood(&board.stones(defender));
    // The line stops where the opponent has nothing left to try, which may be a move short.
    let out = (out | (out.grown() & board.empty()).grown()).flood(&board.stones(defender));
    let rest = problem.targets() - out;
    (rest != problem.targets() && rest.len() > 1).then_some(rest)
}
