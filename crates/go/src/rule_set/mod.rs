//! Rules as independent choices, after KataGo's `docs/rules.html`.

mod notation;

use serde::Serialize;
use strum::{Display, EnumString};

use super::Rules;

/// The rules of a game, one field for each choice. [`Rules`] names six of the combinations.
///
/// It parses from the names that servers write, and from both of KataGo's notations.
///
/// ```
/// # use goseki_go::{RuleSet, Rules, Tax};
///
/// let mut rules = RuleSet::from(Rules::Aga);
/// rules.button = true;
/// assert_eq!("aga-button".parse(), Ok(rules));
/// assert_eq!(rules.nearest(), Rules::Aga);
/// assert_eq!("koSIMPLEscoreAREAtaxALLsui0".parse::<RuleSet>()?.tax, Tax::All);
/// # Ok::<(), goseki_go::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RuleSet {
    /// What a side scores.
    pub scoring: Scoring,
    /// Which repetitions are forbidden.
    pub ko: KoRule,
    /// Whether a player may take the last liberty of their own chain of several stones.
    pub suicide: bool,
    /// Which enclosed points do not count.
    pub tax: Tax,
    /// Whether the first side to pass gets half a point. It counts only under area scoring.
    pub button: bool,
    /// What White gets for Black's handicap stones.
    pub handicap_bonus: HandicapBonus,
    /// The Korean rules differ from the Japanese in no field, and keep their name.
    #[serde(skip)]
    is_korean: bool,
}

/// What a side scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, EnumString)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scoring {
    /// Its living stones and the points that they enclose.
    Area,
    /// The points that it encloses, and its prisoners.
    Territory,
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, EnumString)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum KoRule {
    /// Only retaking a ko at once.
    Simple,
    /// Any move that repeats the stones of an earlier position.
    Positional,
    /// Any move that repeats them with the same side to move.
    Situational,
}

/// Which enclosed points do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, EnumString)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Tax {
    /// All of them count.
    None,
    /// The eyes of groups in seki.
    Seki,
    /// Those, and two points of every other living group: the group tax of stone scoring.
    All,
}

/// What White gets for a handicap of N stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, EnumString)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum HandicapBonus {
    /// Nothing.
    #[serde(rename = "0")]
    #[strum(to_string = "0")]
    Zero,
    /// N - 1 points.
    #[serde(rename = "n-1")]
    #[strum(to_string = "N-1")]
    AllButOne,
    /// N points.
    #[serde(rename = "n")]
    #[strum(to_string = "N")]
    All,
}

impl RuleSet {
    /// The preset that is most like these rules. It always has the same [`Scoring`].
    pub fn nearest(self) -> Rules {
        let is_situational = self.ko == KoRule::Situational;
        match self.scoring {
            Scoring::Territory if self.is_korean => Rules::Korean,
            Scoring::Territory => Rules::Japanese,
            Scoring::Area => match (self.handicap_bonus, self.suicide) {
                (HandicapBonus::All, _) => Rules::Chinese,
                (HandicapBonus::AllButOne, _) => Rules::Aga,
                (HandicapBonus::Zero, true) if is_situational => Rules::NewZealand,
                (HandicapBonus::Zero, true) => Rules::TrompTaylor,
                (HandicapBonus::Zero, false) if is_situational => Rules::Aga,
                (HandicapBonus::Zero, false) => Rules::Chinese,
            },
        }
    }

    /// The preset that is exactly these rules.
    pub(crate) fn preset(self) -> Option<Rules> {
        Some(self.nearest()).filter(|&nearest| self == nearest.into())
    }
}

#[doc(hidden)]
impl RuleSet {
    /// Area scoring with the group tax, as in ancient China.
    pub fn stone_scoring() -> Self {
        Self { tax: Tax::All, handicap_bonus: HandicapBonus::Zero, ..Rules::Chinese.into() }
    }

    pub fn counts_area(self) -> bool {
        self.scoring == Scoring::Area
    }

    pub fn counts_seki_eyes(self) -> bool {
        self.tax == Tax::None
    }

    /// White's points for Black's handicap stones. One stone is only the first move.
    pub fn compensation(self, handicap: u32) -> u32 {
        match (self.handicap_bonus, handicap) {
            (HandicapBonus::All, 2..) => handicap,
            (HandicapBonus::AllButOne, 2..) => handicap - 1,
            _ => 0,
        }
    }
}

impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        let fields =
            |it: &Self| (it.scoring, it.ko, it.suicide, it.tax, it.button, it.handicap_bonus);
        fields(self) == fields(other)
    }
}

impl Default for RuleSet {
    fn default() -> Self {
        Rules::default().into()
    }
}

impl From<Rules> for RuleSet {
    fn from(preset: Rules) -> Self {
        let (ko, suicide, handicap_bonus) = match preset {
            Rules::Japanese | Rules::Korean => (KoRule::Simple, false, HandicapBonus::Zero),
            Rules::Chinese => (KoRule::Simple, false, HandicapBonus::All),
            Rules::Aga => (KoRule::Situational, false, HandicapBonus::AllButOne),
            Rules::NewZealand => (KoRule::Situational, true, HandicapBonus::Zero),
            Rules::TrompTaylor => (KoRule::Positional, true, HandicapBonus::Zero),
        };
        let (scoring, tax) = if preset.counts_area() {
            (Scoring::Area, Tax::None)
        } else {
            (Scoring::Territory, Tax::Seki)
        };
        let is_korean = preset == Rules::Korean;
        Self { scoring, ko, suicide, tax, button: false, handicap_bonus, is_korean }
    }
}
