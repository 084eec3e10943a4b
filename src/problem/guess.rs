//! The likeliest result where the budget allows no proof.

use super::ladder::Ladder;
use crate::go::Move;
use crate::life::{Estimate, Reader};
use crate::search::Budget;

/// The nodes that a rung gets in the first round. Each round adds half.
const FIRST_TURN: u64 = 500;
/// A problem is set because the side to move can achieve something, so this chance is enough.
const LIKELY: f32 = 0.4;
/// Beyond this chance, the rungs that ask for less are left alone.
const SURE: f32 = 0.6;
/// Where no rung is likely, one that asks for more is preferred if it has this share of the best
/// chance: the ko threats then make little difference.
const NEARLY: f32 = 0.75;

/// The estimate of one open rung.
struct Hope {
    rung: usize,
    estimate: Estimate,
    line: Vec<Move>,
}

impl Ladder<'_> {
    /// Leans to the best step that the side to move is likely to get, and gives its likeliest line.
    pub fn guess(&mut self, reader: &mut Reader, budget: &mut Budget) -> Vec<Move> {
        let is_race = self.problem.defender().is_none();
        let mut rungs = self.open_rungs();
        // An attack seldom aims at seki, and whether there are two eyes is the costliest question.
        if self.problem.defender() == Some(!self.to_play) && rungs.len() > 1 {
            rungs.retain(|&rung| rung != 3);
        }
        let hope = |rung: usize| Hope { rung, estimate: Estimate::default(), line: Vec::new() };
        let mut hopes: Vec<Hope> = rungs.into_iter().map(hope).collect();
        budget.capped(reader.most_estimated(), |budget| self.weigh(&mut hopes, reader, budget));
        let likely = hopes
            .iter()
            .map(|hope| NEARLY * hope.estimate.chance())
            .fold(0.0, f32::max)
            .min(LIKELY);
        let enough = if !is_race && self.is_sure_of_little() { likely } else { LIKELY };
        let chosen = hopes
            .into_iter()
            .find(|hope| hope.estimate.chance() >= enough && hope.estimate.chance() > 0.0);
        self.lean(chosen.as_ref().map(|hope| hope.rung));
        chosen.map(|hope| hope.line).unwrap_or_default()
    }

    /// Improves the estimates in rounds, each as far as the first rung that is likely to be won.
    fn weigh(&self, hopes: &mut [Hope], reader: &mut Reader, budget: &mut Budget) {
        let mut turn = FIRST_TURN;
        while !budget.is_spent() {
            let start = budget.spent();
            for hope in &mut *hopes {
                let Some(mut reading) = self.pose(reader, &self.rung(hope.rung)) else { return };
                hope.line = budget.capped(turn, |budget| {
                    reading.estimate(&mut hope.estimate, self.to_play, budget)
                });
                if hope.estimate.chance() > SURE {
                    break;
                }
            }
            if budget.spent() == start {
                return;
            }
            turn += turn / 2;
        }
    }
}
