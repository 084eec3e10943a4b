//! The state that a GTP controller builds up: the board, its history, komi, handicap and rules.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, KoRule, Move, Point, PointSet, RuleSet, Size};
use goseki_record::{Foul, Position, Record};

use super::protocol::Failure;
use crate::fight::{self, Analysis, Detail};
use crate::score::{self, Score};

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

    /// Takes the record up to this many moves.
    pub fn load(&mut self, record: &Record, moves: usize) {
        self.history = record.positions().take(moves.saturating_add(1)).collect();
        self.position = self.history.pop().unwrap_or_else(|| record.start());
        self.komi = record.komi().unwrap_or(self.komi);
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
            // The suicide of one stone repeats the position, which no rules allow.
            Some(Foul::Suicide) => self.rules().suicide && next.board != *self.board(),
            Some(Foul::OnAStone | Foul::Ko) => false,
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

    pub fn score_of(&self, position: &Position) -> Score {
        self.count(position, None)
    }

    fn count(&self, position: &Position, dead: Option<PointSet>) -> Score {
        let (rule_set, komi, handicap) = (self.rules(), self.komi, self.handicap);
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
