//! Slow searches on the real board that know only the rules.

use std::cell::OnceCell;

use goseki_go::{Board, ByColour, Colour, Point, PointSet, pass_alive};
use goseki_life::Outcome;
use rustc_hash::FxHashMap;

use super::positions::Enclosure;

/// Who captures first with best play. Two passes are a draw.
pub(super) fn first_capture(board: &Board, mover: Colour, after_pass: bool) -> Option<Colour> {
    let mut best = if after_pass { None } else { first_capture(board, !mover, true) };
    for point in board.empty().iter() {
        let mut next = board.clone();
        let Ok(taken) = next.play(mover, point) else { continue };
        match if taken.is_empty() { first_capture(&next, !mover, false) } else { Some(mover) } {
            Some(winner) if winner == mover => return Some(mover),
            None => best = None,
            Some(_) => {}
        }
    }
    best
}

/// The mover's best gain in stones of the `start` position, when nobody plays on the `vacated`
/// points, so that a chain next to one is safe.
pub(super) fn most_stones(
    start: &Board,
    board: &Board,
    vacated: PointSet,
    mover: Colour,
    after_pass: bool,
) -> i32 {
    let pass = if after_pass { 0 } else { -most_stones(start, board, vacated, !mover, true) };
    let play = |point| {
        let mut next = board.clone();
        let taken = next.play(mover, point).ok()?;
        let gain = (taken & start.occupied()).len() as i32;
        Some(gain - most_stones(start, &next, vacated | taken, !mover, false))
    };
    (board.empty() - vacated).iter().filter_map(play).fold(pass, i32::max)
}

/// The stones, whose turn it is, the point of a ko, and the ko threats that are left.
type State = (Board, Colour, Option<Point>, u8);

/// As many as a clean result must withstand.
const THREATS: u8 = 4;

/// Every position of an enclosure up to the capture of a long chain, solved.
pub(super) struct Tree<'a> {
    enclosure: &'a Enclosure,
    index: FxHashMap<State, usize>,
    /// Where each side can force the capture of the long enemy chain.
    kills: ByColour<Vec<bool>>,
    /// Where it can force that, or two eyes for its own.
    lives: ByColour<Vec<bool>>,
    /// The same tree with each side holding the threats, once a ko has called for it.
    with_threats: ByColour<OnceCell<Box<Self>>>,
}

impl<'a> Tree<'a> {
    /// The tree with no ko threats.
    pub fn grow(enclosure: &'a Enclosure) -> Self {
        Self::with_threats(enclosure, Colour::Black, 0)
    }

    /// The tree in which `holder` may retake a ko at once, so many times.
    fn with_threats(enclosure: &'a Enclosure, holder: Colour, threats: u8) -> Self {
        let long = ByColour { black: Some(enclosure.black), white: enclosure.white };
        let is_taken =
            |board: &Board, side: Colour| long[side].is_some_and(|at| board.get(at).is_none());
        let mut states: Vec<State> = vec![(enclosure.board.clone(), Colour::Black, None, threats)];
        let mut index: FxHashMap<State, usize> = [(states[0].clone(), 0)].into_iter().collect();
        let mut children: Vec<Vec<usize>> = Vec::new();
        while let Some((board, mover, ko, threats)) = states.get(children.len()).cloned() {
            let is_over = Colour::BOTH.into_iter().any(|side| is_taken(&board, side));
            let play = |point| {
                let mut next = board.clone();
                let retakes = ko == Some(point);
                let is_legal = !is_over && (!retakes || mover == holder && threats > 0);
                let taken = next.play(mover, point).ok().filter(|_| is_legal)?;
                let ko = next.ko_after(point, &taken);
                Some((next, !mover, ko, threats - u8::from(retakes)))
            };
            let next = enclosure.area.iter().filter_map(play).chain([(
                board.clone(),
                !mover,
                None,
                threats,
            )]);
            let number = |state: State| {
                *index.entry(state.clone()).or_insert_with(|| {
                    states.push(state);
                    states.len() - 1
                })
            };
            children.push(next.map(number).collect());
        }
        let has_two_eyes = |board: &Board, side: Colour| {
            long[side].is_some_and(|stone| pass_alive(board, side).stones.contains(stone))
        };
        let force = |side, goal: &dyn Fn(&Board) -> bool| forced(&states, &children, side, goal);
        Self {
            kills: ByColour::from_fn(|side| force(side, &|board| is_taken(board, !side))),
            lives: ByColour::from_fn(|side| {
                force(side, &|board| is_taken(board, !side) || has_two_eyes(board, side))
            }),
            index,
            enclosure,
            with_threats: ByColour::default(),
        }
    }

    /// Whether a side kills from a position. Short white stones die if Black lives.
    fn is_kill(&self, side: Colour, at: usize) -> bool {
        let is_short = side == Colour::Black && self.enclosure.white.is_none();
        if is_short { self.lives.black[at] } else { self.kills[side][at] }
    }

    /// Whether the outcome is true of the position. In a ko, the attacker must kill if it has the
    /// threats, fail if the defender has them, and with no threats kill just if it is favoured.
    pub fn allows(&self, board: &Board, mover: Colour, outcome: Outcome) -> bool {
        let at = self.index[&(board.clone(), mover, None, 0)];
        match outcome {
            Outcome::Kill(side) => self.is_kill(side, at),
            Outcome::Life(_) => {
                (self.lives.black[at] || self.lives.white[at])
                    && !self.kills.black[at]
                    && !self.kills.white[at]
            }
            Outcome::Seki => !self.lives.black[at] && !self.lives.white[at],
            Outcome::Ko { attacker, favours } => {
                let kills = |holder| {
                    let grow = || Box::new(Self::with_threats(self.enclosure, holder, THREATS));
                    let tree = self.with_threats[holder].get_or_init(grow);
                    tree.is_kill(attacker, tree.index[&(board.clone(), mover, None, THREATS)])
                };
                kills(attacker)
                    && !kills(!attacker)
                    && self.is_kill(attacker, at) == (favours == attacker)
            }
            Outcome::Exchange(_) => false,
        }
    }
}

/// The states from which `side` reaches the goal in a finite number of moves.
fn forced(
    states: &[State],
    children: &[Vec<usize>],
    side: Colour,
    goal: &dyn Fn(&Board) -> bool,
) -> Vec<bool> {
    let mut won: Vec<bool> = states.iter().map(|(board, ..)| goal(board)).collect();
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for at in (0..states.len()).rev() {
            let mut next = children[at].iter().map(|&child| won[child]);
            if !won[at]
                && if states[at].1 == side { next.any(|wins| wins) } else { next.all(|wins| wins) }
            {
                (won[at], has_grown) = (true, true);
            }
        }
    }
    won
}
