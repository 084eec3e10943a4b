//! What best play comes to.

use goseki_go::Colour;

use super::finding::Finding;

/// What becomes of one stake. The order runs from the attacker's best result to the owner's best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum Fate {
    /// Killed, although the owner has the ko threats.
    Dead,
    /// Killed only if the attacker may first remove the owner's ko threats, as with bent four in the
    /// corner. Only territory rules allow that.
    DeadByRule,
    /// Killed if neither side has a threat.
    KoForAttacker,
    /// Killed only if the attacker has the threats.
    KoForDefender,
    /// Not killed, and not alive by itself.
    Seki,
    Alive,
}

impl Fate {
    pub fn is_dead(self) -> bool {
        self <= Self::DeadByRule
    }
}

/// What best play comes to, once it is known who moves first. It is named after the fates of the two
/// sides' longest chains or groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side kills, with no ko. In a problem with another goal, it captures or cuts.
    Kill(Colour),
    /// This side kills, and loses fewer stones in return.
    Exchange(Colour),
    /// It depends on ko threats.
    Ko {
        /// The side that kills if it wins the ko.
        attacker: Colour,
        /// The side that wins it if neither has a threat. In a direct ko it takes first.
        favours: Colour,
    },
    /// The stones can neither be captured nor make two eyes.
    Seki,
    /// Nobody is killed, and this side's stones live without a seki. In a problem with another
    /// goal, they are saved or connected.
    Life(Colour),
}

impl Outcome {
    /// What the fate of a stake of `owner` comes to by itself.
    #[doc(hidden)]
    pub fn of(fate: Fate, owner: Colour) -> Self {
        match fate {
            Fate::Dead | Fate::DeadByRule => Self::Kill(!owner),
            Fate::KoForAttacker => Self::Ko { attacker: !owner, favours: !owner },
            Fate::KoForDefender => Self::Ko { attacker: !owner, favours: owner },
            Fate::Seki => Self::Seki,
            Fate::Alive => Self::Life(owner),
        }
    }

    /// The fate that it suggests for a stake of `owner`.
    pub(super) fn fate(self, owner: Colour) -> Fate {
        match self {
            Self::Kill(side) | Self::Exchange(side) if side != owner => Fate::Dead,
            Self::Ko { favours, .. } if favours == owner => Fate::KoForDefender,
            Self::Ko { .. } => Fate::KoForAttacker,
            Self::Seki => Fate::Seki,
            _ => Fate::Alive,
        }
    }

    /// How good it is for a side. A clean result beats a ko, and life beats seki.
    pub fn rank(self, side: Colour) -> i8 {
        let (gainer, size) = match self {
            Self::Kill(gainer) => (gainer, 5),
            Self::Exchange(gainer) => (gainer, 4),
            Self::Ko { attacker, favours } => (attacker, if favours == attacker { 3 } else { 2 }),
            Self::Life(gainer) => (gainer, 1),
            Self::Seki => (side, 0),
        };
        if gainer == side { size } else { -size }
    }
}

/// These look at the outcome whether it is proved or guessed.
impl Finding<Outcome> {
    /// The side that kills, or that gains by an exchange.
    pub fn killer(self) -> Option<Colour> {
        if let Outcome::Kill(side) | Outcome::Exchange(side) = self.found()? {
            Some(side)
        } else {
            None
        }
    }

    /// Whether it is a seki.
    pub fn is_seki(self) -> bool {
        self.found() == Some(Outcome::Seki)
    }

    /// Whether it is a ko.
    pub fn is_ko(self) -> bool {
        matches!(self.found(), Some(Outcome::Ko { .. }))
    }

    /// Whether it is life without a seki.
    pub fn is_life(self) -> bool {
        matches!(self.found(), Some(Outcome::Life(_)))
    }

    /// Whether two outcomes have the same name: any two kos do, and any two lives.
    pub fn is_like(self, other: Self) -> bool {
        self.found() == other.found()
            || self.is_ko() && other.is_ko()
            || self.is_life() && other.is_life()
    }
}
