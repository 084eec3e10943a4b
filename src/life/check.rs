//! A second opinion on a proof. It asks the search for nothing but the winner's moves, and tries
//! every defence against them on the real board: no zones, twins, patterns or table.

use rustc_hash::FxHashMap;

use super::{Aim, Need, Question, Reading, Scene, Threats};
use crate::go::{Board, Colour, Move, Point, PointSet, pass_alive};
use crate::search::Budget;

/// Lines are followed this far, which bounds the stack.
const DEEPEST: usize = 200;
/// This many positions are remembered, which bounds the memory.
const MOST_POSITIONS: usize = 60_000;

/// What the checker made of a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verified {
    /// Every defence was answered, in this many positions.
    Confirmed { positions: u64 },
    /// The proof is too large to replay within the budget.
    Unfinished,
    /// The supposed winner loses after these moves.
    Refuted(Vec<Move>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    board: Board,
    /// The stones that the question names and that still stand.
    marked: PointSet,
    to_play: Colour,
    ko: Option<Point>,
    threats: u8,
    /// Whether a pass now would remove the threats.
    is_waiting: bool,
}

struct Checker<'a, 'r> {
    scene: &'a Scene<'a>,
    question: &'a Question,
    reading: &'a mut Reading<'r>,
    winner: Colour,
    played: Vec<(Colour, Move)>,
    /// Each position met, and whether its check is finished.
    seen: FxHashMap<State, bool>,
}

/// Replays the proof that `winner` wins the question after the moves `played`.
pub(crate) fn verify(
    scene: &Scene,
    question: &Question,
    reading: &mut Reading,
    played: &[Move],
    to_play: Colour,
    winner: Colour,
    budget: &mut Budget,
) -> Verified {
    let marked = match question.aim {
        Aim::Capture { targets, keep, .. } => targets | keep,
        Aim::Live { stones } => stones,
    };
    let threats = match question.threats {
        Threats::None => 0,
        Threats::Held(_, count) | Threats::Removable(count) => count,
    };
    let mut checker = Checker {
        scene,
        question,
        reading,
        winner,
        played: Vec::new(),
        seen: FxHashMap::default(),
    };
    let mut state = State {
        board: scene.board.clone(),
        marked,
        to_play,
        ko: scene.ko,
        threats,
        is_waiting: false,
    };
    for &by in played {
        checker.played.push((state.to_play, by));
        let Some(next) = checker.after(&state, by) else { return checker.refuted() };
        state = next;
    }
    match checker.check(&state, budget) {
        Ok(()) => Verified::Confirmed { positions: checker.seen.len() as u64 + 1 },
        Err(failure) => failure,
    }
}

impl Checker<'_, '_> {
    fn refuted(&self) -> Verified {
        Verified::Refuted(self.played.iter().map(|&(_, by)| by).collect())
    }

    fn check(&mut self, state: &State, budget: &mut Budget) -> Result<(), Verified> {
        if let Some(winner) = self.decided(state) {
            return if winner == self.winner { Ok(()) } else { Err(self.refuted()) };
        }
        match self.seen.get(state) {
            Some(true) => return Ok(()),
            Some(false) if self.presser(state) != self.winner => return Ok(()),
            // The search may know a better move than the one that went round in a circle.
            Some(false) => return Err(Verified::Unfinished),
            None if !budget.spend(4)
                || self.played.len() > DEEPEST
                || self.seen.len() > MOST_POSITIONS =>
            {
                return Err(Verified::Unfinished);
            }
            None => self.seen.insert(state.clone(), false),
        };
        let moves: Vec<Move> = if state.to_play == self.winner {
            let answer = self
                .reading
                .answer(&self.played, state.to_play, budget)
                .ok_or(Verified::Unfinished)?;
            vec![answer.by.ok_or_else(|| self.refuted())?]
        } else {
            (state.board.empty() & self.scene.area)
                .iter()
                .map(Move::Play)
                .chain([Move::Pass])
                .collect()
        };
        for by in moves {
            self.played.push((state.to_play, by));
            match self.after(state, by) {
                Some(next) => self.check(&next, budget)?,
                None if state.to_play == self.winner => return Err(self.refuted()),
                None => {}
            }
            self.played.pop();
        }
        self.seen.insert(state.clone(), true);
        Ok(())
    }

    /// The state after a move, if it is legal.
    fn after(&self, state: &State, by: Move) -> Option<State> {
        let (mover, mut next) = (
            state.to_play,
            State { to_play: !state.to_play, ko: None, is_waiting: false, ..state.clone() },
        );
        let Move::Play(point) = by else {
            next.threats = if state.is_waiting { 0 } else { state.threats };
            next.is_waiting = mover == self.question.side
                && self.question.threats == Threats::Removable(state.threats);
            return Some(next);
        };
        if state.ko == Some(point) {
            let holder = if let Threats::Held(colour, _) = self.question.threats {
                colour
            } else {
                !self.question.side
            };
            next.threats = state.threats.checked_sub(1).filter(|_| mover == holder)?;
        }
        if state.board.get(point).is_some() || !self.scene.area.contains(point) {
            return None;
        }
        next.board.set(point, Some(mover));
        let captured = self.smothered(&next.board, !mover);
        next.board.remove(&captured);
        next.marked -= captured;
        next.ko = next.board.ko_after(point, &captured);
        self.smothered(&next.board, mover).is_empty().then_some(next)
    }

    /// A colour's stones that have no liberty and are no part of a wall.
    fn smothered(&self, board: &Board, colour: Colour) -> PointSet {
        board.stones(colour)
            - (board.empty().grown() | self.scene.walls).flood(&board.stones(colour))
    }

    fn has_captured(&self, state: &State) -> bool {
        match self.question.aim {
            Aim::Capture { targets, need: Need::Any, .. } => !targets.is_subset(&state.marked),
            Aim::Capture { targets, need: Need::All, .. } => !targets.intersects(&state.marked),
            Aim::Live { .. } => false,
        }
    }

    /// The side that loses endless play.
    fn presser(&self, state: &State) -> Colour {
        if self.has_captured(state) { !self.question.side } else { self.question.side }
    }

    /// The winner, if the stones show one. Where the search holds that stones are safe or have no
    /// room for two eyes, by rules that the tests compare with plain play, its word is taken.
    fn decided(&mut self, state: &State) -> Option<Colour> {
        let side = self.question.side;
        let alive = |colour: Colour| {
            let anchored = (self.scene.walls | (state.board.empty() - self.scene.area).grown())
                .flood(&state.board.stones(colour));
            (anchored | pass_alive(&state.board, colour).stones) & state.marked
        };
        let plainly = match self.question.aim {
            Aim::Live { stones } if !stones.intersects(&state.marked) => Some(!side),
            Aim::Live { .. } => (!alive(side).is_empty()).then_some(side),
            Aim::Capture { keep, .. } if !keep.is_subset(&state.marked) => Some(!side),
            Aim::Capture { keep, .. } if self.has_captured(state) => {
                keep.is_subset(&alive(side)).then_some(side)
            }
            Aim::Capture { need: Need::All, .. } => (!alive(!side).is_empty()).then_some(!side),
            Aim::Capture { targets, .. } => targets.is_subset(&alive(!side)).then_some(!side),
        };
        plainly.or_else(|| {
            self.reading
                .settled(&self.played, state.to_play)
                .map(|succeeds| if succeeds { side } else { !side })
        })
    }
}
