//! The state that a GTP controller builds up: the board, its history, komi, handicap and rules.

use std::str::FromStr;

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, KoRule, Move, ParseError, Point, PointSet, RuleSet, Size};
use goseki_record::write::{Draft, Properties};
use goseki_record::{Foul, Position, Record, opening_handicap};

use super::protocol::Failure;
use crate::fight::{self, Analysis, Detail};
use crate::score::{self, Score};
use crate::view::score::Scored;

pub(crate) struct Game {
    pub position: Position,
    /// The position before each move.
    pub history: Vec<Position>,
    pub komi: f64,
    handicap: u32,
    pub chosen: Chosen,
    record_rules: RuleSet,
    /// Dead stones that we passed over when asked to capture them. They count as alive until the
    /// board changes.
    pub conceded: PointSet,
}

/// What the user or the controller said of the rules, which overrules a record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chosen {
    pub rules: Option<RuleSet>,
    pub ko: Option<KoRule>,
    pub suicide: Option<bool>,
    /// Whether a ko may be retaken at once, and whether one stone may commit suicide. No rules allow
    /// either, but a controller that sets up positions by moves may want them.
    pub allows_retake: bool,
    pub allows_lone_suicide: bool,
    /// It holds for a record that gives none.
    pub komi: Option<f64>,
}

/// The move before which loading stops.
#[derive(Clone, Copy)]
pub(crate) enum Until {
    Number(usize),
    /// The first at this point.
    Point(Point),
}

impl FromStr for Until {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self::Number).or_else(|_| text.parse().map(Self::Point))
    }
}

impl Game {
    pub fn new(size: Size, komi: f64, chosen: Chosen) -> Self {
        Self {
            position: Position::new(Board::new(size), Colour::Black),
            history: Vec::new(),
            komi,
            handicap: 0,
            chosen,
            record_rules: RuleSet::default(),
            conceded: PointSet::EMPTY,
        }
    }

    pub fn board(&self) -> &Board {
        &self.position.board
    }

    pub fn rules(&self) -> RuleSet {
        let mut rules = self.chosen.rules.unwrap_or(self.record_rules);
        rules.ko = self.chosen.ko.unwrap_or(rules.ko);
        rules.suicide = self.chosen.suicide.unwrap_or(rules.suicide);
        rules
    }

    pub fn clear(&mut self, size: Size) {
        *self = Self::new(size, self.komi, self.chosen);
    }

    pub fn load(&mut self, record: &Record, until: Option<Until>) {
        let moves = until.and_then(|until| match until {
            Until::Number(number) => Some(number.saturating_sub(1)),
            Until::Point(point) => record.moves().iter().position(|it| it.1 == Move::Play(point)),
        });
        self.history = record.positions().take(moves.map_or(usize::MAX, |it| it + 1)).collect();
        self.position = self.history.pop().unwrap_or_else(|| record.start());
        let as_in_gnu_go = if record.handicap() == 0 { 5.5 } else { 0.5 };
        self.komi = record.komi().or(self.chosen.komi).unwrap_or(as_in_gnu_go);
        self.handicap = record.handicap();
        self.record_rules = record.rule_set();
        self.conceded = PointSet::EMPTY;
    }

    pub fn set_handicap(&mut self, stones: &PointSet) -> Result<(), Failure> {
        if !self.board().occupied().is_empty() {
            return Err("board not empty");
        }
        self.position.board.set_all(stones, Some(Colour::Black));
        self.position.give_turn(Colour::White);
        self.history.clear();
        self.handicap = stones.len() as u32;
        Ok(())
    }

    /// The position after a move, if the move is legal.
    pub fn after(&self, colour: Colour, choice: Move) -> Option<Position> {
        if choice.point().is_some_and(|point| !self.board().size().contains(point)) {
            return None;
        }
        let mut next = self.position.clone();
        let is_legal = match next.play(colour, choice) {
            None => true,
            Some(Foul::Suicide) if next.board == *self.board() => self.chosen.allows_lone_suicide,
            Some(Foul::Suicide) => self.rules().suicide,
            Some(Foul::Ko) => self.chosen.allows_retake,
            Some(Foul::OnAStone) => false,
        };
        let repeats = choice != Move::Pass && self.repeats(&next, self.rules().ko);
        (is_legal && !repeats).then_some(next)
    }

    /// Whether a superko rule forbids a move that leads to this position.
    pub fn repeats(&self, next: &Position, rule: KoRule) -> bool {
        let mut alike = self.history.iter().filter(|earlier| earlier.board == next.board);
        match rule {
            KoRule::Simple => false,
            KoRule::Positional => alike.next().is_some(),
            KoRule::Situational => alike.any(|earlier| earlier.to_play == next.to_play),
        }
    }

    pub fn play(&mut self, colour: Colour, choice: Move) -> Result<(), Failure> {
        let next = self.after(colour, choice).ok_or("illegal move")?;
        self.history.push(std::mem::replace(&mut self.position, next));
        if choice != Move::Pass {
            self.conceded = PointSet::EMPTY;
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Failure> {
        self.position = self.history.pop().ok_or("cannot undo")?;
        self.conceded = PointSet::EMPTY;
        Ok(())
    }

    pub fn score(&self) -> Score {
        let score = self.score_of(&self.position);
        if !score.dead.intersects(&self.conceded) {
            return score;
        }
        self.count(&self.position, Some(score.dead - self.conceded))
    }

    /// The count, with the record that was loaded.
    pub fn scored(&self, record: Record) -> Scored {
        let game = crate::Game { position: self.position.clone(), ..record.into() };
        Scored { game, score: self.score(), dispute: None }
    }

    /// The stones as a record's setup, with the komi, the rules and the turn.
    pub fn position_as_sgf(&self) -> String {
        let root = Properties::root(self.board()).turn(self.position.to_play);
        let root = root.text("KM", &self.komi.to_string()).text("RU", &self.rules().sgf_name());
        format!("{}\n", Draft::new(root))
    }

    /// The handicap that was set, or else the one that the opening moves show.
    fn handicap(&self) -> u32 {
        let Some(start) = self.history.first().filter(|_| self.handicap == 0) else {
            return self.handicap;
        };
        let later = self.history[1..].iter().chain([&self.position]);
        opening_handicap(&start.board, &later.filter_map(|it| it.last_move).collect::<Vec<_>>())
    }

    pub fn score_of(&self, position: &Position) -> Score {
        self.count(position, None)
    }

    fn count(&self, position: &Position, dead: Option<PointSet>) -> Score {
        let (rule_set, komi, handicap) = (self.rules(), self.komi, self.handicap());
        let options = score::Options { rule_set, komi, handicap, dead, ..Default::default() };
        score::score(position, &options, &mut budget(score::Options::DEFAULT_NODES))
    }

    pub fn analysis(&self, at: Option<Point>, detail: Detail) -> Analysis {
        let options = fight::Options { rules: self.rules().nearest(), at, detail, verify: false };
        // A GUI waits for the answer, so one fight gets no more than the whole board would.
        let nodes = fight::effort::POSITION;
        fight::analyze(self.board(), &options, &mut budget(nodes))
    }
}

/// The fuzzer tests the protocol, and would spend nearly all its time in searches of full length.
pub(super) fn budget(nodes: u64) -> Budget {
    Budget::nodes(if cfg!(fuzzing) { 20 } else { nodes })
}
