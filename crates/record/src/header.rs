//! What a record says of its game before the moves: the board, komi, handicap, rules and players.

use goseki_go::{ByColour, Colour, Move, Point, PointSet, RuleSet, Rules, Size};
use sgf_parse::SimpleText;
use sgf_parse::go::Prop;

use super::error::{Error, Warning, excerpt};
use super::tree::{Node, NodeId, Tree};
use super::values::parse;

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub size: Size,
    pub komi: Option<Komi>,
    pub handicap: u32,
    pub rules: RuleSet,
    /// Whether nothing named rules that we know.
    pub rules_guessed: bool,
    pub players: ByColour<Option<String>>,
    pub result: Option<String>,
    /// The nodes that may hold information on the game.
    nodes: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Komi {
    pub points: f64,
    /// Whether the record writes it in Chinese stones of two points.
    pub in_stones: bool,
}

/// The game-info properties. FF\[4\] lets them stand on any one node of a line, so that games can
/// share their opening.
const GAME_INFO: [&str; 23] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW", "RE",
    "RO", "RU", "SO", "TM", "US", "WR", "WT",
];

/// Some programs leave the root bare and put its properties in a later node, before the moves.
fn before_moves(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    let later = tree.root().main_line().skip(1).take_while(|&node| !node.has_move());
    [tree.root()].into_iter().chain(later)
}

/// The first value of a property that is not empty, as one line.
fn first_value<'a>(mut nodes: impl Iterator<Item = Node<'a>>, name: &str) -> Option<String> {
    nodes.find_map(|node| {
        // `SimpleText` takes escapes out, and the value has had that done.
        let line = SimpleText::from(node.value(name)?.replace('\\', "\\\\").as_str()).to_string();
        Some(line.trim().to_owned()).filter(|line| !line.is_empty())
    })
}

/// A property that holds for every line of the tree.
fn info(tree: &Tree, name: &str) -> Option<String> {
    first_value(before_moves(tree), name)
}

impl Header {
    pub(super) fn read(
        tree: &Tree,
        line: &[Node<'_>],
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Error> {
        refuse_other_games(tree)?;
        let first_move = line.iter().position(|&node| node.has_move()).unwrap_or(line.len());
        let (before, after) = line.split_at(first_move.max(1));
        let has_info = |node: &&Node<'_>| {
            node.properties().any(|it| it.name().len() == 2 && GAME_INFO.contains(&it.name()))
        };
        let nodes: Vec<Node<'_>> =
            before.iter().chain(after.iter().filter(has_info)).copied().collect();
        let info = |name| first_value(nodes.iter().copied(), name);
        let handicap = match info("HA").map(|value| parse("HA", &value)) {
            Some(Prop::HA(stones)) => u32::try_from(stones).unwrap_or(0),
            _ => 0,
        };
        let size = size(tree)?;
        let (rules, rules_guessed) =
            info("RU").map_or((RuleSet::default(), true), |name| rules(&name, warnings));
        Ok(Self {
            size,
            komi: komi(tree, info("KM"), rules, warnings),
            handicap,
            rules,
            rules_guessed,
            players: ByColour { black: info("PB"), white: info("PW") },
            result: info("RE"),
            nodes: nodes.iter().map(|node| node.id()).collect(),
        })
    }

    pub(super) fn info(&self, tree: &Tree, name: &str) -> Option<String> {
        first_value(self.nodes.iter().map(|&id| tree.node(id)), name)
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
pub fn looks_like_hex(tree: &Tree) -> bool {
    let mut moves = tree.root().main_line().filter(|&node| node.has_move());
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

fn komi(
    tree: &Tree,
    value: Option<String>,
    rules: RuleSet,
    warnings: &mut Vec<Warning>,
) -> Option<Komi> {
    let number = |value: &str| match parse("KM", &value.replace(',', ".")) {
        Prop::KM(komi) if komi.is_finite() => Some(komi),
        _ => None,
    };
    let Some(value) = value else {
        let points = number(&tree.root().value("KO")?)?;
        warnings.push(Warning::new(format!("KO[{points}] was read as the komi")));
        return Some(Komi { points, in_stones: false });
    };
    let Some(written) = number(&value) else {
        warnings.push(Warning::new(format!("KM[{}] is no number: ignored", excerpt(&value))));
        return None;
    };
    let from_fox = tree.root().values("AP").any(|program| program.contains("foxwq"));
    let komi = Komi::from_written(written, from_fox, rules);
    if komi.points != written {
        warnings.push(Warning::new(format!("KM[{written}] was read as {} points", komi.points)));
    }
    Some(komi)
}

impl Komi {
    /// Fox writes the komi in hundredths, of a point or of a Chinese stone (two points). A komi
    /// that ends in a quarter must be in stones: 375 and 3.75 are both 7.5 points. So is one that
    /// is about half the usual komi: 350, and under area scoring 300 and 400.
    fn from_written(written: f64, from_fox: bool, rules: RuleSet) -> Self {
        let in_hundredths = written % 25.0 == 0.0 && (from_fox || written.abs() > 200.0);
        let number = if in_hundredths { written / 100.0 } else { written };
        let is_halved =
            written == 350.0 || (rules.counts_area() && [300.0, 400.0].contains(&written));
        let in_stones = number.abs() % 0.5 == 0.25 || is_halved;
        Self { points: if in_stones { 2.0 * number } else { number }, in_stones }
    }
}

/// The rules, and whether they are a guess.
fn rules(name: &str, warnings: &mut Vec<Warning>) -> (RuleSet, bool) {
    let quoted = excerpt(name);
    match RuleSet::read(name) {
        Ok((rules, true)) => (rules, false),
        Ok((rules, false)) => {
            let text = format!("RU[{quoted}] is understood only in part; it was read as {rules}");
            warnings.push(Warning::new(text));
            (rules, false)
        }
        Err(_) => {
            let is_area = name.to_lowercase().contains("area");
            let guess = if is_area { Rules::Chinese } else { Rules::Japanese };
            warnings.push(Warning::new(format!("RU[{quoted}] was read as {guess} rules")));
            (guess.into(), true)
        }
    }
}

/// The usual handicap stones, as the GTP specification places them. Servers differ on the third of
/// three, so it goes in the corner that `moves` leave alone the longer.
pub fn handicap_points(size: Size, stones: u32, moves: &[(Colour, Move)]) -> Option<PointSet> {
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
