//! What a record says of its game before the moves: the board, komi, handicap, rules and players.

use sgf_parse::SimpleText;
use sgf_parse::go::Prop;

use super::error::{Error, Warning, excerpt};
use super::tree::{Node, Tree};
use super::values::parse;
use crate::go::{ByColour, Colour, Move, Point, PointSet, Rules, Size};

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub size: Size,
    pub komi: Option<f64>,
    pub handicap: u32,
    pub rules: Option<Rules>,
    pub players: ByColour<Option<String>>,
    pub result: Option<String>,
}

fn has_move(node: Node<'_>) -> bool {
    node.has("B") || node.has("W")
}

/// A property of the game as one line, unless it is empty. Some programs leave the root bare and
/// put these in a later node, before the moves.
pub(super) fn info(tree: &Tree, name: &str) -> Option<String> {
    let later = tree.root().main_line().skip(1).take_while(|&node| !has_move(node));
    let value = [tree.root()].into_iter().chain(later).find_map(|node| node.value(name))?;
    // `SimpleText` takes escapes out, and the value has had that done.
    let line = SimpleText::from(value.replace('\\', "\\\\").as_str()).to_string();
    Some(line.trim().to_owned()).filter(|line| !line.is_empty())
}

impl Header {
    pub(super) fn read(tree: &Tree, warnings: &mut Vec<Warning>) -> Result<Self, Error> {
        refuse_other_games(tree)?;
        let handicap = match info(tree, "HA").map(|value| parse("HA", &value)) {
            Some(Prop::HA(stones)) => u32::try_from(stones).unwrap_or(0),
            _ => 0,
        };
        Ok(Self {
            size: size(tree)?,
            komi: komi(tree, warnings),
            handicap,
            rules: rules(tree, warnings),
            players: ByColour { black: info(tree, "PB"), white: info(tree, "PW") },
            result: info(tree, "RE"),
        })
    }
}

fn refuse_other_games(tree: &Tree) -> Result<(), Error> {
    const HEX: &str = "this is a record of Hex, not Go: use `seki hex solve`";
    match info(tree, "GM").map(|value| parse("GM", &value)) {
        Some(Prop::GM(1)) => Ok(()),
        Some(Prop::GM(11)) => Err(Error::new(HEX)),
        Some(Prop::GM(other)) => Err(Error::new(format!("GM[{other}] is not Go, which is GM[1]"))),
        _ if looks_like_hex(tree) => Err(Error::new(HEX)),
        _ => Ok(()),
    }
}

/// Little Golem writes no `GM`. Its Hex games start with a move written `W`, and its Go games do not.
pub(crate) fn looks_like_hex(tree: &Tree) -> bool {
    let mut moves = tree.root().main_line().filter(|&node| has_move(node));
    let (first, second) = (moves.next(), moves.next());
    let is_swap = |node: Node<'_>| {
        node.values("B").chain(node.values("W")).any(|value| value.starts_with("swap"))
    };
    let says = |name, word| info(tree, name).is_some_and(|text| text.to_lowercase().contains(word));
    let from_little_golem = says("SO", "littlegolem") && !tree.root().has("AB");
    info(tree, "EV").is_some_and(|event| event == "hex" || event.starts_with("hex."))
        || says("AP", "hexgui")
        || second.is_some_and(is_swap)
        || (from_little_golem && !says("EV", "go") && first.is_some_and(|node| node.has("W")))
}

fn size(tree: &Tree) -> Result<Size, Error> {
    let value = info(tree, "SZ").unwrap_or_else(|| "19".to_owned());
    let size = match parse("SZ", &value.replace(' ', "").replace(['x', 'X'], ":")) {
        Prop::SZ((width, height)) => Size::new(width, height),
        _ => None,
    };
    size.ok_or_else(|| {
        let (value, most) = (excerpt(&value), Size::MAX);
        tree.root().error(format!("SZ[{value}] is not a board size from 1x1 to {most}x{most}"))
    })
}

fn komi(tree: &Tree, warnings: &mut Vec<Warning>) -> Option<f64> {
    let number = |value: &str| match parse("KM", &value.replace(',', ".")) {
        Prop::KM(komi) if komi.is_finite() => Some(komi),
        _ => None,
    };
    let Some(value) = info(tree, "KM") else {
        let komi = number(&tree.root().value("KO")?)?;
        warnings.push(Warning::new(format!("KO[{komi}] was read as the komi")));
        return Some(komi);
    };
    let Some(written) = number(&value) else {
        warnings.push(Warning::new(format!("KM[{}] is no number: ignored", excerpt(&value))));
        return None;
    };
    let from_fox = tree.root().values("AP").any(|program| program.contains("foxwq"));
    let komi = komi_in_points(written, from_fox);
    if komi != written {
        warnings.push(Warning::new(format!("KM[{written}] was read as {komi} points")));
    }
    Some(komi)
}

/// Fox writes hundredths. Chinese komi is counted in stones of two points, and only that count
/// ends in a quarter: 375 and 3.75 are both 7.5 points.
fn komi_in_points(written: f64, from_fox: bool) -> f64 {
    let in_hundredths = written % 25.0 == 0.0 && (from_fox || written.abs() > 200.0);
    let komi = if in_hundredths { written / 100.0 } else { written };
    if komi.abs() % 0.5 == 0.25 { 2.0 * komi } else { komi }
}

fn rules(tree: &Tree, warnings: &mut Vec<Warning>) -> Option<Rules> {
    let name = info(tree, "RU")?;
    name.parse().ok().or_else(|| {
        let lower = name.to_lowercase();
        let is_area = ["ing", "goe", "应氏"].iter().any(|start| lower.starts_with(start))
            || lower.contains("area");
        let nearest = if is_area { Rules::Chinese } else { Rules::Japanese };
        warnings.push(Warning::new(format!("RU[{}] was read as {nearest} rules", excerpt(&name))));
        Some(nearest)
    })
}

/// The usual handicap stones, as the GTP specification places them. Servers differ on the third of
/// three, so it goes in the corner that `moves` leave alone the longer.
pub(crate) fn handicap_points(
    size: Size,
    stones: u32,
    moves: &[(Colour, Move)],
) -> Option<PointSet> {
    let side = size.width();
    let most = if side % 2 == 1 && side > 7 { 9 } else { 4 };
    if side != size.height() || side < 7 || stones > most {
        return None;
    }
    let low = if side < 13 { 2 } else { 3 };
    let (middle, high) = (side / 2, side - 1 - low);
    let mut corners =
        [(low, low), (high, high), (low, high), (high, low)].map(|(x, y)| Point::at(x, y));
    let mut played = moves.iter().filter_map(|(_, choice)| choice.point());
    if played.find(|point| corners[2..].contains(point)) == Some(corners[2]) {
        corners.swap(2, 3);
    }
    let sides = [(low, middle), (high, middle), (middle, low), (middle, high)];
    let has_centre = stones > 4 && stones % 2 == 1;
    let outer = corners.into_iter().chain(sides.map(|(x, y)| Point::at(x, y)));
    let centre = has_centre.then_some(Point::at(middle, middle));
    Some(outer.take(stones as usize - usize::from(has_centre)).chain(centre).collect())
}
