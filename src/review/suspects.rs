//! Reads the stones of each slip, before the move and after it. Each round reads fewer slips further: those
//! that look likeliest to be real, and largest. What is left are the *suspects*.

use goseki_dfpn::Budget;
use goseki_go::{Colour, PointSet};
use goseki_life::{Classifier, Frames, Need, Outcome, Setting, nodes_of_network};

use super::effort::{self, Round};
use super::slips::Slip;
use crate::status::reading::{Probe, is_wide};
use crate::walk::{Walk, is_loss};

/// The bytes for the tables of one question.
const MEMORY: usize = 12 << 20;

/// The fate of one chain in one position of the game, with one side to move. Two slips may share it.
pub(super) struct Question<'a> {
    at: usize,
    pub setting: &'a Setting,
    pub stake: PointSet,
    pub to_play: Colour,
    pub probe: Probe,
    /// Made for the first search. None if the fight is too large for one.
    pub frames: Option<Frames>,
    /// Its own tables, so that no answer depends on which thread asked what before.
    pub classifier: Classifier,
    /// The passes of the network that it has had.
    pub passes: u64,
}

pub(super) struct Suspect {
    pub slip: Slip,
    /// The indices of its questions: before the move, and after it.
    pub questions: [usize; 2],
}

pub(super) struct Suspects<'a> {
    walk: &'a Walk,
    pub questions: Vec<Question<'a>>,
    pub all: Vec<Suspect>,
}

impl<'a> Suspects<'a> {
    pub fn new(walk: &'a Walk) -> Self {
        Self { walk, questions: Vec::new(), all: Vec::new() }
    }

    pub fn add(&mut self, slip: Slip) {
        let (at, player) = (slip.step.at, slip.step.player);
        // A chain that the move captures has not slipped.
        let after = self.walk.positions[at + 1].board.whole_chains(&slip.stake);
        let is_known = |it: &Suspect| (it.slip.step, it.slip.stake) == (slip.step, slip.stake);
        if !after.is_empty() && !self.all.iter().any(is_known) {
            let questions = [
                self.ask(at, slip.stake, player, at + 1),
                self.ask(at + 1, after, !player, at + 1),
            ];
            self.all.push(Suspect { slip, questions });
        }
    }

    /// The index of a question. The move of the game from the position `hint` is tried early in it: the point
    /// that the opponent took is often the vital one for both.
    fn ask(&mut self, at: usize, stake: PointSet, to_play: Colour, hint: usize) -> usize {
        let known = self
            .questions
            .iter()
            .position(|it| (it.at, it.stake, it.to_play) == (at, stake, to_play));
        let index = known.unwrap_or_else(|| {
            let setting = &self.walk.settings[at];
            let (probe, classifier) =
                (Probe::new(setting, stake, to_play), Classifier::new(MEMORY));
            self.questions.push(Question {
                at,
                setting,
                stake,
                to_play,
                probe,
                frames: None,
                classifier,
                passes: 0,
            });
            self.questions.len() - 1
        });
        let point = self.walk.step(hint).and_then(|it| it.played.point());
        point.inspect(|&it| self.questions[index].probe.lookahead.suggest(it));
        index
    }

    /// Reads the likeliest and largest suspects further. False if none needs it.
    pub fn read(&mut self, round: &Round, threads: usize, budget: &mut Budget) -> bool {
        let interest = |suspect: &Suspect| {
            let (loss, is_open) =
                (self.loss(suspect), |&at: &usize| !self.questions[at].is_settled(round));
            let belief = loss + round.trust * suspect.slip.drop;
            (loss > 0.0 && belief >= round.least && suspect.questions.iter().any(is_open))
                .then(|| (belief * suspect.slip.weight(), suspect.questions))
        };
        let mut ranked = Vec::from_iter(self.all.iter().filter_map(interest));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let chosen = Vec::from_iter(ranked.iter().take(round.slips).flat_map(|it| it.1));
        let questions = self.questions.iter_mut().enumerate();
        let open = questions.filter(|(at, it)| chosen.contains(at) && !it.is_settled(round));
        budget.each(&mut Vec::from_iter(open), threads, |(_, it), budget| it.read(round, budget));
        !chosen.is_empty()
    }

    pub fn outcomes(&self, suspect: &Suspect) -> [Outcome; 2] {
        suspect.questions.map(|at| self.questions[at].probe.outcome())
    }

    /// How surely the move loses something, from 0 to 1.
    fn loss(&self, suspect: &Suspect) -> f32 {
        let ([before, after], player) =
            (suspect.questions.map(|at| &self.questions[at]), suspect.slip.step.player);
        match [before, after].map(|it| it.probe.found.is_proved()) {
            [true, true] => f32::from(is_loss(self.outcomes(suspect), player)),
            _ => before.worth(player) * (1.0 - after.worth(player)),
        }
    }
}

impl Question<'_> {
    /// Whether a round has nothing to add.
    fn is_settled(&self, round: &Round) -> bool {
        self.probe.found.is_proved() || round.passes == 0 && !self.probe.is_open
    }

    fn read(&mut self, round: &Round, budget: &mut Budget) {
        // A small board's passes cost less, so it gets up to twice as many.
        let cost = nodes_of_network(&self.setting.board).max(1);
        let before = budget.spent();
        self.probe.look(
            (round.passes * effort::LARGE_PASS / cost).min(2 * round.passes) as usize,
            budget,
        );
        self.passes += (budget.spent() - before) / cost;
        if round.proof == 0 || !self.probe.is_open {
            return;
        }
        if self.frames.is_none() && budget.spend(effort::FRAMING) {
            self.frames = Frames::round(self.setting, self.stake, Need::Some);
            self.probe.is_open = self.frames.is_some();
        }
        let Some(frames) = &self.frames else { return };
        self.probe.prove(&mut self.classifier, frames, round.proof, budget);
        self.probe.is_open &= round.proof < effort::WIDE_PROOF || !is_wide(frames);
    }

    /// How good it is for a player, from 0 to 1.
    pub fn worth(&self, player: Colour) -> f32 {
        let kept = match self.probe.found.map(|it| it.outcome()).proved() {
            Some(Outcome::Kill(_) | Outcome::Exchange(_)) => 0.0,
            Some(Outcome::Ko { .. }) => 0.5,
            Some(Outcome::Seki | Outcome::Life(_)) => 1.0,
            None => f32::midpoint(1.0, self.probe.lookahead.keeps()),
        };
        if player == self.setting.owner(&self.stake) { kept } else { 1.0 - kept }
    }
}
