//! The exact count of a small area after best play, by alpha-beta search. Nobody has a ko threat.
//!
//! Under area rules, play goes on until both sides pass, and the area is counted as it stands.
//!
//! Under territory rules each move costs a point, which makes the same count one of territory and
//! prisoners. Two passes then start a clean-up, in which moves are free, to show which stones are
//! dead. Stones that it adds to a seki count for nothing, nor do a seki's eyes. It is played with
//! each side first and the mean is taken, so that an odd dame counts for nobody.

use goseki_dfpn::{Budget, Key};
use goseki_go::{ByColour, Colour};
use rustc_hash::FxHashMap;

use super::pruning::{Analysis, Pruning};
use super::rules::{Chains, Graph, Nodes, PASS, Position};

/// Longer lines are not followed, which bounds the stack.
const MAX_DEPTH: usize = 80;
const MOST_REMEMBERED: usize = 100_000;
/// This many positions are charged as one node of the budget, since they are cheaper to search.
const POSITIONS_PER_NODE: u32 = 4;
/// Values are in half points.
const POINT: i32 = 2;
/// In the order of moves, the worth of a liberty, of a captured stone, and of having always refuted.
const LIBERTY: i32 = 100;
const CAPTIVE: i32 = 400;
const REFUTING: i32 = 400;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Area,
    Territory,
    CleanUp,
}

/// An entry of the transposition table: bounds on the value for Black, and the best move so far.
#[derive(Clone, Copy)]
struct Known {
    low: i32,
    high: i32,
    best: u8,
}

impl Known {
    /// The bound that shows on which side of a threshold the value lies, if one does.
    fn decides(self, threshold: i32) -> Option<Value> {
        match self {
            Self { low, .. } if low >= threshold => Some(Value::of(low)),
            Self { high, .. } => (high < threshold).then(|| Value::of(high)),
        }
    }
}

/// A bound on a value. If it depends on repetitions, `repeats_at` is the depth of the earliest
/// repeated position, and the bound is not stored for any position below that.
#[derive(Clone, Copy)]
struct Value {
    halves: i32,
    repeats_at: usize,
}

impl Value {
    fn of(halves: i32) -> Self {
        Self { halves, repeats_at: usize::MAX }
    }
}

/// How often a move has been tried, and how often it has refuted the move before it.
#[derive(Clone, Copy, Default)]
struct History {
    tries: u32,
    refutations: u32,
}

impl History {
    fn promise(self) -> i32 {
        (REFUTING as u64 * u64::from(self.refutations + 1) / u64::from(self.tries + 2)) as i32
    }
}

/// What is kept from one count to the next.
#[derive(Default)]
pub(super) struct Counter<N> {
    known: FxHashMap<Key, Known>,
    histories: FxHashMap<(Phase, Colour, u8), History>,
    chains: Box<Chains<N>>,
    positions: u32,
}

struct AlphaBeta<'a, N> {
    counter: &'a mut Counter<N>,
    graph: &'a Graph<N>,
    budget: &'a mut Budget,
    path: Vec<Key>,
}

fn lead<N: Nodes>(nodes: ByColour<N>) -> i32 {
    POINT * (nodes.black.count() as i32 - nodes.white.count() as i32)
}

impl<N: Nodes> Counter<N> {
    /// Black's lead: in stones and territory, or in territory and prisoners from here on. `None` if
    /// the budget ends, a line is too long, or the mean of the two clean-ups is not a whole point.
    pub fn count(
        &mut self,
        graph: &Graph<N>,
        position: &Position<N>,
        by_area: bool,
        budget: &mut Budget,
    ) -> Option<i32> {
        if self.known.len() > MOST_REMEMBERED {
            self.known.clear();
            self.histories.clear();
        }
        let start = Position {
            marked: N::NONE,
            bans: None,
            threats: ByColour::default(),
            waiter: None,
            ..*position
        };
        let phase = if by_area { Phase::Area } else { Phase::Territory };
        let halves =
            AlphaBeta { counter: self, graph, budget, path: Vec::new() }.exact(&start, phase)?;
        (halves % POINT == 0)
            .then(|| (halves - if by_area { 0 } else { lead(start.stones) }) / POINT)
    }
}

impl<N: Nodes> AlphaBeta<'_, N> {
    /// Finds the value by null-window searches, as in MTD(f), starting from the lead in stones.
    fn exact(&mut self, position: &Position<N>, phase: Phase) -> Option<i32> {
        let (mut low, mut high, mut guess) = (i32::MIN, i32::MAX, lead(position.stones));
        while low < high {
            let threshold = guess + i32::from(guess == low);
            guess = self.test(position, phase, false, threshold)?.halves;
            *if guess < threshold { &mut high } else { &mut low } = guess;
        }
        Some(guess)
    }

    /// The value if play ends here, or a bound that shows on which side of `threshold` it lies.
    fn end(
        &mut self,
        position: &Position<N>,
        sure: ByColour<N>,
        (phase, threshold): (Phase, i32),
    ) -> Option<i32> {
        let graph = self.graph;
        let rest = graph.all & !sure.black & !sure.white;
        let reach = |colour: Colour| {
            let seeds = graph.around(position.stones[colour]) | graph.anchors[colour];
            graph.flood(seeds, position.empty(graph)).nodes
        };
        Some(match phase {
            Phase::Area => lead(ByColour::from_fn(|it| {
                sure[it] | rest & (position.stones[it] | reach(it) & !reach(!it))
            })),
            Phase::CleanUp => lead(ByColour::from_fn(|it| {
                sure[it] | rest & position.stones[it] & position.marked
            })),
            Phase::Territory => {
                let outer = std::mem::take(&mut self.path);
                let value = self.clean_up(position, threshold)?;
                self.path = outer;
                value
            }
        })
    }

    /// The mean of the two clean-ups, or a bound. To start is never a loss, since one may pass. So a side that
    /// reaches the threshold as the second to play reaches it in the mean.
    fn clean_up(&mut self, position: &Position<N>, threshold: i32) -> Option<i32> {
        let marked = !position.empty(self.graph) & self.graph.all;
        let start = |to_play| Position { to_play, marked, ko: PASS, ..*position };
        for first in [position.to_play, !position.to_play] {
            let bound = self.test(&start(first), Phase::CleanUp, false, threshold)?.halves;
            if (bound >= threshold) == (first == Colour::White) {
                return Some(bound);
            }
        }
        let mut exact = |first| self.exact(&start(first), Phase::CleanUp);
        Some((exact(Colour::Black)? + exact(Colour::White)?) / 2)
    }

    /// A null-window search. A result of at least `threshold` is a lower bound on the value, and a
    /// smaller one is an upper bound. `passed` says that another pass would end the phase.
    fn test(
        &mut self,
        position: &Position<N>,
        phase: Phase,
        passed: bool,
        threshold: i32,
    ) -> Option<Value> {
        let (graph, Counter { known, chains, positions, .. }) = (self.graph, &mut *self.counter);
        *positions += 1;
        let nodes = positions.is_multiple_of(POSITIONS_PER_NODE).into();
        if !self.budget.spend(nodes) || self.path.len() > MAX_DEPTH {
            return None;
        }
        let state = [phase as u8, passed.into(), position.to_play as u8, position.ko];
        let sets = [position.stones.black, position.stones.white, position.marked];
        let key = sets
            .iter()
            .fold(graph.key.with(u32::from_le_bytes(state).into()), |key, it| it.mixed_into(key));
        let stored = known.get(&key).copied();
        if let Some(value) = stored.and_then(|it| it.decides(threshold)) {
            return Some(value);
        }
        chains.find(graph, position);
        let analysis = Analysis::new(graph, position, chains, Pruning::ALL);
        let sure = ByColour::from_fn(|colour| analysis.sure(colour));
        let known = stored.unwrap_or(Known {
            low: lead(ByColour { white: graph.all & !sure.black, ..sure }),
            high: lead(ByColour { black: graph.all & !sure.white, ..sure }),
            best: PASS,
        });
        if let Some(value) = known.decides(threshold) {
            return Some(value);
        }
        if let Some(repeats_at) = self.path.iter().position(|&it| it == key) {
            let halves = self.end(position, sure, (phase, threshold))?;
            return Some(Value { halves, repeats_at });
        }
        let (mover, depth) = (position.to_play, self.path.len());
        let cost = if phase == Phase::Territory { POINT * mover.sign() } else { 0 };
        let (mut best, mut by, mut repeats_at) = (None::<i32>, PASS, usize::MAX);
        let is_enough = |halves: i32| (halves >= threshold) == (mover == Colour::Black);
        // To end the territory phase costs two clean-ups, so there the pass waits its turn.
        let is_content = passed
            && phase != Phase::Territory
            && is_enough(self.end(position, sure, (phase, threshold))?);
        let first = if is_content { Some(PASS) } else { stored.map(|it| it.best) };
        let history = |node| self.counter.histories.get(&(phase, mover, node)).copied();
        let moves = moves((graph, position), sure, first, |it| history(it).unwrap_or_default());
        self.path.push(key);
        for node in moves {
            let next = position.play(graph, node);
            let value = match node {
                PASS if passed => Value::of(self.end(position, sure, (phase, threshold))?),
                PASS => self.test(&next, phase, position.ko == PASS, threshold)?,
                _ => {
                    let after = self.test(&next, phase, false, threshold + cost)?;
                    Value { halves: after.halves - cost, ..after }
                }
            };
            repeats_at = repeats_at.min(value.repeats_at);
            if best.is_none_or(|best| mover.sign() * (value.halves - best) > 0) {
                (best, by) = (Some(value.halves), node);
            }
            let history = self.counter.histories.entry((phase, mover, node)).or_default();
            history.tries += 1;
            if is_enough(value.halves) {
                history.refutations += 1;
                repeats_at = value.repeats_at;
                break;
            }
        }
        self.path.pop();
        let halves = best?.clamp(known.low, known.high);
        if repeats_at < depth {
            return Some(Value { halves, repeats_at });
        }
        let (low, high) =
            if halves >= threshold { (halves, known.high) } else { (known.low, halves) };
        self.counter.known.insert(key, Known { low, high, best: by });
        Some(Value::of(halves))
    }
}

/// The legal moves and the pass, in the order of search. After the `first` come captures, and moves with a good
/// history. Self-ataris and moves on points whose owner is certain come after the pass.
fn moves<N: Nodes>(
    (graph, position): (&Graph<N>, &Position<N>),
    sure: ByColour<N>,
    first: Option<u8>,
    history: impl Fn(u8) -> History,
) -> Vec<u8> {
    let (empty, mover) = (position.empty(graph), position.to_play);
    let promise = |node: u8| {
        if node == PASS {
            return 0;
        }
        if (sure.black | sure.white).has(node) {
            return -100 * LIBERTY;
        }
        let chain = graph.flood(N::one(node), position.stones[mover] | N::one(node));
        let liberties = if chain.nodes.meets(graph.anchors[mover]) {
            4
        } else {
            (chain.border & empty).count().min(4)
        };
        match position.captures(graph, node).count() {
            0 if liberties == 1 => -LIBERTY * chain.nodes.count() as i32,
            captured => CAPTIVE * captured as i32 + LIBERTY * liberties as i32,
        }
    };
    let legal = empty.each().filter(|&it| it != position.ko && position.may_play(graph, it));
    let mut moves = Vec::from_iter(legal.chain([PASS]));
    moves.sort_by_cached_key(|&it| (Some(it) != first, -promise(it) - history(it).promise()));
    moves
}
