//! A second reading of a diagram, where the first is not clearly the one that is meant.

use goseki_dfpn::Budget;
use goseki_go::Move;
use goseki_life::Finding;

use super::grade::Grade;
use super::inference::Inference;
use super::posed::{Alternative, Problem};
use super::sketch::CLOSE;
use super::stakes::Stakes;

impl Inference<'_> {
    /// A reading that is close to the one chosen, and that a search shows to need another move than
    /// `best`.
    pub fn alternative(
        &mut self,
        (problem, best): (&Problem, Move),
        candidates: &[Stakes],
        budget: &mut Budget,
    ) -> Option<Alternative> {
        let targets = self.is_bare().then(|| problem.targets())?;
        let is_as_large = |it: &&Stakes| it.stones().len() as f32 >= CLOSE * targets.len() as f32;
        let mut rivals = Vec::from_iter(self.sketch.iter().flat_map(|it| it.rivals(&targets)));
        rivals.extend(candidates.iter().filter(is_as_large));
        rivals.retain(|it| !it.stones().intersects(&targets));
        rivals.into_iter().find_map(|stakes| {
            (!budget.is_spent()).then_some(())?;
            let guess = self.guess(self.pose(stakes)?, budget);
            (!guess.is_idle && !self.keeps(&guess, best, budget)?).then_some(())?;
            let outcome = Finding::Proved(guess.outcome?).proved_only_if(guess.proof.is_some());
            let grade = Grade::new(outcome, guess.problem.goal(), &guess.line);
            Some(Alternative { targets: stakes.stones(), grade })
        })
    }
}
