//! Rule sets as text: names, KataGo's string of fields, and KataGo's JSON.

use std::fmt;
use std::str::FromStr;

use serde_json::{Map, Value};

use super::{HandicapBonus, KoRule, RuleSet, Tax};
use crate::rules::{letters, preset_at_start};
use crate::{ParseError, Rules};

/// What may follow a name and add nothing to it.
const WORDS_FOR_RULES: [&str; 9] =
    ["", "rule", "rules", "规则", "規則", "ルール", "式", "룰", "식"];

fn switch(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ => word.to_ascii_lowercase().parse().ok(),
    }
}

/// A rule set, and whether it holds all that its text says.
type Reading = (RuleSet, bool);

#[doc(hidden)]
impl RuleSet {
    /// The rules that a text names, and whether all of it was understood.
    pub fn read(text: &str) -> Result<Reading, ParseError> {
        Self::read_with_komi(text)
            .map(|(rules, is_whole, komi)| (rules, is_whole && komi.is_none()))
    }

    /// The same, with the komi that KataGo's notations may hold.
    pub fn read_with_komi(text: &str) -> Result<(Self, bool, Option<f64>), ParseError> {
        let text = text.trim();
        let of_fields = || {
            let mut fields = json_fields(text).or_else(|| string_fields(text))?;
            let number = |value: &str| value.parse().ok().filter(|it: &f64| it.is_finite());
            let is_komi =
                |(key, value): &mut (String, String)| key == "komi" && number(value).is_some();
            let komi = fields.extract_if(.., is_komi).last().and_then(|(_, value)| number(&value));
            from_fields(fields).map(|(rules, is_whole)| (rules, is_whole, komi))
        };
        let of_name = || from_name(text).map(|(rules, is_whole)| (rules, is_whole, None));
        of_fields().or_else(of_name).ok_or_else(|| error(text))
    }

    /// The value for `RU`, spelled so that the most programs read it.
    pub fn sgf_name(self) -> String {
        match self.preset() {
            Some(Rules::NewZealand) => "NZ".to_owned(),
            Some(preset) => preset.title().to_owned(),
            None if self == Self::stone_scoring() => "stone_scoring".to_owned(),
            None => self.to_string(),
        }
    }
}

fn error(text: &str) -> ParseError {
    ParseError::new(
        text,
        "a rule set (japanese, korean, chinese, aga, new-zealand, tromp-taylor, aga-button, \
         stone-scoring, or a rule string of KataGo's)",
    )
}

fn from_name(text: &str) -> Option<Reading> {
    let name = letters(text);
    let superko = RuleSet { ko: KoRule::Positional, ..Rules::Chinese.into() };
    let rules = match name.as_str() {
        "stonescoring" | "ancientarea" | "oldchinese" | "ancientchinese" => {
            RuleSet::stone_scoring()
        }
        // The two ways to count, in Chinese: stones, or points of territory.
        _ if name.starts_with(['数', '數']) && name.contains('子') => Rules::Chinese.into(),
        _ if name.starts_with(['数', '數']) && name.contains('目') => Rules::Japanese.into(),
        "ancientterritory" => RuleSet { tax: Tax::All, ..Rules::Japanese.into() },
        "agabutton" => RuleSet { button: true, ..Rules::Aga.into() },
        "chineseogs" | "chinesekgs" => superko,
        // Ing's rules have kinds of ko that no field expresses.
        _ if ["ing", "goe", "应氏", "應氏"].iter().any(|start| name.starts_with(start)) => {
            return Some((RuleSet { suicide: true, ..superko }, false));
        }
        _ => {
            let (preset, rest) = preset_at_start(&name)?;
            return Some((preset.into(), WORDS_FOR_RULES.contains(&rest)));
        }
    };
    Some((rules, true))
}

type Fields = Vec<(String, String)>;

/// `{"ko": "SIMPLE", "hasButton": true}`
fn json_fields(text: &str) -> Option<Fields> {
    let object: Map<String, Value> = serde_json::from_str(text).ok()?;
    let plain = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Some(object.into_iter().map(|(key, value)| (key, plain(value))).collect())
}

/// `koSIMPLEscoreAREAbutton1`: each key is in lower case, and no value has any.
fn string_fields(text: &str) -> Option<Fields> {
    let (mut rest, mut fields) = (text, Fields::new());
    while !rest.is_empty() {
        let (key, after) = rest.split_at(rest.find(|it: char| !it.is_ascii_lowercase())?);
        let end = after.find(|it: char| it.is_ascii_lowercase()).unwrap_or(after.len());
        fields.push((key.to_owned(), after[..end].trim().to_owned()));
        rest = &after[end..];
    }
    Some(fields)
}

/// What the fields leave out is as in KataGo: Tromp-Taylor, with the seki tax for territory.
fn from_fields(fields: Fields) -> Option<Reading> {
    let (mut rules, mut tax) = (RuleSet::from(Rules::TrompTaylor), None);
    let mut set = |key: &str, value: &str| {
        match key {
            "score" | "scoring" => rules.scoring = value.parse().ok()?,
            "ko" => rules.ko = value.parse().ok()?,
            "tax" => tax = Some(value.parse().ok()?),
            "sui" | "suicide" => rules.suicide = switch(value)?,
            "button" | "hasButton" => rules.button = switch(value)?,
            "whb" | "whiteHandicapBonus" => rules.handicap_bonus = value.parse().ok()?,
            // Whether a program may pass before it has captured the dead stones. No count changes.
            "fpok" | "friendlyPassOk" => _ = switch(value)?,
            _ => return None,
        }
        Some(())
    };
    let understood = fields.iter().filter_map(|(key, value)| set(key, value)).count();
    rules.tax = tax.unwrap_or(if rules.counts_area() { Tax::None } else { Tax::Seki });
    (understood > 0).then_some((rules, understood == fields.len()))
}

/// Unlike [`Rules`], it refuses a text that it understands only in part.
impl FromStr for RuleSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (rules, is_whole) = Self::read(text)?;
        is_whole.then_some(rules).ok_or_else(|| error(text))
    }
}

/// The name of a preset, or else KataGo's string. Either parses back.
impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(preset) = self.preset() {
            return preset.fmt(f);
        }
        write!(f, "ko{}score{}", self.ko, self.scoring)?;
        write!(f, "tax{}sui{}", self.tax, u8::from(self.suicide))?;
        if self.button {
            f.write_str("button1")?;
        }
        if self.handicap_bonus != HandicapBonus::Zero {
            write!(f, "whb{}", self.handicap_bonus)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scoring;

    #[test]
    fn names_and_both_of_katagos_notations_are_read() {
        for (text, shown, nearest) in [
            ("Japanese Rules", "japanese", Rules::Japanese),
            ("ko", "korean", Rules::Korean),
            ("中国规则", "chinese", Rules::Chinese),
            ("us", "aga", Rules::Aga),
            ("new zealand", "new-zealand", Rules::NewZealand),
            ("Tromp_Taylor", "tromp-taylor", Rules::TrompTaylor),
            ("stone_scoring", "koSIMPLEscoreAREAtaxALLsui0", Rules::Chinese),
            ("ancient-territory", "koSIMPLEscoreTERRITORYtaxALLsui0", Rules::Japanese),
            ("chinese-ogs", "koPOSITIONALscoreAREAtaxNONEsui0whbN", Rules::Chinese),
            ("aga-button", "koSITUATIONALscoreAREAtaxNONEsui0button1whbN-1", Rules::Aga),
            ("koSITUATIONALscoreAREAtaxNONEsui0whbN-1fpok1", "aga", Rules::Aga),
            ("koSIMPLE scoreTERRITORY sui0", "japanese", Rules::Japanese),
            (
                r#"{"ko":"SIMPLE","hasButton":true,"whiteHandicapBonus":"0"}"#,
                "koSIMPLEscoreAREAtaxNONEsui1button1",
                Rules::TrompTaylor,
            ),
        ] {
            let rules: RuleSet = text.parse().unwrap();
            assert_eq!((rules.to_string().as_str(), rules.nearest()), (shown, nearest), "{text}");
        }
    }

    #[test]
    fn a_text_that_is_half_understood_says_so() {
        for text in ["aga-house", "Japanese 1949", "GOE", "koSPIGHTscoreAREA", "scoreAREAkomi7"] {
            assert!(!RuleSet::read(text).unwrap().1 && text.parse::<RuleSet>().is_err(), "{text}");
        }
        for text in ["", "house", "House Rules", "{}", "ko5"] {
            assert!(RuleSet::read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn every_rule_set_reads_back_from_what_is_written() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let rules = RuleSet {
                scoring: [Scoring::Area, Scoring::Territory][random.usize(..2)],
                ko: [KoRule::Simple, KoRule::Positional, KoRule::Situational][random.usize(..3)],
                suicide: random.bool(),
                tax: [Tax::None, Tax::Seki, Tax::All][random.usize(..3)],
                button: random.bool(),
                handicap_bonus: ["0", "N-1", "N"][random.usize(..3)].parse().unwrap(),
                is_korean: random.bool(),
            };
            assert_eq!(
                [rules.to_string().parse(), rules.sgf_name().parse()],
                [Ok(rules), Ok(rules)]
            );
            assert_eq!(rules.nearest().counts_area(), rules.counts_area());
        }
        assert_eq!(RuleSet::from(Rules::NewZealand).sgf_name(), "NZ");
    }
}
