//! The state that a GTP controller builds up: the board, its history, komi, handicap and rules.

use super::protocol::Failure;
use crate::Budget;
use crate::fight::{self, Analysis, Detail};
use crate::go::{Board, Colour, Move, Point, PointSet, Rules, Size};
use crate::score::{self, Score};
use crate::sgf::{Foul, Position, Record};

pub(super) struct Game {
    pub position: Position,
    /// The position before each move.
    pub history: Vec<Position>,
    pub komi: f64,
    handicap: u32,
    /// The rules that the user or the controller named, which overrule a record's.
    pub chosen_rules: Option<Rules>,
    record_rules: Rules,
}

impl Game {
    pub fn new(size: Size, komi: f64, chosen_rules: Option<Rules>) -> Self {
        Self {
            position: Position::new(Board::new(size), Colour::Black),
            history: Vec::new(),
            komi,
            handicap: 0,
            chosen_rules,
            record_rules: Rules::default(),
        }
    }

    pub fn board(&self) -> &Board {
        &self.position.board
    }

    pub fn rules(&self) -> Rules {
        self.chosen_rules.unwrap_or(self.record_rules)
    }

    pub fn clear(&mut self, size: Size) {
        *self = Self::new(size, self.komi, self.chosen_rules);
    }

    /// Takes the record up to this many moves.
    pub fn load(&mut self, record: &Record, moves: usize) {
        self.history = record.positions().take(moves.saturating_add(1)).collect();
        self.position = self.history.pop().unwrap_or_else(|| record.start());
        self.komi = record.komi().unwrap_or(0.0);
        self.handicap = record.handicap();
        self.record_rules = record.rules();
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
            Some(Foul::Suicide) => self.rules().allows_suicide() && next.board != *self.board(),
            Some(Foul::OnAStone | Foul::Ko) => false,
        };
        is_legal.then_some(next)
    }

    pub fn play(&mut self, colour: Colour, choice: Move) -> Result<(), Failure> {
        let next = self.after(colour, choice).ok_or("illegal move")?;
        self.history.push(std::mem::replace(&mut self.position, next));
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Failure> {
        self.position = self.history.pop().ok_or("cannot undo")?;
        Ok(())
    }

    pub fn score(&self) -> Score {
        self.score_of(&self.position)
    }

    pub fn score_of(&self, position: &Position) -> Score {
        let options = score::Options {
            verify: false,
            rules: self.rules(),
            komi: self.komi,
            handicap: self.handicap,
            dead: None,
        };
        score::score(position, &options, &mut budget(score::Options::DEFAULT_NODES))
    }

    pub fn analysis(&self, at: Option<Point>, detail: Detail) -> Analysis {
        let options = fight::Options { rules: self.rules(), at, detail, verify: false };
        // A GUI waits for the answer, so one fight gets no more than the whole board would.
        let nodes = fight::Options::default().default_nodes();
        fight::analyze(self.board(), &options, &mut budget(nodes))
    }
}

/// The fuzzer tests the protocol, and would spend nearly all its time in searches of full length.
fn budget(nodes: u64) -> Budget {
    Budget::nodes(if cfg!(fuzzing) { 20 } else { nodes })
}
