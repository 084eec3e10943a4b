//! The paper's game played on past the first capture.
//!
//! From 3x3 up, some white chain does not touch some black one. A capture then frees only the
//! chains that touch the captured one, the rest fight on, and a side may gain by giving up a short
//! chain for a long one. Each side plays for the most stones.

use rustc_hash::FxHashMap;

use super::Outcome;
use super::judge::{Referee, Turn};
use super::site::{Site, stones_of};
use crate::Budget;
use crate::go::{ByColour, Colour, Move, PointSet};

/// A set of chains, as bits in the site's order.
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

pub(super) struct Trade<'a> {
    site: &'a Site,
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

impl<'a> Trade<'a> {
    /// The game of a pure site, unless it is too large to write down.
    pub fn new(site: &'a Site) -> Option<Self> {
        let members = || site.members.iter().enumerate();
        let in_play = 1_u64.checked_shl(site.members.len() as u32)? - 1;
        let of_colour = |colour| members().filter(move |(_, member)| member.chain.colour == colour);
        let (mut entries, mut frees) = (Vec::new(), vec![0; site.members.len()]);
        let mut fields = vec![0; site.members.len()];
        let (mut shift, mut left) = (0, 0);
        for (black, one) in of_colour(Colour::Black) {
            for (white, other) in of_colour(Colour::White) {
                let points = one.chain.liberties & other.chain.liberties;
                // Two chains that share a liberty touch by the time that either is captured.
                if one.touches(other) || !points.is_empty() {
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
            site,
            entries,
            sizes: site.members.iter().map(|member| member.size() as i32).collect(),
            black: of_colour(Colour::Black).fold(0, |all, (index, _)| all | 1 << index),
            frees,
            fields,
            start: State { left, in_play },
            known: FxHashMap::default(),
        })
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
        self.sizes
            .iter()
            .enumerate()
            .filter(|(bit, _)| chains >> bit & 1 == 1)
            .map(|(_, n)| n)
            .sum()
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
    fn replay(&self, turn: Turn<'_>) -> (State, Losses) {
        turn.played.iter().fold((self.start, 0), |(state, lost), &(colour, played)| {
            let holds = |entry: &&Entry| played.point().is_some_and(|at| entry.points.contains(at));
            let filled =
                self.entries.iter().find(holds).and_then(|at| self.fill(state, at, colour));
            filled.map_or((state, lost), |(next, taken)| (next, lost | taken))
        })
    }

    fn losses(&mut self, turn: Turn<'_>, budget: &mut Budget) -> Option<Losses> {
        let (state, lost) = self.replay(turn);
        Some(lost | self.solve(state, budget)?[turn.to_play])
    }
}

impl Referee for Trade<'_> {
    fn outcome(&mut self, turn: Turn<'_>, budget: &mut Budget) -> Option<Outcome> {
        let lost = self.losses(turn, budget)?;
        let lead = self.gain(Colour::Black, lost).0;
        let winner = if lead > 0 || lead == 0 && turn.to_play == Colour::Black {
            Colour::Black
        } else {
            Colour::White
        };
        Some(match (lost & self.black != 0, lost & !self.black != 0) {
            (false, false) => Outcome::Seki,
            (true, true) => Outcome::Exchange(winner),
            _ => Outcome::Kill(winner),
        })
    }

    fn exchanged(&mut self, turn: Turn<'_>, _: Colour, budget: &mut Budget) -> Option<PointSet> {
        let lost = self.losses(turn, budget)?;
        let members = self.site.members.iter().enumerate();
        Some(stones_of(members.filter(|(bit, _)| lost >> bit & 1 == 1).map(|(_, member)| member)))
    }

    /// A kill is shown as far as its first capture, and an exchange to its end.
    fn line(&mut self, turn: Turn<'_>, outcome: Outcome, budget: &mut Budget) -> Vec<Move> {
        let ((mut state, mut taken), mut mover) = (self.replay(turn), turn.to_play);
        let mut filled: PointSet = turn.played.iter().filter_map(|(_, at)| at.point()).collect();
        let mut line = Vec::new();
        while (taken == 0 || matches!(outcome, Outcome::Exchange(_)))
            && let Some(ahead) = self.solve(state, budget).map(|lost| lost[mover])
            && ahead != 0
            && !line.ends_with(&[Move::Pass; 2])
        {
            let stone = self.best_fill(state, mover, budget).flatten();
            let best = stone.filter(|&(_, lost)| self.gain(mover, lost) == self.gain(mover, ahead));
            let played = best.and_then(|(index, _)| {
                let entry = &self.entries[index];
                Some(((entry.points - filled).first()?, self.fill(state, entry, mover)?))
            });
            if let Some((point, (next, captured))) = played {
                filled.insert(point);
                (state, taken) = (next, taken | captured);
            }
            line.push(played.map_or(Move::Pass, |(point, _)| Move::Play(point)));
            mover = !mover;
        }
        line
    }
}
