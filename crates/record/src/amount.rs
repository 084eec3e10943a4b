//! A komi or a margin as people write it: in digits or Chinese numerals, with halves and a unit.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Points,
    /// A Chinese count takes one side's area from half the board, so a stone is two points.
    Stones,
    Unstated,
}

/// In lower case, with full-width digits and signs as ASCII, a decimal comma as a point, and a
/// fraction spelled out.
pub(super) fn plain(written: &str) -> String {
    let narrow = |character| match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        _ => character,
    };
    let text: String = written.to_lowercase().chars().map(narrow).collect();
    let spellings = [(",", "."), ("−", "-"), ("½", " 1/2"), ("¼", " 1/4"), ("¾", " 3/4")];
    spellings.iter().fold(text, |text, (from, to)| text.replace(from, to))
}

/// The amount in a [`plain`] text, without a sign: `2.5`, `2目半`, `반집`, `1又3/4子`, `二又四分之一子`.
pub(super) fn read(text: &str) -> Option<(f64, Unit)> {
    let is_numeral = |it: char| it.is_ascii_digit() || it == '.' || han_numeral(it).is_some();
    // What follows the unit may be the number of moves.
    let unit_at = text.find(['目', '点', '點', '집', '子']);
    let words = text[..unit_at.unwrap_or(text.len())].split(|it| !is_numeral(it));
    let numbers: Vec<f64> = words.filter_map(number).collect();
    let fraction = |over: f64, under: f64| [2.0, 4.0].contains(&under).then_some(over / under);
    let half = text.contains(['半', '반']).then_some(0.5);
    let number = match (&numbers[..], text.contains('/'), text.contains("分之")) {
        (&[over, under], true, _) | (&[under, over], _, true) => fraction(over, under)?,
        (&[whole, over, under], true, _) | (&[whole, under, over], _, true) => {
            whole + fraction(over, under)?
        }
        (&[whole], false, false) => whole + half.unwrap_or(0.0),
        ([], ..) => half?,
        _ => return None,
    };
    let unit = match unit_at {
        Some(at) if text[at..].starts_with('子') => Unit::Stones,
        Some(_) => Unit::Points,
        None => Unit::Unstated,
    };
    Some((number, unit))
}

fn han_numeral(character: char) -> Option<f64> {
    let character = if character == '两' { '二' } else { character };
    "〇一二三四五六七八九十".chars().position(|it| it == character).map(|value| value as f64)
}

/// In digits, or up to 99 in Chinese numerals.
fn number(word: &str) -> Option<f64> {
    let word = word.trim_end_matches('.');
    let values: Option<Vec<f64>> = word.chars().map(han_numeral).collect();
    match values.as_deref() {
        None => word.parse().ok().filter(|number: &f64| number.is_finite()),
        Some(&[one]) => Some(one),
        Some(&[10.0, ones]) => Some(10.0 + ones),
        Some(&[tens, 10.0]) => Some(10.0 * tens),
        Some(&[tens, 10.0, ones]) => Some(10.0 * tens + ones),
        Some(_) => None,
    }
}
