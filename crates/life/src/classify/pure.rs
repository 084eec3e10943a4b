//! The paper's game, played on past the first capture.
//!
//! From 3x3 up, some white chain does not touch some black one. A capture then frees only the
//! chains that touch the captured one, the rest fight on, and a side may gain by giving up a short
//! chain for a long one. Each side plays for the most stones.

use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, Move, PointSet};
use rustc_hash::FxHashMap;

use crate::search::Turn;

/// Each chain of the paper's game has at least this many stones. Whoever captures so many has room
/// for two eyes, so the captors count as walls from then on.
const PURE_STONES: usize = 12;

/// Whether these chains play the paper's game: each is long, and each empty region next to them is
/// made of liberties that one black chain shares with one white chain, and touches no other stone.
pub fn is_pure(board: &Board, chains: &[PointSet]) -> bool {
    if chains.iter().any(|it| it.len() < PURE_STONES || it.components().count() > 1) {
        return false;
    }
    let is_shared = |space: PointSet| {
        let round = space.grown() & board.occupied();
        Colour::BOTH.into_iter().all(|colour| {
            let own = round & board.stones(colour);
            chains
                .iter()
                .any(|it| !own.is_empty() && own.is_subset(it) && space.is_subset(&it.grown()))
        })
    };
    let liberties = board.liberties(&PointSet::union(chains.iter().copied()));
    chains.iter().all(|chain| chain.grown().intersects(&liberties))
        && liberties.flood(&board.empty()).components().all(is_shared)
}

/// A set of chains, as bits in the order given.
type Chains = u64;

/// The liberties that one white chain shares with one black chain.
struct Entry {
    chains: ByColour<usize>,
    points: PointSet,
    /// The bits of `State::left` that count them.
    field: u128,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// The liberties left in each entry, each in its own bits.
    left: u128,
    /// The chains that are neither captured nor freed.
    in_play: Chains,
}

/// The chains of both sides that are captured from some position on.
type Losses = Chains;

pub struct Pure {
    board: Board,
    chains: Vec<PointSet>,
    entries: Vec<Entry>,
    sizes: Vec<i32>,
    black: Chains,
    /// The chains that each chain's capture frees.
    frees: Vec<Chains>,
    /// The bits of `State::left` that count each chain's liberties.
    fields: Vec<u128>,
    start: State,
    known: FxHashMap<State, ByColour<Losses>>,
}

impl Pure {
    /// The game of some pure chains, unless it is too large to write down.
    pub fn new(board: &Board, chains: &[PointSet]) -> Option<Self> {
        let in_play = 1_u64.checked_shl(chains.len() as u32)? - 1;
        let of_colour = |colour| {
            chains.iter().enumerate().filter(move |it| it.1.intersects(&board.stones(colour)))
        };
        let (mut entries, mut frees) = (Vec::new(), vec![0; chains.len()]);
        let mut fields = vec![0; chains.len()];
        let (mut shift, mut left) = (0, 0);
        for (black, one) in of_colour(Colour::Black) {
            for (white, other) in of_colour(Colour::White) {
                let points = board.liberties(one) & board.liberties(other);
                // Two chains that share a liberty touch by the time that either is captured.
                if one.grown().intersects(other) || !points.is_empty() {
                    frees[black] |= 1 << white;
                    frees[white] |= 1 << black;
                }
                if !points.is_empty() {
                    let width = points.len().ilog2() + 1;
                    let field = 1_u128.checked_shl(shift + width)? - (1 << shift);
                    entries.push(Entry { chains: ByColour { black, white }, points, field });
                    fields[black] |= field;
                    fields[white] |= field;
                    left |= (points.len() as u128) << shift;
                    shift += width;
                }
            }
        }
        Some(Self {
            board: board.clone(),
            chains: chains.to_vec(),
            entries,
            sizes: chains.iter().map(|chain| chain.len() as i32).collect(),
            black: of_colour(Colour::Black).fold(0, |all, (index, _)| all | 1 << index),
            frees,
            fields,
            start: State { left, in_play },
            known: FxHashMap::default(),
        })
    }

    pub fn is_of(&self, board: &Board, chains: &[PointSet]) -> bool {
        self.board == *board && self.chains == chains
    }

    /// The state after filling a liberty of an entry, and the chain that it captures.
    fn fill(&self, state: State, entry: &Entry, mover: Colour) -> Option<(State, Losses)> {
        let matters = state.in_play & (1 << entry.chains.black | 1 << entry.chains.white) != 0;
        if !matters || state.left & entry.field == 0 {
            return None;
        }
        let mut next = State { left: state.left - (1 << entry.field.trailing_zeros()), ..state };
        let is_smothered = |colour: Colour| {
            let chain = entry.chains[colour];
            state.in_play >> chain & 1 == 1 && next.left & self.fields[chain] == 0
        };
        if is_smothered(!mover) {
            let taken = entry.chains[!mover];
            next.in_play &= !(1 << taken | self.frees[taken]);
            return Some((next, 1 << taken));
        }
        (!is_smothered(mover)).then_some((next, 0))
    }

    fn stones(&self, chains: Chains) -> i32 {
        self.sizes.iter().enumerate().filter(|(bit, _)| chains >> bit & 1 == 1).map(|it| it.1).sum()
    }

    /// What a side gains. Of two equal gains, it prefers the one with fewer captures.
    fn gain(&self, side: Colour, lost: Losses) -> (i32, i32) {
        let (black, white) = (self.stones(lost & self.black), self.stones(lost & !self.black));
        (if side == Colour::Black { white - black } else { black - white }, -black - white)
    }

    /// The mover's best stone, by its entry, and what comes of it; `None` when the budget ends.
    fn best_fill(
        &mut self,
        state: State,
        mover: Colour,
        budget: &mut Budget,
    ) -> Option<Option<(usize, Losses)>> {
        let (mut best, mut best_rank) = (None, ((i32::MIN, 0), false));
        for index in 0..self.entries.len() {
            if let Some((next, taken)) = self.fill(state, &self.entries[index], mover) {
                let lost = taken | self.solve(next, budget)?[!mover];
                let rank = (self.gain(mover, lost), taken != 0);
                if rank > best_rank {
                    (best, best_rank) = (Some((index, lost)), rank);
                }
            }
        }
        Some(best)
    }

    /// The chains that are lost with each side to move. A pass answered by a pass ends the game.
    fn solve(&mut self, state: State, budget: &mut Budget) -> Option<ByColour<Losses>> {
        if let Some(&lost) = self.known.get(&state) {
            return Some(lost);
        }
        budget.spend(1).then_some(())?;
        let black = self.best_fill(state, Colour::Black, budget)?.map(|(_, lost)| lost);
        let white = self.best_fill(state, Colour::White, budget)?.map(|(_, lost)| lost);
        let stone = ByColour { black, white };
        let choose = |side: Colour, pass: Losses| {
            stone[side]
                .filter(|&lost| self.gain(side, lost) > self.gain(side, pass))
                .unwrap_or(pass)
        };
        let lost = ByColour::from_fn(|side| choose(side, choose(!side, 0)));
        self.known.insert(state, lost);
        Some(lost)
    }

    /// The state after a turn's moves, and the chains that they captured.
    fn replay(&self, turn: &Turn) -> (State, Losses) {
        turn.played.iter().fold((self.start, 0), |(state, lost), &(colour, played)| {
            let holds = |entry: &&Entry| played.point().is_some_and(|at| entry.points.contains(at));
            let filled =
                self.entries.iter().find(holds).and_then(|at| self.fill(state, at, colour));
            filled.map_or((state, lost), |(next, taken)| (next, lost | taken))
        })
    }

    /// The stones that are lost in best play.
    pub fn lost(&mut self, turn: &Turn, budget: &mut Budget) -> Option<PointSet> {
        let (state, taken) = self.replay(turn);
        let lost = taken | self.solve(state, budget)?[turn.to_play];
        let chains = self.chains.iter().enumerate().filter(|(bit, _)| lost >> bit & 1 == 1);
        Some(PointSet::union(chains.map(|(_, &chain)| chain)))
    }

    /// A best move, which is a pass if nothing more is captured either way and a pass keeps that so.
    pub fn best(&mut self, turn: &Turn, budget: &mut Budget) -> Option<Move> {
        let (state, mover) = (self.replay(turn).0, turn.to_play);
        let ahead = self.solve(state, budget)?;
        let stone = self.best_fill(state, mover, budget)?.filter(|&(_, lost)| {
            self.gain(mover, lost) == self.gain(mover, ahead[mover]) && ahead != ByColour::default()
        });
        let point =
            stone.and_then(|(index, _)| (self.entries[index].points - turn.points()).first());
        Some(point.map_or(Move::Pass, Move::Play))
    }

    /// Whether any chain has been captured.
    pub fn has_capture(&self, turn: &Turn) -> bool {
        self.replay(turn).1 != 0
    }
}
