//! The likely answer to one reading of a diagram.

use goseki_dfpn::Budget;
use goseki_go::{Move, PointSet};
use goseki_life::{
    BestPlay, Classifier, Estimates, Inquiry, Outcome, Partial, Poll, Proof, Turn, plainest,
};

use super::effort;
use super::posed::Problem;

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
    pub is_idle: bool,
    /// Whether the line is the sketch's, which judges running stones better than any search.
    pub is_sketched: bool,
    /// Whether the stones are guessed to die by rule, as bent four in the corner does.
    pub is_by_rule: bool,
}

impl Guess {
    pub fn unread(problem: Problem, outcome: Option<Outcome>, line: Vec<Move>) -> Self {
        Self {
            problem,
            outcome,
            line,
            found: None,
            proof: None,
            is_idle: false,
            is_sketched: false,
            is_by_rule: false,
        }
    }

    pub fn of_play(
        problem: &Problem,
        inquiry: &mut Inquiry,
        play: &BestPlay,
        natural: Option<Move>,
    ) -> Self {
        let nodes = effort::ADVICE + inquiry.budget.spent() / 2;
        let first = plainest(inquiry, play, natural, nodes);
        let is_idle = first.is_none_or(|by| by == Move::Pass);
        let line = inquiry.capped(nodes, |it| it.proof_line(play, first));
        let is_by_rule = play.is_by_rule();
        Self { is_idle, is_by_rule, ..Self::unread(problem.clone(), Some(play.outcome()), line) }
    }

    pub fn of_proof(
        problem: &Problem,
        (classifier, budget): (&mut Classifier, &mut Budget),
        proof: Proof,
    ) -> Self {
        let inquiry = &mut classifier.inquire(&problem.frame, budget);
        let guess = Self::of_play(problem, inquiry, &proof, None);
        Self { proof: Some(proof), ..guess }
    }

    /// The nearest guess that does not contradict what is proved.
    pub fn amended(self, partial: &Partial) -> Self {
        let amend = |it| partial.amend((it, self.is_by_rule), self.problem.to_play);
        let Some((outcome, by)) = self.outcome.and_then(amend) else { return self };
        let first = by.or(self.line.first().copied());
        Self::unread(self.problem, Some(outcome), Vec::from_iter(first))
    }

    /// The same with the move that the searches support most, and with no ko if they are on their way to a clean kill.
    pub fn polled(self, poll: &Poll, classifier: &mut Classifier) -> Self {
        if self.is_idle || self.is_sketched {
            return self;
        }
        let Self { problem, line, .. } = &self;
        let kill = poll.foreseen_kill(problem.targets()).filter(|_| self.is_ko());
        let Some(by) = kill.or_else(|| poll.overrules(problem.targets(), line.first().copied()))
        else {
            return self;
        };
        let outcome = kill.map(|_| Outcome::Kill(problem.to_play)).or(self.outcome);
        // The budget has ended, and a move with no line would explain nothing.
        let budget = &mut Budget::nodes(u64::MAX);
        let mut replies = Estimates::new(&problem.likely, Turn::first(problem.to_play).then(by));
        classifier.inquire(&problem.likely, budget).estimate(&mut replies, effort::LAST_LINE);
        let line = [&[by][..], replies.likeliest().map_or(&[][..], |it| it.1)].concat();
        Self { outcome, line, found: None, ..self }
    }

    /// Best play, if a search has finished.
    pub fn play(&self) -> Option<&BestPlay> {
        self.found.as_ref().or(self.proof.as_deref())
    }

    pub fn is_ko(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Ko { .. }))
    }

    pub fn is_hopeless(&self) -> bool {
        self.play().is_some_and(|play| play.best().is_none())
    }
}

/// What the side to move is after.
pub(super) fn hope(problem: &Problem) -> Outcome {
    let side = problem.to_play;
    if problem.defender() == Some(side) { Outcome::Life(side) } else { Outcome::Kill(side) }
}

/// If the defender lives just by leading some of its stones out, the others.
pub(super) fn left_behind(Guess { problem, outcome, line, found, .. }: &Guess) -> Option<PointSet> {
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
