//! Positions from SGF, as HexGui and Little Golem write it, and from diagrams.

use goseki_record::{self as sgf, Node, Source, Tree, Warning, sources};

use super::cell::quoted;
use super::{Board, Cell, Colour, Coords, Error, diagram};

/// A position read from a file.
///
/// ```
/// # use goseki_hex::{Colour, Record};
///
/// let record = Record::read(b"(;FF[4]GM[11]SZ[3];B[a2];W[swap-pieces];B[b2])")?;
/// assert_eq!(record.board.get("b1".parse()?), Some(Colour::White));
/// assert_eq!(record.to_play, Colour::White);
/// # Ok::<(), goseki_hex::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The stones.
    pub board: Board,
    /// The player to move: as the file says, or else White if Black has more stones.
    pub to_play: Colour,
    /// The repairs and guesses that reading took.
    pub warnings: Vec<Warning>,
}

/// Which position of a file to read, and how.
#[derive(Clone, Default)]
pub struct Pick {
    /// After this many moves, swaps and passes included.
    pub move_number: Option<usize>,
    /// The branch to take at each fork, from 1.
    pub branches: Vec<usize>,
    /// Overrules the file.
    pub to_play: Option<Colour>,
    /// The orientation of a diagram. SGF has only one.
    pub coords: Coords,
}

impl Record {
    /// Reads a diagram, or the end of the main line of the first game in an SGF file.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let source = sources(bytes, None).next().ok_or_else(|| Error::new("the file is empty"))?;
        Self::pick(source?, &Pick::default())
    }
}

#[doc(hidden)]
impl Record {
    pub fn pick(source: Source, pick: &Pick) -> Result<Self, Error> {
        let (board, turn, mut warnings) = if source.is_record() {
            let tree = source.tree()?;
            let (board, turn) = replay(&tree, pick)?;
            (board, turn, tree.warnings().to_vec())
        } else {
            check_move_number(pick, 0)?;
            let (board, turn) = diagram::read(&source.text(), pick.coords)?;
            (board, turn, Vec::new())
        };
        let to_play = pick.to_play.or(turn).unwrap_or_else(|| {
            let guess = board.turn_by_count();
            if board.cells().any(|cell| board.get(cell).is_some()) {
                warnings.push(Warning::new(format!(
                    "the file does not say who is to play; {} is assumed, from the count of stones",
                    guess.name()
                )));
            }
            guess
        });
        Ok(Self { board, to_play, warnings })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Place(Cell),
    Pass,
    SwapSides,
    SwapPieces,
}

/// The board at the picked move, and the player to move if the record tells.
fn replay(tree: &Tree, pick: &Pick) -> Result<(Board, Option<Colour>), Error> {
    refuse_other_games(tree)?;
    let root = tree.root();
    let size = root.main_line().find_map(|node| node.value("SZ"));
    let mut board = Board::of_size(size.as_deref().unwrap_or("11"))
        .map_err(|error| root.error(error.to_string()))?;
    let nodes: Vec<Node<'_>> = sgf::follow(tree, &pick.branches)?.collect();
    let moves = moves(tree, &nodes)?;
    check_move_number(pick, moves.len())?;
    let (mut moves, mut turn) = (moves.into_iter().enumerate().peekable(), None);
    for node in nodes {
        set_up(&mut board, node).map_err(|error| node.error(error.to_string()))?;
        if let Some((played, (_, colour, action))) = moves.next_if(|(_, (at, ..))| *at == node.id())
        {
            if pick.move_number == Some(played) {
                return Ok((board, Some(colour)));
            }
            let next = act(&mut board, colour, action);
            turn = Some(next.map_err(|error| node.error(format!("move {}: {error}", played + 1)))?);
        }
        turn = node.value("PL").and_then(|colour| colour.parse().ok()).or(turn);
    }
    Ok((board, turn))
}

fn check_move_number(pick: &Pick, moves: usize) -> Result<(), Error> {
    match pick.move_number {
        Some(number) if number > moves => {
            Err(Error::new(format!("there is no move {number}: the record has {moves}")))
        }
        _ => Ok(()),
    }
}

fn refuse_other_games(tree: &Tree) -> Result<(), Error> {
    const GO: &str =
        "this is a record of Go, not Hex: use `seki analyze`, or `seki check` for a problem";
    let event = tree.root().value("EV").unwrap_or_default().to_ascii_lowercase();
    let other = ["havannah", "connect6", "twixt"].into_iter().find(|game| event.starts_with(game));
    let has_hex_points = || {
        let stones = |node| {
            ["B", "W", "AB", "AW"].into_iter().flat_map(move |name| Node::values(node, name))
        };
        tree.nodes().flat_map(stones).any(|value| value.parse::<Cell>().is_ok())
    };
    match (tree.root().value("GM").as_deref().map(str::trim), other) {
        (Some("11"), _) => Ok(()),
        (Some("1"), _) => Err(Error::new(GO)),
        (Some(game), _) => Err(Error::new(format!("GM is {}, and Hex is GM[11]", quoted(game)))),
        (None, Some(game)) => Err(Error::new(format!("this is a record of {game}, not Hex"))),
        (None, None) if sgf::looks_like_hex(tree) || has_hex_points() => Ok(()),
        (None, None) => Err(Error::new(GO)),
    }
}

/// The moves of a line, each with its node. Resigning is no move.
fn moves(tree: &Tree, nodes: &[Node<'_>]) -> Result<Vec<(sgf::NodeId, Colour, Action)>, Error> {
    let (mut moves, mut exchanged) = (Vec::new(), None);
    for &node in nodes {
        let written = |(name, colour)| Some((colour, node.value(name)?));
        let Some((colour, value)) =
            [("B", Colour::Black), ("W", Colour::White)].into_iter().find_map(written)
        else {
            continue;
        };
        let word = value.trim().to_ascii_lowercase();
        let action = match &*word {
            "resign" | "forfeit" => continue,
            "" | "pass" => Action::Pass,
            "swap-sides" => Action::SwapSides,
            "swap" | "swap-pieces" => Action::SwapPieces,
            _ => Action::Place(
                point(&word)
                    .map_err(|error| node.error(format!("move {}: {error}", moves.len() + 1)))?,
            ),
        };
        let is_exchanged = *exchanged.get_or_insert_with(|| {
            colour == Colour::White && letter_pair(&word).is_some() && is_little_golem(tree)
        });
        moves.push((node.id(), if is_exchanged { !colour } else { colour }, action));
    }
    // Old HexGui writes `swap-pieces` for a swap of sides, after which the same colour moves again.
    for at in 0..moves.len() {
        let (_, colour, action) = moves[at];
        let means_sides =
            || moves.get(at + 1).map_or_else(|| is_old_hexgui(tree), |next| next.1 == colour);
        if action == Action::SwapPieces && means_sides() {
            moves[at].2 = Action::SwapSides;
        }
    }
    Ok(moves)
}

/// Little Golem writes the first player's moves as `W`, though that player is Black.
fn is_little_golem(tree: &Tree) -> bool {
    let root = tree.root();
    !root.has("GM")
        || root.value("SO").is_some_and(|site| site.to_lowercase().contains("littlegolem"))
}

/// Whether the record is from HexGui 0.9 or earlier.
fn is_old_hexgui(tree: &Tree) -> bool {
    let program = tree.root().value("AP").unwrap_or_default();
    let minor =
        program.strip_prefix("HexGui:0.").and_then(|rest| rest.split('.').next()?.parse().ok());
    minor.is_some_and(|minor: u32| minor <= 9)
}

/// Reads HexGui's `c2` or Little Golem's `cb`.
fn point(text: &str) -> Result<Cell, Error> {
    letter_pair(text.trim()).map_or_else(|| text.parse(), Ok)
}

fn letter_pair(text: &str) -> Option<Cell> {
    let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = text.as_bytes() else { return None };
    Cell::new((column - b'a').into(), (row - b'a').into())
}

fn set_up(board: &mut Board, node: Node<'_>) -> Result<(), Error> {
    for (name, stone) in [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))] {
        for value in node.values(name).filter(|value| !value.trim().is_empty()) {
            let (one, other) = value.split_once(':').unwrap_or((&value, &value));
            let (one, other) = (point(one)?, point(other)?);
            let between =
                |part: fn(Cell) -> usize| part(one).min(part(other))..=part(one).max(part(other));
            for column in between(Cell::column) {
                let mut cells = between(Cell::row).filter_map(|row| Cell::new(column, row));
                cells.try_for_each(|cell| board.set(cell, stone))?;
            }
        }
    }
    Ok(())
}

/// Makes a move, and returns the colour that plays next.
fn act(board: &mut Board, colour: Colour, action: Action) -> Result<Colour, Error> {
    match action {
        Action::Place(cell) if board.get(cell).is_some() => {
            return Err(Error::new(format!("{cell} already holds a stone")));
        }
        Action::Place(cell) => board.set(cell, Some(colour))?,
        Action::Pass => {}
        Action::SwapSides => return Ok(colour),
        Action::SwapPieces if board.columns() != board.rows() => {
            return Err(Error::new("pieces can be swapped only on a square board"));
        }
        Action::SwapPieces => *board = board.transposed(|stone| !stone),
    }
    Ok(!colour)
}
