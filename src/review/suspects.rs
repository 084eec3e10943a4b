//! Finds the *suspects*: the moves that seem to give a group away. Every move gets a short search,
//! and each round searches the likeliest suspects further.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move};
use goseki_life::{Classifier, Outcome, Outlook, Turn};

use super::period::{Period, Step};
use super::{Options, effort};

/// What a ko is worth to the side to move, between 0 for a loss and 1 for a win. It is high enough
/// that both losing a ko and allowing one stay suspects through every round.
const KO: f32 = 0.75;

/// One move near a group, or all the moves of one side in a period that leave the group alone and
/// so share one answer.
#[derive(Clone, Debug)]
pub(super) struct Suspect {
    pub period: usize,
    pub steps: Vec<Step>,
    /// How surely they lose something, from 0 to 1.
    pub loss: f32,
    /// How much a player would want to hear of it, if they do.
    pub interest: f32,
}

/// The owner's result, with all kos alike: which side is favoured changes with each move of a ko.
pub(super) fn class(outcome: Outcome, owner: Colour) -> u8 {
    match outcome {
        Outcome::Kill(side) | Outcome::Exchange(side) if side != owner => 0,
        Outcome::Ko { .. } => 1,
        Outcome::Seki => 2,
        _ => 3,
    }
}

/// Whether `after` is worse than `before` for a player.
pub(super) fn is_worse([before, after]: [Outcome; 2], owner: Colour, player: Colour) -> bool {
    let (before, after) = (class(before, owner), class(after, owner));
    if player == owner { after < before } else { after > before }
}

impl Period {
    pub fn outlook(&self, turn: &Turn) -> Option<&Outlook> {
        self.outlooks.iter().find(|it| it.0 == *turn)?.2.as_ref()
    }

    /// How much a player would want to hear of a loss by these moves. It is higher for more stones,
    /// for a move in the fight or just before one, and if the game went on as that loss predicts.
    fn interest(&self, steps: &[Step]) -> f32 {
        let (Some(step), Some(end)) = (steps.last(), self.steps.last()) else { return 0.0 };
        let is_timely = step.at + 1 >= end.at;
        let is_borne_out = self.is_doomed == (step.player == self.doubt.owner);
        let weights = [(is_timely, 1.5), (step.by != Move::Pass, 1.5), (is_borne_out, 2.0)];
        let weight: f32 = weights.iter().filter(|it| it.0).map(|it| it.1).product();
        weight * (self.doubt.stones.len() as f32).sqrt()
    }

    /// How good a position is for a player, from 0 to 1, after a search of at least `nodes`.
    fn worth(
        &mut self,
        classifier: &mut Classifier,
        (turn, player): (&Turn, Colour),
        nodes: u64,
        budget: &mut Budget,
    ) -> Option<f32> {
        let known = self.outlooks.iter().position(|it| it.0 == *turn);
        let is_final = |at: usize| {
            let (_, spent, outlook) = &self.outlooks[at];
            *spent >= nodes || outlook.as_ref().is_none_or(|it| it.is_final(*spent))
        };
        if !known.is_some_and(is_final) && !budget.is_spent() {
            let outlook = classifier.inquire(&self.likely, budget).outlook(turn, nodes);
            // A search that was cut short knows less than the last round did.
            if !budget.is_spent() {
                self.outlooks.retain(|it| it.0 != *turn);
                self.outlooks.push((turn.clone(), nodes, outlook));
            }
        }
        let outlook = self.outlook(turn)?;
        let is_ko =
            outlook.found.as_ref().is_some_and(|it| matches!(it.outcome(), Outcome::Ko { .. }));
        if is_ko {
            return Some(if turn.to_play == player { KO } else { 1.0 - KO });
        }
        let kill = outlook.kill;
        Some(if player == self.doubt.owner { 1.0 - kill } else { kill })
    }

    /// How surely a move loses something. Where one position shows that it is under `least`, the
    /// other is not read.
    fn loss(
        &mut self,
        classifier: &mut Classifier,
        step: &Step,
        (nodes, least): (u64, f32),
        budget: &mut Budget,
    ) -> Option<f32> {
        let (turns, owner) = (step.turns(), self.doubt.owner);
        // Search first the position that is likelier to clear the move. Most groups stay as they
        // look, whoever moves first.
        let looks_well = (self.doubt.lives > 0.5) == (step.player == owner);
        let mut worths = [1.0, 0.0];
        for at in if looks_well { [1, 0] } else { [0, 1] } {
            worths[at] = self.worth(classifier, (&turns[at], step.player), nodes, budget)?;
            if worths[0] * (1.0 - worths[1]) < least {
                return None;
            }
        }
        let found = turns.map(|turn| Some(self.outlook(&turn)?.found.as_ref()?.outcome()));
        match found {
            [Some(before), Some(after)] => {
                is_worse([before, after], owner, step.player).then_some(1.0)
            }
            _ => Some(worths[0] * (1.0 - worths[1])),
        }
    }
}

/// The suspects that last through all rounds, and whether the budget ended before each had had
/// enough nodes.
pub(super) fn suspects(
    classifier: &mut Classifier,
    periods: &mut [Period],
    options: &Options,
    budget: &mut Budget,
) -> (Vec<Suspect>, bool) {
    let mut is_cut = false;
    let mut suspects: Vec<Suspect> = Vec::new();
    for (period, it) in periods.iter().enumerate() {
        let mut steps = it.steps.clone();
        steps.retain(|step| options.player.is_none_or(|side| side == step.player));
        steps.sort_by_key(|step| (step.player, step.by));
        let alike = steps.chunk_by(|a, b| (a.player, a.by) == (b.player, b.by));
        let suspect = |steps: &[Step]| Suspect {
            period,
            steps: steps.to_vec(),
            loss: 1.0,
            interest: it.interest(steps),
        };
        suspects.extend(alike.map(suspect));
    }
    for (index, round) in effort::SUSPECT_ROUNDS.into_iter().enumerate() {
        suspects.sort_by(|a, b| (b.loss * b.interest).total_cmp(&(a.loss * a.interest)));
        budget.share(if index + 1 < effort::SUSPECT_ROUNDS.len() { 0.7 } else { 1.0 }, |part| {
            suspects.retain_mut(|suspect| {
                let loss = periods[suspect.period].loss(classifier, &suspect.steps[0], round, part);
                loss.inspect(|&loss| suspect.loss = loss).is_some()
            });
            is_cut |= part.is_spent() && round.0 < effort::ENOUGH;
        });
    }
    suspects.retain(|suspect| {
        let (outlooks, turns) = (&periods[suspect.period].outlooks, suspect.steps[0].turns());
        let mut own = outlooks.iter().filter(|it| turns.contains(&it.0));
        own.all(|(_, nodes, it)| {
            *nodes >= effort::ENOUGH || it.as_ref().is_some_and(Outlook::is_read)
        })
    });
    (suspects, is_cut)
}
