//! The komi of a record, which servers write in points, in Chinese stones, or in hundredths of either.

use super::amount::{self, Unit};
use super::error::{Warning, excerpt};
use super::tree::Tree;

#[derive(Clone, Copy, Debug)]
pub(super) struct Komi {
    pub points: f64,
    /// Whether the record writes it in Chinese stones of two points.
    pub in_stones: bool,
}

impl Komi {
    pub fn in_points(points: f64) -> Self {
        // The sum makes -0.0 a plain zero.
        Self { points: points + 0.0, in_stones: false }
    }

    /// `value` is that of `KM`.
    pub fn read(
        tree: &Tree,
        value: Option<String>,
        counts_area: bool,
        warnings: &mut Vec<Warning>,
    ) -> Option<Self> {
        let Some(value) = value else {
            let points = number(&tree.root().value("KO")?)?;
            warnings.push(Warning::new(format!("KO[{points}] was read as the komi")));
            return Some(Self::in_points(points));
        };
        let Some((written, unit)) = signed_amount(&value) else {
            warnings.push(Warning::new(format!("KM[{}] is no number: ignored", excerpt(&value))));
            return None;
        };
        let from_fox = tree.root().values("AP").any(|program| program.contains("foxwq"));
        let komi = match unit {
            Unit::Points => Self::in_points(written),
            Unit::Stones => Self { points: 2.0 * written, in_stones: true },
            Unit::Unstated => Self::from_bare_number(written, from_fox, counts_area),
        };
        if number(&value) != Some(komi.points) {
            let (value, points) = (excerpt(&value), komi.points);
            warnings.push(Warning::new(format!("KM[{value}] was read as {points} points")));
        }
        Some(komi)
    }

    /// Fox writes the komi in hundredths, of a point or of a Chinese stone (two points). A komi
    /// that ends in a quarter must be in stones: 375 and 3.75 are both 7.5 points. So is one that
    /// is about half the usual komi: 350, and under area scoring 300 and 400.
    fn from_bare_number(written: f64, from_fox: bool, counts_area: bool) -> Self {
        let in_hundredths = written % 25.0 == 0.0 && (from_fox || written.abs() > 200.0);
        let number = if in_hundredths { written / 100.0 } else { written };
        let is_halved = written == 350.0 || (counts_area && [300.0, 400.0].contains(&written));
        if number.abs() % 0.5 == 0.25 || is_halved {
            Self { points: 2.0 * number, in_stones: true }
        } else {
            Self::in_points(number)
        }
    }
}

fn number(value: &str) -> Option<f64> {
    value.trim().replace(',', ".").parse().ok().filter(|komi: &f64| komi.is_finite())
}

/// A reverse komi, which Black gets, has a minus sign or the word for reverse.
fn signed_amount(value: &str) -> Option<(f64, Unit)> {
    let in_words = || {
        let text = amount::plain(value);
        let (size, unit) = amount::read(&text)?;
        let is_reverse = text.starts_with('-')
            || ["逆", "역", "倒", "reverse"].iter().any(|it| text.contains(it));
        Some((if is_reverse { -size } else { size }, unit))
    };
    number(value).map(|it| (it, Unit::Unstated)).or_else(in_words)
}
