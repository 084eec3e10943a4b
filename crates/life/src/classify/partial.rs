//! What a search has proved of a stake when its budget ends. That is no answer, but it can refute a guess.

use std::ops::RangeInclusive;

use goseki_go::{Colour, Move};

use super::bounds::Bounds;
use super::outcome::{Fate, Outcome};

pub struct Partial {
    /// Those that the longest stake may still have.
    pub(super) fates: RangeInclusive<Fate>,
    /// Its owner, if its fate alone gives the outcome.
    owner: Option<Colour>,
    /// The move by which the side to move is sure of the worst that is left for it.
    by: Option<Move>,
}

impl Partial {
    pub(super) const NOTHING: Self =
        Self { fates: Fate::Dead..=Fate::Alive, owner: None, by: None };

    pub(super) fn of(longest: &Bounds, is_alone: bool, mover: Colour) -> Self {
        let won = if mover == longest.owner { &longest.floor } else { &longest.ceiling };
        Self {
            fates: longest.low..=longest.high,
            owner: is_alone.then_some(longest.owner),
            by: won.as_ref().and_then(|it| it.by),
        }
    }

    /// If this refutes a guess for `mover`, the nearest outcome that it allows. Where that is better than the
    /// guess, it comes with the move that gets it.
    /// A death by rule is rare, so it stays only where the guess `is_by_rule` itself.
    pub fn amend(
        &self,
        (guess, is_by_rule): (Outcome, bool),
        mover: Colour,
    ) -> Option<(Outcome, Option<Move>)> {
        let (owner, (low, high)) = (self.owner?, self.fates.clone().into_inner());
        let low = if low == Fate::DeadByRule && !is_by_rule {
            Fate::KoForAttacker.min(high)
        } else {
            low
        };
        let [guess, nearest] = [guess.fate(owner), guess.fate(owner).clamp(low, high)]
            .map(|it| Outcome::of(it, owner));
        (nearest != guess)
            .then(|| (nearest, self.by.filter(|_| nearest.rank(mover) > guess.rank(mover))))
    }
}

#[cfg(test)]
mod tests {
    use goseki_go::Colour::{Black, White};

    use super::*;

    #[test]
    fn a_guess_moves_only_as_far_as_the_proofs_push_it() {
        let by = Some(Move::Play("B1".parse().unwrap()));
        let partial = Partial { fates: Fate::KoForDefender..=Fate::Seki, owner: Some(White), by };
        let ko = Outcome::Ko { attacker: Black, favours: White };
        assert_eq!(partial.amend((Outcome::Kill(Black), false), Black), Some((ko, None)));
        assert_eq!(partial.amend((Outcome::Life(White), false), Black), Some((Outcome::Seki, by)));
        assert_eq!(partial.amend((ko, false), Black), None);
        assert_eq!(Partial::NOTHING.amend((Outcome::Kill(Black), false), Black), None);
    }

    #[test]
    fn a_refuted_kill_is_a_ko_unless_it_was_guessed_to_be_by_rule() {
        let partial =
            Partial { fates: Fate::DeadByRule..=Fate::Alive, owner: Some(White), by: None };
        let amended = [false, true].map(|it| partial.amend((Outcome::Kill(Black), it), Black));
        assert_eq!(amended, [Some((Outcome::Ko { attacker: Black, favours: Black }, None)), None]);
    }
}
