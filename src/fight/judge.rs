//! From the outcomes of single positions to a verdict and its lines.

use super::{Opening, Outcome, Trial, Verdict};
use crate::Budget;
use crate::go::{Board, ByColour, Colour, Move, Point, PointSet};

/// One safe move is enough, so every move gets this many nodes before any gets more.
const EASY_MOVE: u64 = 400;

/// A position of a fight: the moves played from the one on the board, and whose turn it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn<'a> {
    pub played: &'a [(Colour, Move)],
    pub to_play: Colour,
}

impl Turn<'_> {
    pub fn first(to_play: Colour) -> Self {
        Self { played: &[], to_play }
    }
}

/// A game that stands for a fight: the matrix, or the board itself.
pub(super) trait Referee {
    /// The result of best play, or `None` when the budget ends.
    fn outcome(&mut self, turn: Turn<'_>, budget: &mut Budget) -> Option<Outcome>;

    /// Whether that result is a seki, which may be less work than finding it.
    fn is_seki(&mut self, turn: Turn<'_>, budget: &mut Budget) -> Option<bool> {
        Some(self.outcome(turn, budget)? == Outcome::Seki)
    }

    /// The stones of both sides that are lost in an exchange by which `side` gains.
    fn exchanged(&mut self, _: Turn<'_>, _side: Colour, _: &mut Budget) -> Option<PointSet> {
        None
    }

    /// Best play to an outcome other than seki, as far as the budget goes.
    fn line(&mut self, turn: Turn<'_>, outcome: Outcome, budget: &mut Budget) -> Vec<Move>;
}

/// Puts the questions that make a verdict.
pub(super) struct Judge<'a> {
    pub referee: &'a mut dyn Referee,
    pub board: &'a Board,
    /// The empty points of the fight.
    pub points: PointSet,
}

impl Judge<'_> {
    /// The outcome with each side first.
    pub fn outcomes(&mut self, budget: &mut Budget) -> Option<ByColour<Outcome>> {
        let black = self.referee.outcome(Turn::first(Colour::Black), budget)?;
        let white = self.referee.outcome(Turn::first(Colour::White), budget)?;
        Some(ByColour { black, white })
    }

    /// The verdict for those outcomes. It is `Unknown` when the budget ends, and there is none
    /// when nobody is in danger.
    pub fn verdict(&mut self, first: ByColour<Outcome>, budget: &mut Budget) -> Option<Verdict> {
        use Outcome::{Exchange, Kill, Ko, Life, Seki};
        Some(match (first.black, first.white) {
            (Life, Life) => return None,
            (Seki, Seki) => self.kind_of_seki(budget).unwrap_or(Verdict::Unknown),
            (Ko, _) | (_, Ko) => Verdict::Ko,
            (Exchange(_), _) | (_, Exchange(_)) => Verdict::Exchange,
            (Kill(one), Kill(other)) if one == other => Verdict::Kills(one),
            (Kill(_), Kill(_)) => Verdict::FirstPlayerKills,
            (Kill(side), Seki) | (Seki, Kill(side)) => Verdict::KillsOrSeki(side),
            _ => Verdict::Unsettled,
        })
    }

    /// The stones that each side loses in the exchange that best play leads to, if it leads to one.
    pub fn exchange(
        &mut self,
        outcomes: ByColour<Outcome>,
        budget: &mut Budget,
    ) -> Option<ByColour<PointSet>> {
        let lost = Colour::BOTH.into_iter().find_map(|first| match outcomes[first] {
            Outcome::Exchange(side) => self.referee.exchanged(Turn::first(first), side, budget),
            _ => None,
        })?;
        Some(ByColour::from_fn(|colour| lost & self.board.stones(colour)))
    }

    fn kind_of_seki(&mut self, budget: &mut Budget) -> Option<Verdict> {
        let black = self.safe_move(self.board, Turn::first(Colour::Black), budget)?;
        let white = self.safe_move(self.board, Turn::first(Colour::White), budget)?;
        Some(match (black, white) {
            (None, None) => Verdict::CompleteSeki,
            (Some(_), Some(_)) => Verdict::Seki,
            _ => Verdict::SemiCompleteSeki,
        })
    }

    /// A move after which the fight is a seki, if there is one. `board` shows the turn's position.
    fn safe_move(
        &mut self,
        board: &Board,
        turn: Turn<'_>,
        budget: &mut Budget,
    ) -> Option<Option<Point>> {
        let mut hard = Vec::new();
        for (point, _) in self.legal_moves(board, turn.to_play) {
            match budget.capped(EASY_MOVE, |part| self.is_safe(turn, Move::Play(point), part)) {
                Some(true) => return Some(Some(point)),
                Some(false) => {}
                None => hard.push(point),
            }
        }
        for point in hard {
            if self.is_safe(turn, Move::Play(point), budget)? {
                return Some(Some(point));
            }
        }
        Some(None)
    }

    fn legal_moves(&self, board: &Board, colour: Colour) -> Vec<(Point, Board)> {
        let played = |point| {
            let mut after = board.clone();
            after.play(colour, point).ok().map(|_| (point, after))
        };
        let vacated = self.board.occupied() - board.occupied();
        (self.points | vacated).iter().filter_map(played).collect()
    }

    fn is_safe(&mut self, turn: Turn<'_>, next: Move, budget: &mut Budget) -> Option<bool> {
        let played = [turn.played, &[(turn.to_play, next)]].concat();
        self.referee.is_seki(Turn { played: &played, to_play: !turn.to_play }, budget)
    }

    /// Best play and every first move of one side. What the budget does not reach is unknown.
    pub fn opening(&mut self, colour: Colour, outcome: Outcome, budget: &mut Budget) -> Opening {
        let line =
            budget.share(0.5, |part| self.line(self.board, Turn::first(colour), outcome, part));
        let moves = self.legal_moves(self.board, colour);
        let trial = |(point, after): (Point, Board)| {
            let turn = Turn { played: &[(colour, Move::Play(point))], to_play: !colour };
            budget.share(0.5, |part| {
                let outcome = self.referee.outcome(turn, part).unwrap_or(Outcome::Unknown);
                Trial { point, outcome, line: self.line(&after, turn, outcome, part) }
            })
        };
        Opening { outcome, line, trials: moves.into_iter().map(trial).collect() }
    }

    /// Best play to an outcome. `board` shows the turn's position.
    pub fn line(
        &mut self,
        board: &Board,
        turn: Turn<'_>,
        outcome: Outcome,
        budget: &mut Budget,
    ) -> Vec<Move> {
        match outcome {
            Outcome::Unknown => Vec::new(),
            Outcome::Seki if self.is_safe(turn, Move::Pass, budget) == Some(true) => Vec::new(),
            Outcome::Seki => {
                self.safe_move(board, turn, budget).flatten().map(Move::Play).into_iter().collect()
            }
            _ => self.referee.line(turn, outcome, budget),
        }
    }
}
