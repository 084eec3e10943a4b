//! A game of Go, and the positions along one line of it.

use std::io::Read;
use std::str::FromStr;

use goseki_go::{Board, ByColour, Colour, Move, Point, PointSet, RuleSet, Rules, Size};

use super::error::{Error, Tally, Warning};
use super::handicap::opening_handicap;
use super::header::Header;
use super::line::{Line, follow};
use super::position::{Foul, Position};
use super::result::GameResult;
use super::split::sources;
use super::tree::{Node, Tree};
use super::values;

/// A game or a problem, read from SGF, GIB, NGF, UGF or a text diagram.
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

/// The games of a file or stream, one at a time. One that cannot be read does not end the rest.
///
/// ```
/// let file = "(;SZ[9];B[cc]) (;SZ[9];B[pd]) (;SZ[13])".as_bytes();
/// # use goseki_record::records;
/// let readable: Vec<bool> = records(file).map(|game| game.is_ok()).collect();
/// assert_eq!(readable, [true, false, true]);
/// ```
pub fn records(reader: impl Read) -> impl Iterator<Item = Result<Record, Error>> {
    sources(reader, None).map(|source| Record::new(source?.tree()?, &[]))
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

    /// Finds the last position, and warns of illegal moves on the way.
    fn play_through(&mut self) {
        let (mut position, mut fouls) = (self.start(), Tally::new());
        for index in 0..self.line.moves.len() {
            match self.advance(&mut position) {
                Some(Foul::Suicide) if self.rule_set().suicide => {}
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
        self.header.komi.map(|komi| komi.points)
    }

    /// The number of handicap stones: as `HA` declares, or else as the opening shows. It is 0 in an
    /// even game.
    pub fn handicap(&self) -> u32 {
        match self.header.handicap {
            declared @ 2.. => declared,
            declared => declared.max(opening_handicap(&self.start().board, self.moves())),
        }
    }

    /// The rules that the record names, or else the Japanese.
    pub fn rule_set(&self) -> RuleSet {
        self.header.rules
    }

    /// The preset that is nearest to [`Record::rule_set`].
    pub fn rules(&self) -> Rules {
        self.header.rules.nearest()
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
        self.header.info(&self.tree, name)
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
            for (stone, points) in values::setup(node, self.size()).into_iter().flatten() {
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
}

#[doc(hidden)]
impl Record {
    pub fn new(tree: Tree, branches: &[usize]) -> Result<Self, Error> {
        let mut warnings = tree.warnings().to_vec();
        let nodes: Vec<Node<'_>> = follow(&tree, branches)?.collect();
        let header = Header::read(&tree, &nodes, &mut warnings)?;
        let line = Line::read(&tree, &header, &nodes, &mut warnings)?;
        let end = Position::new(Board::new(header.size), Colour::Black);
        let mut record = Self { tree, header, line, end, warnings };
        record.play_through();
        let stones = record.handicap();
        if !record.declares_handicap() && record.rule_set().compensation(stones) > 0 {
            let text = format!(
                "Black's first {stones} stones were read as a handicap, which HA does not declare"
            );
            record.warnings.push(Warning::new(text));
        }
        Ok(record)
    }

    /// Whether `HA` declares a handicap of several stones. Servers differ on what White gets for
    /// any other.
    pub fn declares_handicap(&self) -> bool {
        self.header.handicap >= 2
    }

    /// Whether nothing named rules that we know.
    pub fn rules_guessed(&self) -> bool {
        self.header.rules_guessed
    }

    /// Overrules what the record says.
    pub fn set_rules(&mut self, rules: RuleSet) {
        (self.header.rules, self.header.rules_guessed) = (rules, false);
    }

    /// Each margin for Black, in points, that the result can mean, the likeliest first.
    pub fn margins(&self) -> Vec<f64> {
        let in_stones = self.header.komi.filter(|komi| komi.in_stones).map(|komi| komi.points);
        let result = self.result().and_then(GameResult::read);
        result.map_or_else(Vec::new, |result| result.margins(in_stones))
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The node of a move of the line, by its number from 1.
    pub fn node_of_move(&self, move_number: usize) -> Node<'_> {
        self.tree.node(self.line.nodes[move_number - 1])
    }

    /// The side that starts, if `PL` or a first move tells.
    pub fn first_player(&self) -> Option<Colour> {
        self.line.first_player(&self.tree).map(|_| self.start().to_play)
    }

    /// The move in any node of the tree.
    pub fn move_at(&self, node: Node<'_>) -> Result<Option<(Colour, Move)>, Error> {
        let played = values::played(node, self.size()).map_err(|cause| node.error(cause))?;
        Ok(played.map(|played| (played.colour, played.choice)))
    }

    /// The points of a list such as `TR` or `AB`; none, if it holds anything else.
    pub fn points(&self, node: Node<'_>, name: &str) -> PointSet {
        values::points(node, name, self.size()).unwrap_or_default()
    }

    /// The labels of a node, as far as they are on the board.
    pub fn labels(&self, node: Node<'_>) -> Vec<(Point, String)> {
        values::labels(node, self.size())
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
