//! A game of Go, and the positions along one line of it.

use std::io::Read;
use std::str::FromStr;

use super::error::{Error, Tally, Warning};
use super::header::{self, Header};
use super::position::{Foul, Position};
use super::split::Sources;
use super::tree::{Node, NodeId, Tree};
use super::values;
use crate::go::{Board, ByColour, Colour, Move, PointSet, Rules, Size};

/// A game or a problem, read from SGF or from a text diagram.
///
/// A record follows one line of play: the main line, or the one that [`Record::variation`] picks.
#[derive(Clone, Debug)]
pub struct Record {
    tree: Tree,
    header: Header,
    line: Line,
    end: Position,
    warnings: Vec<Warning>,
}

/// What happens along a line of nodes.
#[derive(Clone, Debug, Default)]
struct Line {
    moves: Vec<(Colour, Move)>,
    /// The node of each move.
    nodes: Vec<NodeId>,
    /// The nodes that set up stones or the turn, each after the number of moves before it.
    setups: Vec<(usize, NodeId)>,
    /// Handicap stones that the file implies and does not place.
    implied: PointSet,
    /// Whose turn it is if nothing else tells.
    white_starts: bool,
}

/// The games of a file or stream, one at a time. One that cannot be read does not end the rest.
///
/// ```
/// let file = "(;SZ[9];B[cc]) (;SZ[9];B[pd]) (;SZ[13])".as_bytes();
/// let readable: Vec<bool> = goseki::sgf::records(file).map(|game| game.is_ok()).collect();
/// assert_eq!(readable, [true, false, true]);
/// ```
pub fn records(reader: impl Read) -> impl Iterator<Item = Result<Record, Error>> {
    Sources::new(reader).map(|source| Record::new(source?.tree()?, &[]))
}

impl Record {
    /// The first game in the bytes of a file.
    ///
    /// # Errors
    /// They hold no game of Go, or its main line leaves the board.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        records(bytes).next().unwrap_or_else(|| Err(Error::new("the file is empty")))
    }

    /// The same game along another line: `branches` holds the branch to take at each fork, from 1.
    /// After those, the line keeps to the first branch.
    ///
    /// # Errors
    /// The game has no such line, or it leaves the board.
    pub fn variation(self, branches: &[usize]) -> Result<Self, Error> {
        Self::new(self.tree, branches)
    }

    pub(crate) fn new(tree: Tree, branches: &[usize]) -> Result<Self, Error> {
        let mut warnings = tree.warnings().to_vec();
        let header = Header::read(&tree, &mut warnings)?;
        let line = Line::read(&tree, &header, branches, &mut warnings)?;
        let end = Position::new(Board::new(header.size), Colour::Black);
        let mut record = Self { tree, header, line, end, warnings };
        record.play_through();
        Ok(record)
    }

    /// Finds the last position, and warns of illegal moves on the way.
    fn play_through(&mut self) {
        let (mut position, mut fouls) = (self.start(), Tally::new());
        for index in 0..self.line.moves.len() {
            match self.advance(&mut position) {
                Some(Foul::Suicide) if self.rules().allows_suicide() => {}
                Some(foul) => fouls.add(foul, index),
                None => {}
            }
        }
        let warning = |foul: Foul, index: usize| {
            let (colour, choice) = self.line.moves[index];
            let what = match foul {
                Foul::OnAStone => "is played on a stone, which it replaces",
                Foul::Suicide => "is a suicide; the stones come off",
                Foul::Ko => "retakes a ko at once",
            };
            Warning::new(format!("move {} ({} {choice}) {what}", index + 1, colour.name()))
        };
        let found: Vec<Warning> = fouls.warnings(warning).collect();
        self.warnings.extend(found);
        self.end = position;
    }

    /// The width and height of the board.
    pub fn size(&self) -> Size {
        self.header.size
    }

    /// The komi in points, if the record gives it.
    pub fn komi(&self) -> Option<f64> {
        self.header.komi
    }

    /// The number of handicap stones that the record declares; 0 in an even game.
    pub fn handicap(&self) -> u32 {
        self.header.handicap
    }

    /// The rules that the record names, or else the Japanese.
    pub fn rules(&self) -> Rules {
        self.header.rules.unwrap_or_default()
    }

    /// Overrules what the record says.
    pub(crate) fn set_rules(&mut self, rules: Rules) {
        self.header.rules = Some(rules);
    }

    /// The players' names.
    pub fn players(&self) -> ByColour<Option<&str>> {
        ByColour::from_fn(|colour| self.header.players[colour].as_deref())
    }

    /// The result as it is written, such as `W+2.5`.
    pub fn result(&self) -> Option<&str> {
        self.header.result.as_deref()
    }

    /// Another property of the game by its SGF name, such as `DT` for the date, as one line.
    pub fn info(&self, name: &str) -> Option<String> {
        header::info(&self.tree, name)
    }

    /// The repairs and guesses that reading it took.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The moves of the line, passes included.
    pub fn moves(&self) -> &[(Colour, Move)] {
        &self.line.moves
    }

    /// The position before the first move, with the setup stones.
    pub fn start(&self) -> Position {
        let first = if self.line.white_starts { Colour::White } else { Colour::Black };
        let mut position = Position::new(Board::new(self.size()), first);
        position.board.set_all(&self.line.implied, Some(Colour::Black));
        self.set_up(&mut position);
        position
    }

    /// The position at the end of the line.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The position just before the move that follows `move_number` moves.
    ///
    /// # Errors
    /// The line has fewer moves.
    pub fn position(&self, move_number: usize) -> Result<Position, Error> {
        self.positions().nth(move_number).ok_or_else(|| {
            let last = self.line.moves.len();
            Error::new(format!("there is no move {move_number}: the line ends at move {last}"))
        })
    }

    /// The start, and then the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(self.start()), |position| {
            (position.move_number < self.line.moves.len()).then(|| {
                let mut next = position.clone();
                self.advance(&mut next);
                next
            })
        })
    }

    fn advance(&self, position: &mut Position) -> Option<Foul> {
        let (colour, choice) = self.line.moves[position.move_number];
        position.node = self.line.nodes[position.move_number];
        let foul = position.play(colour, choice);
        self.set_up(position);
        foul
    }

    /// Applies the setup that comes before the next move, and settles whose turn it is.
    fn set_up(&self, position: &mut Position) {
        let played = position.move_number;
        if let Some(&(colour, _)) = self.line.moves.get(played) {
            position.give_turn(colour);
        }
        let first = self.line.setups.partition_point(|&(before, _)| before < played);
        for &(_, id) in self.line.setups[first..].iter().take_while(|setup| setup.0 == played) {
            let node = self.tree.node(id);
            for (name, stone) in SETUP {
                let points = self.points(node, name);
                if !points.is_empty() {
                    position.board.set_all(&points, stone);
                    position.ko = None;
                }
            }
            if self.line.nodes.get(played) != Some(&id) {
                position.node = id;
                position.give_turn(values::player(node).unwrap_or(position.to_play));
            }
        }
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The node of a move of the line, by its number from 1.
    pub(crate) fn node_of_move(&self, move_number: usize) -> Node<'_> {
        self.tree.node(self.line.nodes[move_number - 1])
    }

    /// The side that starts, if `PL` or a first move tells.
    pub(crate) fn first_player(&self) -> Option<Colour> {
        let mut before_moves = self.line.setups.iter().take_while(|setup| setup.0 == 0);
        let is_told = !self.line.moves.is_empty()
            || before_moves.any(|&(_, id)| values::player(self.tree.node(id)).is_some());
        is_told.then(|| self.start().to_play)
    }

    /// The move in any node of the tree.
    pub(crate) fn move_at(&self, node: Node<'_>) -> Result<Option<(Colour, Move)>, Error> {
        let played = values::played(node, self.size()).map_err(|cause| node.error(cause))?;
        Ok(played.map(|played| (played.colour, played.choice)))
    }

    /// The points of a list such as `TR` or `AB`; none, if it holds anything else.
    pub(crate) fn points(&self, node: Node<'_>, name: &str) -> PointSet {
        values::points(node, name, self.size()).unwrap_or_default()
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

const SETUP: [(&str, Option<Colour>); 3] =
    [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))];

impl Line {
    fn read(
        tree: &Tree,
        header: &Header,
        branches: &[usize],
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Error> {
        let (mut line, mut irregular) = (Self::default(), Tally::new());
        for node in follow(tree, branches)? {
            let number = line.moves.len() + 1;
            if node.properties().any(|it| matches!(it.name(), "AB" | "AW" | "AE" | "PL")) {
                for (name, _) in SETUP {
                    values::points(node, name, header.size).map_err(|cause| node.error(cause))?;
                }
                line.setups.push((line.moves.len(), node.id()));
            }
            let at_move = |cause| node.error(format!("move {number}: {cause}"));
            if let Some(played) = values::played(node, header.size).map_err(at_move)? {
                line.moves.push((played.colour, played.choice));
                line.nodes.push(node.id());
                if played.is_irregular {
                    irregular.add((), (node, number, played.choice));
                }
            }
        }
        warnings.extend(irregular.warnings(|(), (node, number, choice)| {
            node.warning(format!("move {number} is not written as in SGF; it was read as {choice}"))
        }));
        warnings.extend(line.settle_handicap(tree, header));
        Ok(line)
    }

    /// `HA` with no stones, and White to start, means the usual star points.
    fn settle_handicap(&mut self, tree: &Tree, header: &Header) -> Option<Warning> {
        let (size, stones) = (header.size, header.handicap);
        let mut before_moves = self.setups.iter().take_while(|setup| setup.0 == 0);
        let is_placed = before_moves.any(|&(_, id)| {
            values::points(tree.node(id), "AB", size).is_ok_and(|points| !points.is_empty())
        });
        self.white_starts = stones >= 2 && is_placed;
        if stones < 2 || is_placed || self.moves.first()?.0 == Colour::Black {
            return None;
        }
        let stars = header::handicap_points(size, stones, &self.moves);
        self.implied = stars.unwrap_or_default();
        Some(Warning::new(match stars {
            Some(_) => format!("HA[{stones}] places no stones; the usual star points were assumed"),
            None => format!("HA[{stones}] places no stones, and there are no usual points for it"),
        }))
    }
}

/// The nodes from the root to the end of a line.
pub(crate) fn follow<'a>(
    tree: &'a Tree,
    branches: &[usize],
) -> Result<impl Iterator<Item = Node<'a>> + use<'a>, Error> {
    let mut last = tree.root();
    for (forks, &branch) in branches.iter().enumerate() {
        let Some(fork) = last.main_line().find(|node| node.children().nth(1).is_some()) else {
            let cause = format!("there is no such variation: the line has no fork {}", forks + 1);
            return Err(Error::new(cause));
        };
        last = branch.checked_sub(1).and_then(|index| fork.children().nth(index)).ok_or_else(
            || {
                let count = fork.children().count();
                fork.error(format!("there is no variation {branch}: this fork has {count}"))
            },
        )?;
    }
    let above: Vec<Node<'_>> = std::iter::successors(last.parent(), |node| node.parent()).collect();
    Ok(above.into_iter().rev().chain(last.main_line()))
}
