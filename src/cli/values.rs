//! The options that several commands take, and the reading of their values.

use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::stderr;
use crate::Budget;
use crate::go::{ParseError, Point, PointSet, RuleSet};

/// Reads a positive number of seconds.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds: Option<f64> = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "give a positive number of seconds, such as 5 or 0.2".to_owned())
}

/// How much is done for each game.
#[derive(clap::Args)]
pub(crate) struct Effort {
    /// Bound each game by the clock [default: by a count of nodes, the same on every machine]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,

    /// Replay each proof with a separate checker
    #[arg(long)]
    pub verify: bool,
}

/// The budget for a value of `--time`.
pub(crate) fn budget(time: Option<Duration>) -> Budget {
    time.map_or_else(Budget::usual, Budget::time)
}

/// Reads megabytes (`256`, `256M`) or gigabytes (`4G`), and gives bytes.
pub(crate) fn memory(text: &str) -> Result<usize, String> {
    let lower = text.to_ascii_lowercase();
    let number = lower.trim_end_matches('b');
    let (digits, unit): (&str, usize) = match number.strip_suffix('g') {
        Some(digits) => (digits, 1 << 30),
        None => (number.trim_end_matches('m'), 1 << 20),
    };
    let count: Option<usize> = digits.trim().parse().ok().filter(|&count| count > 0);
    count
        .and_then(|count| count.checked_mul(unit))
        .ok_or_else(|| "give megabytes, such as 256, or gigabytes, such as 4G".to_owned())
}

/// Reads a finite number of points.
pub(crate) fn komi(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|komi: &f64| komi.is_finite()).ok_or("give a number, such as 6.5")
}

pub(crate) const RULES_HELP: &str = "japanese, korean, chinese, aga, new-zealand, tromp-taylor, \
    aga-button, stone-scoring, or a rule string of KataGo's [default: RU, else japanese]";

/// Reads a rule set, and warns if it is understood only in part.
pub(crate) fn rules(text: &str) -> Result<RuleSet, ParseError> {
    let (rules, is_whole) = RuleSet::read(text)?;
    if !is_whole {
        stderr::complain(&format!(
            "warning: the rules {text:?} are understood only in part; they were read as {rules}"
        ));
    }
    Ok(rules)
}

/// Parses a word of `T`, and lists all of them in the help and in errors.
pub(crate) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|word| word.to_ascii_lowercase().parse::<T>())
}
/// Reads points and rectangles: `A1,C2:E4`.
pub(crate) fn points(text: &str) -> Result<PointSet, String> {
    let mut points = PointSet::EMPTY;
    for part in text.split(',').filter(|part| !part.trim().eq_ignore_ascii_case("pass")) {
        let corners = part.splitn(2, ':').map(str::parse::<Point>).collect::<Result<PointSet, _>>();
        if let Some((low, high)) = corners.map_err(|error| error.to_string())?.bounds() {
            points |= PointSet::rectangle(low, high);
        }
    }
    Ok(points)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_and_rectangles_are_read_in_any_case_and_order() {
        assert_eq!(format!("{:?}", points("j9,B2:a1").unwrap()), "{A1, B1, A2, B2, J9}");
        assert!(points("A1:").is_err() && points("I3").is_err() && points("").is_err());
    }
}
