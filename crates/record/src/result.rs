//! The result of a game, as SGF writes it or in English, Chinese, Japanese or Korean words.

use std::fmt;

use goseki_go::Colour;

use super::amount::{self, Unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameResult {
    Draw,
    Win(Colour, Victory),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Victory {
    Margin(f64, Unit),
    Resignation,
    Time,
    Forfeit,
    Unstated,
}

const DRAW: [&str; 8] = ["draw", "jigo", "和棋", "和局", "持碁", "ジゴ", "무승부", "빅"];
const SIDES: [(Colour, &[&str]); 2] = [
    (Colour::Black, &["b+", "black", "黑", "黒", "흑"]),
    (Colour::White, &["w+", "white", "白", "백"]),
];
const LOSES: [&str; 7] = ["lose", "lost", "resigns", "负", "負", "输", "패"];
const WITHOUT_A_COUNT: [(Victory, &[&str]); 3] = [
    (Victory::Resignation, &["+r", "resign", "中盘", "中盤", "中押", "불계"]),
    (Victory::Time, &["+t", "time", "时间", "時間", "超时", "超時", "시간"]),
    (Victory::Forfeit, &["+f", "forfeit", "反則", "犯规", "반칙"]),
];

impl GameResult {
    pub fn read(written: &str) -> Option<Self> {
        let plain = amount::plain(written).replace(" +", "+");
        // WBaduk puts both sides' points after `>>`.
        let text = plain.split(">>").next()?.trim();
        let says = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
        if text == "0" || says(text, &DRAW) {
            return Some(Self::Draw);
        }
        let places = SIDES.iter().flat_map(|&(side, words)| {
            words.iter().filter_map(move |word| Some((text.find(word)?, side)))
        });
        let (at, side) = places.min_by_key(|&(at, _)| at)?;
        // The number of moves may come before the side, and a remark after the margin.
        let text = text[at..].split(['(', '、']).next()?;
        let stated = WITHOUT_A_COUNT.iter().find(|(_, words)| says(text, words));
        let margin = || amount::read(text).map(|(number, unit)| Victory::Margin(number, unit));
        let victory = stated.map(|&(victory, _)| victory).or_else(margin);
        let winner = if says(text, &LOSES) { !side } else { side };
        Some(Self::Win(winner, victory.unwrap_or(Victory::Unstated)))
    }

    /// Whether the margin can only be in stones.
    pub(super) fn is_in_stones(self) -> bool {
        match self {
            Self::Win(_, Victory::Margin(number, Unit::Unstated)) => number % 0.5 == 0.25,
            Self::Win(_, Victory::Margin(_, unit)) => unit == Unit::Stones,
            _ => false,
        }
    }

    /// Each number of points for Black that the result can mean, the likeliest first.
    /// `komi_in_stones` is the komi, in points, of a record that writes it in stones.
    pub fn margins(self, komi_in_stones: Option<f64>) -> Vec<f64> {
        let (winner, number, unit) = match self {
            Self::Draw => return vec![0.0],
            Self::Win(winner, Victory::Margin(number, unit)) => (winner, number, unit),
            Self::Win(..) => return Vec::new(),
        };
        // Some programs print a quarter with one decimal.
        let quarters = (4.0 * number).round();
        let points = match (unit, komi_in_stones) {
            (Unit::Points, _) => vec![number],
            _ if self.is_in_stones() => vec![2.0 * number],
            (_, None) => vec![number],
            (_, Some(_)) if quarters % 2.0 == 1.0 => vec![quarters / 2.0],
            (_, Some(komi)) if komi.fract() == 0.0 => vec![2.0 * number, number],
            (_, Some(_)) => vec![number, 2.0 * number],
        };
        // A subtraction, since the negative of zero would be printed as -0.0.
        points.into_iter().map(|it| if winner == Colour::Black { it } else { 0.0 - it }).collect()
    }
}

/// As the value of `RE`, in points.
impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Win(winner, victory) = *self else { return f.write_str("0") };
        write!(f, "{}+", super::write::letter(winner))?;
        match victory {
            Victory::Margin(stones, Unit::Stones) => write!(f, "{}", 2.0 * stones),
            Victory::Margin(points, _) => write!(f, "{points}"),
            Victory::Resignation => f.write_str("R"),
            Victory::Time => f.write_str("T"),
            Victory::Forfeit => f.write_str("F"),
            Victory::Unstated => Ok(()),
        }
    }
}
