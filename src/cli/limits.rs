//! The values of `--time`, `--memory`, `--komi` and `--rules`, which several commands take.

use std::time::Duration;

use super::stderr;
use crate::Budget;
use crate::go::{ParseError, RuleSet};

/// Reads a positive number of seconds.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds: Option<f64> = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "give a positive number of seconds, such as 5 or 0.2".to_owned())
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
