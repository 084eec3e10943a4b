//! What best play comes to.

use goseki_go::Colour;

/// What becomes of one stake, from the attacker's best to its worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// Killed, although the owner has the ko threats.
    Dead,
    /// Killed once the attacker has removed them, as bent four is. Only territory rules allow that.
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
    pub(super) const ALL: [Self; 6] = [
        Self::Dead,
        Self::DeadByRule,
        Self::KoForAttacker,
        Self::KoForDefender,
        Self::Seki,
        Self::Alive,
    ];

    pub fn is_dead(self) -> bool {
        self <= Self::DeadByRule
    }
}

/// What becomes of a fight. It follows the fates of the two sides' longest stakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side kills.
    Kill(Colour),
    /// This side kills, and loses fewer stones in return.
    Exchange(Colour),
    /// `attacker` kills if it wins a ko, and `favours` wins that if neither side has a threat.
    Ko {
        attacker: Colour,
        favours: Colour,
    },
    Seki,
    /// Nobody is killed, and the longest stake, which is this side's, lives by itself.
    Life(Colour),
}

impl Outcome {
    /// What the fate of a stake of `owner` comes to by itself.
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
    pub fn fate(self, owner: Colour) -> Fate {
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
