//! The fate of some stones of a game, with one side first. Every command that asks about one group
//! comes here, and so gets the same answer.
//!
//! Tries at a proof take turns with the ownership network, which tells the proof what to expect and
//! gives the guess if there is none.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};
use goseki_life::{
    Classified, Classifier, Estimates, Finding, Frames, Inquiry, KoKind, Outcome, Partial, Setting,
    Turn, choose, is_diagram, nodes_of_network, plainest,
};
use goseki_ownership::Lookahead;

use super::effort;

/// If the network is less sure than this, a search in the frame for guesses overrules it.
const SURE: f32 = 0.6;

pub(crate) struct Reading {
    pub outcome: Finding<Outcome>,
    /// Whether it is proved, or else the network is sure of the stones' fate.
    pub is_sure: bool,
    pub ko_kind: Option<KoKind>,
    /// The search that gave the outcome, unless the network did.
    pub found: Classified,
    /// Play for that outcome. After a search it is only the first move: a pass if none is needed,
    /// and nothing if none helps.
    pub line: Vec<Move>,
}

/// A reading under way, which each further search or look makes surer.
pub(crate) struct Probe {
    owner: Colour,
    turn: Turn,
    pub lookahead: Lookahead,
    /// What one pass of the network costs.
    pass: u64,
    pub found: Classified,
    /// What the last try at a proof has shown, if it did not finish.
    partial: Option<Partial>,
    /// Whether more nodes may yet give a proof.
    pub is_open: bool,
}

/// `frames` are those of the stones, unless they are too large to search.
pub(crate) fn read(
    classifier: &mut Classifier,
    (setting, frames): (&Setting, Option<&Frames>),
    (stones, to_play): (PointSet, Colour),
    budget: &mut Budget,
) -> Reading {
    let mut probe = Probe { is_open: frames.is_some(), ..Probe::new(setting, stones, to_play) };
    let mut ko = None;
    for round in 0.. {
        if let Some(frames) = frames.filter(|_| probe.is_open) {
            if round == 2 {
                probe.guess(classifier, frames, effort::GUESS, budget);
            }
            let is_unknown = matches!(probe.found, Finding::Unknown);
            if round == effort::ROUNDS_IF_WIDE && is_unknown && is_diagram(&setting.board) {
                ko = probe.estimate_ko(classifier, frames, budget);
            }
            probe.prove(classifier, frames, effort::FIRST_PROOF << (2 * round.min(20)), budget);
            if probe.found.is_proved() {
                break;
            }
            probe.is_open &= !(is_wide(frames) && round + 1 >= effort::ROUNDS_IF_WIDE);
        }
        let passes = if round < effort::ROUNDS_WITH_PASSES { effort::PASSES } else { 0 };
        probe.look(passes, budget);
        if budget.is_spent() || !probe.is_open && passes == 0 {
            break;
        }
    }
    let reading = probe.reading(classifier, frames, budget);
    match ko.filter(|it| !reading.outcome.is_proved() && probe.amend(it.0).is_none()) {
        Some((ko, line)) => {
            Reading { outcome: Finding::Guessed(ko), is_sure: false, line, ..reading }
        }
        None => reading,
    }
}

/// Whether a proof is either quick, as when the stones can connect, or else out of reach.
pub(crate) fn is_wide(frames: &Frames) -> bool {
    (frames.for_proofs.area() & frames.for_proofs.setting.board.empty()).len() > effort::WIDE
}

impl Probe {
    pub fn new(setting: &Setting, stones: PointSet, to_play: Colour) -> Self {
        Self {
            owner: setting.owner(&stones),
            turn: Turn::first(to_play),
            lookahead: Lookahead::new(
                &setting.board,
                setting.ownership(),
                stones,
                (to_play, setting.ko),
            ),
            pass: nodes_of_network(&setting.board),
            found: Finding::Unknown,
            partial: None,
            is_open: true,
        }
    }

    /// Plays on with the network.
    pub fn look(&mut self, passes: usize, budget: &mut Budget) {
        for _ in (0..passes).take_while(|_| budget.spend(self.pass)) {
            self.lookahead.step();
        }
    }

    /// Searches the frame for guesses.
    fn guess(
        &mut self,
        classifier: &mut Classifier,
        frames: &Frames,
        nodes: u64,
        budget: &mut Budget,
    ) {
        let inquiry = &mut classifier.inquire(&frames.for_guesses, budget);
        self.found = inquiry.capped(nodes, |it| it.classify(&self.turn, self.likeliest()));
    }

    /// The ko that an estimate sees, with its line. The network knows none, and takes the carpenter's square
    /// for alive. In games, which it was taught on, it is right more often than the estimate.
    fn estimate_ko(
        &self,
        classifier: &mut Classifier,
        frames: &Frames,
        budget: &mut Budget,
    ) -> Option<(Outcome, Vec<Move>)> {
        let mut estimates = Estimates::new(&frames.for_guesses, self.turn.clone());
        classifier.inquire(&frames.for_guesses, budget).estimate(&mut estimates, effort::ESTIMATE);
        let (outcome, line) = estimates.likeliest()?;
        matches!(outcome, Outcome::Ko { .. }).then(|| (outcome, line.to_vec()))
    }

    pub fn prove(
        &mut self,
        classifier: &mut Classifier,
        frames: &Frames,
        nodes: u64,
        budget: &mut Budget,
    ) {
        let inquiry = &mut classifier.inquire(&frames.for_proofs, budget);
        let (tried, is_cut_short) = inquiry.capped(nodes, |it| {
            (it.classify_in_part(&self.turn, self.likeliest()), it.budget.is_spent())
        });
        match tried {
            Ok(found @ Finding::Proved(_)) => (self.found, self.partial) = (found, None),
            tried => self.partial = tried.err(),
        }
        self.is_open = is_cut_short && !self.found.is_proved();
    }

    /// What the network expects.
    fn likeliest(&self) -> Outcome {
        if self.lookahead.keeps() > 0.0 {
            Outcome::Life(self.owner)
        } else {
            Outcome::Kill(!self.owner)
        }
    }

    fn is_sure(&self) -> bool {
        self.found.is_proved() || self.lookahead.keeps().abs() >= SURE
    }

    fn is_by_rule(&self) -> bool {
        self.found.map(|it| it.is_by_rule()).found() == Some(true)
    }

    /// The outcome of a search, unless it is a guess that the network overrules. That knows nothing of
    /// ko threats or of the rules, so it overrules only a plain result.
    fn searched(&self) -> Option<Outcome> {
        let outcome = self.found.map(|it| it.outcome());
        let is_plain = !self.is_by_rule() && !outcome.is_ko();
        let is_overruled = is_plain
            && self.is_sure()
            && outcome.killer().is_some() != (self.lookahead.keeps() < 0.0);
        outcome.found().filter(|_| outcome.is_proved() || !is_overruled)
    }

    /// If an unfinished proof refutes a guess, the nearest outcome that it allows, and its move if it knows one.
    fn amend(&self, guess: Outcome) -> Option<(Outcome, Option<Move>)> {
        self.partial.as_ref()?.amend((guess, self.is_by_rule()), self.turn.to_play)
    }

    /// The outcome before any such amendment.
    fn expected(&self) -> Outcome {
        self.searched().unwrap_or_else(|| self.likeliest())
    }

    pub fn outcome(&self) -> Outcome {
        self.amend(self.expected()).map_or(self.expected(), |it| it.0)
    }

    /// What has been found so far, with its move.
    pub fn reading(
        &self,
        classifier: &mut Classifier,
        frames: Option<&Frames>,
        budget: &mut Budget,
    ) -> Reading {
        let amended = self.amend(self.expected());
        let is_sure = self.is_sure() && amended.is_none();
        let natural =
            amended.and_then(|it| it.1).map_or_else(|| self.lookahead.line(), |by| vec![by]);
        let outcome = Finding::Proved(self.outcome()).proved_only_if(self.found.is_proved());
        let Some(frames) = frames.filter(|_| self.searched().is_some() && amended.is_none()) else {
            return Reading {
                outcome,
                is_sure,
                ko_kind: None,
                found: Finding::Unknown,
                line: natural,
            };
        };
        let mut found = self.found.clone();
        let frame = if found.is_proved() { &frames.for_proofs } else { &frames.for_guesses };
        let inquiry = &mut classifier.inquire(frame, budget);
        let ko_kind = inquiry.capped(effort::ADVICE, |it| it.sharpen_ko(&mut found));
        let best = inquiry.capped(effort::ADVICE, |it| best_move(it, &found, natural[0]));
        Reading { outcome, is_sure, ko_kind, found, line: Vec::from_iter(best) }
    }
}

/// A search is content with any move that works. A player would pass, or play the natural one, or
/// in a small closed fight the one that gains most.
fn best_move(inquiry: &mut Inquiry, found: &Classified, natural: Move) -> Option<Move> {
    let play = found.map(|it| it).found()?;
    if play.best().is_some() && inquiry.frame.counted().is_some() {
        return Some(choose(inquiry, play, None, None));
    }
    plainest(inquiry, play, Some(natural), effort::OTHER_MOVE)
}

#[cfg(test)]
mod tests {
    use goseki_go::{Board, Rules};
    use goseki_life::Need;

    use super::*;

    /// Black gets a ko in the rectangular six. The network knows none, and the proof rules out its guess
    /// before it ends.
    #[test]
    fn a_guess_gives_way_to_what_an_unfinished_proof_has_shown() {
        let board: Board = "......./.X.X.../XXXXX../OOOOX../...OX../...O.X.".parse().unwrap();
        let (setting, stones) = (Setting::new(&board, Rules::Chinese), board.stones(Colour::White));
        let frames = Frames::round(&setting, stones, Need::Some).unwrap();
        let guess = |nodes| {
            let (classifier, budget) = (&mut Classifier::new(1 << 20), &mut Budget::nodes(10_000));
            let mut probe = Probe::new(&setting, stones, Colour::Black);
            probe.prove(classifier, &frames, nodes, budget);
            Some(probe.reading(classifier, Some(&frames), budget).outcome)
                .filter(|it| !it.is_proved())
        };
        let kos = Vec::from_iter((0..).map(|it| 8 * it * it).map_while(guess).map(Finding::is_ko));
        assert_eq!((kos.first(), kos.last()), (Some(&false), Some(&true)));
    }
}
