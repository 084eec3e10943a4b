//! What a record says of its game before the moves: the board, komi, handicap, rules and players.

use goseki_go::{ByColour, RuleSet, Rules, Size};
use sgf_parse::SimpleText;
use sgf_parse::go::Prop;

use super::error::{Error, Warning, excerpt};
use super::komi::Komi;
use super::result::GameResult;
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
        // sgf-parse refuses `HA[1]`, which servers write.
        let handicap = info("HA").and_then(|value| value.parse().ok()).unwrap_or(0);
        let size = size(tree)?;
        let (name, result) = (info("RU"), info("RE"));
        let (named, komi_in_rules) = name.as_ref().map_or((None, None), |it| rules(it, warnings));
        let result_in_stones =
            result.as_deref().and_then(GameResult::read).is_some_and(GameResult::is_in_stones);
        let counts_area = named.map_or(result_in_stones, RuleSet::counts_area);
        let komi = Komi::read(tree, info("KM"), counts_area, warnings)
            .or(komi_in_rules.map(Komi::in_points));
        let is_in_stones = result_in_stones || komi.is_some_and(|it| it.in_stones);
        Ok(Self {
            size,
            komi,
            handicap,
            rules: named.unwrap_or_else(|| guess_rules(name.as_deref(), is_in_stones, warnings)),
            rules_guessed: named.is_none(),
            players: ByColour { black: info("PB"), white: info("PW") },
            result,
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

/// The rules that a text names, if any are known, and a komi that it holds.
fn rules(name: &str, warnings: &mut Vec<Warning>) -> (Option<RuleSet>, Option<f64>) {
    let Ok((rules, is_whole, komi)) = RuleSet::read_with_komi(name) else { return (None, None) };
    if !is_whole {
        let name = excerpt(name);
        let text = format!("RU[{name}] is understood only in part; it was read as {rules}");
        warnings.push(Warning::new(text));
    }
    (Some(rules), komi)
}

/// The rules of a record that names none that we know. Only area scoring counts in stones.
fn guess_rules(name: Option<&str>, is_in_stones: bool, warnings: &mut Vec<Warning>) -> RuleSet {
    let is_area = is_in_stones || name.is_some_and(|it| it.to_lowercase().contains("area"));
    let guess = if is_area { Rules::Chinese } else { Rules::Japanese };
    let warning = |name| Warning::new(format!("RU[{}] was read as {guess} rules", excerpt(name)));
    warnings.extend(name.map(warning));
    guess.into()
}
