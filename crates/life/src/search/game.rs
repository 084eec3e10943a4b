//! A question as a game for the search: its moves, keys and zones.

use std::sync::{Arc, Mutex, PoisonError};

use goseki_dfpn::{Child, Game, Key, Patience, Search, Solved, Visit, Way};
use goseki_go::{ByColour, Colour, Point};
use rustc_hash::FxHashSet;

use super::goal::{Goal, Open, Stage};
use super::guidance::{Example, Guide, View};
use super::pruning::{
    Analysis, EquivalentMoves, Patterns, Pruning, Refutations, Spaces, Status, Zone, before_win,
};
use super::question::{Question, Threats};
use super::rules::{Chains, Effects, Graph, Nodes, PASS, Position, START};

/// The patterns of this many earlier questions are kept.
const KEPT_PATTERNS: usize = 7;

/// A move is first searched for this many nodes.
const FIRST_TRY: u64 = 24;

/// Solved positions that one thread sends to the others, each with the nodes that it took.
pub(super) type Proofs<N> = Vec<(Position<N>, Solved<u8, Zone<N>>, u32)>;

/// A question, translated from the points of the board to the nodes of a graph.
#[derive(Clone)]
pub(super) struct Posed<N> {
    graph: Arc<Graph<N>>,
    goal: Goal<N>,
    start: Position<N>,
}

impl<N: Nodes> Posed<N> {
    pub fn new(graph: &Arc<Graph<N>>, ko: Option<Point>, question: &Question) -> Self {
        let (goal, side) = (Goal::new(graph, question), question.side);
        let (holder, count) = question.threats_held();
        let waiter = matches!(question.threats, Threats::Removable(1..)).then_some(side);
        let bans = (question.threats == Threats::PassForKo).then_some(N::NONE);
        let start = Position {
            stones: graph.stones,
            marked: goal.stones(),
            to_play: side,
            ko: ko.filter(|_| bans.is_none()).and_then(|point| graph.node(point)).unwrap_or(PASS),
            bans,
            run: 0,
            threats: ByColour::from_fn(|colour| if colour == holder { count } else { 0 }),
            waiter,
            last: START,
            hash: Key::default(),
        };
        Self { graph: Arc::clone(graph), goal, start }
    }
}

/// What the search keeps of a position while it tries the moves.
pub(crate) struct Node<N> {
    refutations: Refutations<N>,
    equivalents: EquivalentMoves<N>,
    /// The peeps in lanes, which no zone closes.
    peeps: N,
    prospects: f32,
}

/// The game of the current question. It is reused for the next question, so that patterns and the
/// network's cached outputs survive.
pub(crate) struct LocalGame<N> {
    pub graph: Arc<Graph<N>>,
    pub(super) goal: Goal<N>,
    /// The scene, with the question's side to move.
    pub start: Position<N>,
    /// The only nodes that the first move may take.
    pub first_moves: Option<N>,
    pub guide: Guide,
    allowed_pruning: Pruning,
    pruning: Pruning,
    /// The salts of the questions in which play has repeated with no pass. All threads share the
    /// set.
    pub(super) cyclic: Arc<Mutex<FxHashSet<Key>>>,
    /// A hash of the graph and the goal. It is mixed into every key, so that questions can share a
    /// table.
    salt: Key,
    chains: Chains<N>,
    statuses: Vec<Status<N>>,
    spaces: Spaces,
    effects: Effects<N>,
    patterns: Patterns<N>,
    /// The patterns of earlier questions, by their salts, the oldest first.
    earlier_patterns: Vec<(Key, Patterns<N>)>,
    /// Collects the new proofs for the other threads. `None` outside a search on several threads.
    pub(super) outbox: Option<Proofs<N>>,
    /// The solved positions that the trainer wants, each with its winning move and its work.
    examples: Vec<(Position<N>, Option<u8>, u32)>,
}

impl<N: Nodes> LocalGame<N> {
    pub(super) fn new(posed: Posed<N>, guide: Guide, pruning: Pruning) -> Self {
        let Posed { graph, goal, start } = posed;
        Self {
            salt: goal.mixed_into(graph.key),
            graph,
            goal,
            start,
            first_moves: None,
            guide,
            allowed_pruning: pruning,
            pruning: pruning.for_rules(start.bans.is_some()),
            cyclic: Arc::default(),
            chains: Chains::default(),
            statuses: Vec::new(),
            spaces: Spaces::default(),
            effects: Effects::new(),
            patterns: Patterns::default(),
            earlier_patterns: Vec::new(),
            outbox: None,
            examples: Vec::new(),
        }
    }

    pub(super) fn pose(&mut self, Posed { graph, goal, start }: Posed<N>) {
        if graph.key != self.graph.key {
            self.spaces = Spaces::default();
        }
        let salt = goal.mixed_into(graph.key);
        if salt != self.salt {
            let earlier = &mut self.earlier_patterns;
            let same = earlier.iter().position(|&(key, _)| key == salt);
            let patterns = same.map(|at| earlier.remove(at).1).unwrap_or_default();
            if earlier.len() == KEPT_PATTERNS {
                earlier.remove(0);
            }
            earlier.push((self.salt, std::mem::replace(&mut self.patterns, patterns)));
        }
        (self.graph, self.goal, self.start, self.salt) = (graph, goal, start, salt);
        self.pruning = self.allowed_pruning.for_rules(start.bans.is_some());
        self.first_moves = None;
    }

    /// Whether the search of this question has met a repetition with no pass in it.
    pub(super) fn has_met_cycle(&self) -> bool {
        self.cyclic.lock().unwrap_or_else(PoisonError::into_inner).contains(&self.salt)
    }

    /// Switches to the leader's question.
    pub(super) fn follow(&mut self, leader: &Self) {
        self.pose(Posed {
            graph: Arc::clone(&leader.graph),
            goal: leader.goal.clone(),
            start: leader.start,
        });
        (self.first_moves, self.cyclic) = (leader.first_moves, Arc::clone(&leader.cyclic));
    }

    pub(super) fn add_patterns(&mut self, proofs: Proofs<N>) {
        for (position, solved, work) in proofs {
            self.patterns.insert(&self.graph, &position, solved, work);
        }
    }

    /// Gives the trainer its examples. Call it right after a search, while the table still knows
    /// how many nodes each move took.
    pub(super) fn write_examples(&mut self, search: &Search<Self>) {
        let Some(trainer) = self.guide.trainer.clone() else { return };
        self.guide.is_writing = true;
        for (position, won_by, work) in std::mem::take(&mut self.examples) {
            let mut children = Vec::new();
            if !matches!(self.expand(&position, &mut children), Visit::Open(_)) {
                continue;
            }
            let (input, (forecast, moves)) = (&self.guide.input, self.guide.forecasts());
            let place = won_by.map(|by| moves.clone().position(|it| it.0 == by));
            if place != Some(None) {
                let work_after = |by: u8| search.work(self.key(&position.child(&self.graph, by)));
                let moves = moves.map(|(by, it)| (it.odds, work_after(by)));
                let (key, odds, won_by) = (self.key(&position), forecast.odds, place.flatten());
                trainer.learn(Example { key, input, work, odds, moves: moves.collect(), won_by });
            }
        }
        self.guide.is_writing = false;
    }

    /// The nodes that may be played here, if they are empty and legal.
    pub fn allowed(&self, position: &Position<N>) -> N {
        self.first_moves.filter(|_| position.last == START).unwrap_or(self.graph.all)
    }

    /// The moves in lanes that are left out, in the position that was last expanded.
    pub fn left_out(&self, side: Colour) -> N {
        self.graph.lanes.iter().fold(N::NONE, |all, lane| all | lane.left_out(&self.chains, side))
    }

    /// The winner, if the position is decided with no search.
    pub fn settled(&mut self, position: &Position<N>) -> Option<Colour> {
        if let Stage::Won { winner, .. } = self.stage(position) { Some(winner) } else { None }
    }

    #[inline]
    fn stage(&mut self, position: &Position<N>) -> Stage<N> {
        self.chains.find(&self.graph, position);
        let analysis = Analysis::new(&self.graph, position, &self.chains, self.pruning);
        self.goal.stage(&analysis, &mut self.statuses, &mut self.spaces)
    }

    /// A lane is closed only while its guard, its mouth and its peep are all as they are.
    fn with_lanes(&self, zone: Zone<N>) -> Zone<N> {
        let lanes = self.graph.lanes.iter().map(|lane| lane.guard | lane.mouth | lane.peep);
        lanes.filter(|&nodes| zone.nodes.meets(nodes)).fold(zone, |zone, nodes| zone | nodes.into())
    }

    fn zone(&self, zone: Zone<N>) -> Zone<N> {
        if self.pruning.zones { self.with_lanes(zone) } else { self.graph.all.into() }
    }

    /// Decides the position by static analysis, or lists its moves with their initial proof
    /// numbers.
    pub fn expand(&mut self, position: &Position<N>, children: &mut Vec<Child<u8>>) -> Visit<Self> {
        let mover = position.to_play;
        let Open { presser, held, focus } = match self.stage(position) {
            Stage::Won { winner, zone } if winner == mover => {
                return Visit::Won(self.zone(zone), None);
            }
            Stage::Won { zone, .. } => return Visit::Lost(self.zone(zone)),
            Stage::Open(open) => open,
        };

        let mut moves =
            self.effects.find(&self.graph, position, &self.chains) & !self.left_out(mover);
        // A guarded mouth is like a suicide: whether it may be played depends on the stones round it.
        let suicides = self.chains.empty & !moves & !self.graph.peeps;
        if position.ko != PASS && position.threats[mover] == 0 {
            moves &= !N::one(position.ko);
        }
        let is_limited = self.allowed(position) != self.graph.all;
        moves &= self.allowed(position);

        // If the presser passes, the holder passes too and nothing is gained. So the presser's pass
        // is searched only if it lifts a ko ban, waits out the threats, or first moves are limited.
        let may_pass =
            mover != presser || is_limited || position.ko != PASS || position.waiter == Some(mover);
        let (graph, chains, effects) = (&*self.graph, &self.chains, &self.effects);
        let (view, key) = (
            View { graph, position, chains, effects, focus: &focus, fight: self.goal.name },
            self.key(position),
        );
        let may_merge = self.pruning.equivalent_moves && !is_limited;
        let candidates = if may_merge { moves & !self.start.marked } else { N::NONE };
        let equivalents = EquivalentMoves::find(graph, chains, mover, candidates);
        let guesses = self.guide.guess(&view, key, may_pass, moves & !equivalents.spare);
        let spares = equivalents.spare.each().filter_map(|node| {
            let class = equivalents.of(node);
            Some((node, guesses.iter().find(|it| it.0 != PASS && class.has(it.0))?.1))
        });
        for (by, guess) in guesses.iter().copied().chain(spares) {
            let next = if by == PASS {
                position.pass()
            } else {
                position.step(graph, by, effects[by].captured)
            };
            children.push(Child { by, key: next.key(self.salt), guess });
        }
        children.sort_unstable_by_key(|it| (it.by != PASS, it.guess.loss, it.by));
        let refutations = Refutations::new(suicides, held.filter(|_| !may_pass));
        Visit::Open(Node {
            refutations,
            equivalents,
            peeps: moves & graph.peeps,
            prospects: self.guide.prospects(),
        })
    }
}

impl<N: Nodes> Game for LocalGame<N> {
    type Position = Position<N>;
    type Move = u8;
    type Zone = Zone<N>;
    type Node = Node<N>;

    fn key(&self, position: &Position<N>) -> Key {
        match self.first_moves {
            Some(moves) if position.last == START => position.key(moves.mixed_into(self.salt)),
            _ => position.key(self.salt),
        }
    }

    fn visit(&mut self, position: &Position<N>, children: &mut Vec<Child<u8>>) -> Visit<Self> {
        if position.last != START
            && let Some(Solved { won, by, zone }) = self.patterns.find(&self.graph, position)
        {
            return if won { Visit::Won(zone, by) } else { Visit::Lost(zone) };
        }
        self.expand(position, children)
    }

    fn play(&mut self, position: &Position<N>, _: &Node<N>, by: u8) -> Position<N> {
        position.child(&self.graph, by)
    }

    fn won(&mut self, position: &Position<N>, _: &Node<N>, by: u8, after: Zone<N>) -> Zone<N> {
        let spends_threat = by != PASS && by == position.ko;
        self.with_lanes(before_win(&self.graph, position, by, after))
            | if spends_threat { N::KO } else { N::NONE }.into()
    }

    fn refute(&mut self, position: &Position<N>, node: &mut Node<N>, by: u8, after: Zone<N>) {
        let equivalence = node.equivalents.refute(&self.graph, position, by, after);
        node.refutations.add(&self.graph, position, by, equivalence, after);
    }

    #[inline]
    fn is_open(&self, node: &Node<N>, by: u8) -> bool {
        by == PASS
            || node.peeps.has(by)
            || !node.equivalents.spare.has(by) && node.refutations.is_open(node.equivalents.of(by))
    }

    fn lost(&mut self, position: &Position<N>, node: &Node<N>) -> Zone<N> {
        let wants_threat = position.ko != PASS && node.refutations.is_open(N::one(position.ko));
        self.with_lanes(node.refutations.conclude(&self.graph, position))
            | if wants_threat { N::KO } else { N::NONE }.into()
    }

    fn repetition(&mut self, position: &Position<N>, by: u8, moves: u16) -> (bool, Zone<N>) {
        let is_cycle =
            by != PASS && moves <= u16::from(position.run) + 1 && position.bans.is_none();
        if is_cycle {
            self.cyclic.lock().unwrap_or_else(PoisonError::into_inner).insert(self.salt);
        }
        let holder = match self.stage(position) {
            _ if is_cycle && self.goal.wins_cycles => self.goal.side,
            Stage::Won { winner, .. } => winner,
            Stage::Open(open) => !open.presser,
        };
        (position.to_play == holder, self.graph.all.into())
    }

    fn proved(&mut self, position: &Position<N>, solved: Solved<u8, Zone<N>>, work: u32) {
        // A move that the proof does not use only put off the real one, and is no example.
        let is_idle = solved.by.is_some_and(|by| by != PASS && !solved.zone.nodes.has(by));
        if let Some(by) = solved.by.filter(|_| !is_idle && work > 1)
            && matches!(self.expand(position, &mut Vec::new()), Visit::Open(_))
        {
            self.guide.learn(by, work);
        }
        if !is_idle
            && self.guide.trainer.as_ref().is_some_and(|it| it.wants(self.key(position), work))
        {
            self.examples.push((*position, solved.by.filter(|_| solved.won), work));
        }
        if work > 1 && position.last != START && self.pruning.patterns {
            self.patterns.insert(&self.graph, position, solved, work);
            self.outbox.iter_mut().for_each(|outbox| outbox.push((*position, solved, work)));
        }
    }

    /// The same position with no ko threats.
    fn simpler(&self, position: &Position<N>) -> Option<Key> {
        (position.threats != ByColour::default()).then(|| {
            self.key(&Position { threats: ByColour::default(), waiter: None, ..*position })
        })
    }

    /// A proof in which no ko ban mattered holds for any threats. Otherwise it still holds if the
    /// winner gains threats or the loser gives them up.
    fn carries(&self, position: &Position<N>, way: Way, won: bool, zone: Zone<N>) -> bool {
        let needs_ko = zone.nodes.meets(N::KO);
        let winner_has_threats = (position.threats[position.to_play] > 0) == won;
        match way {
            Way::FromSimpler => !needs_ko || winner_has_threats,
            Way::ToSimpler => position.waiter.is_none() && !(needs_ko && winner_has_threats),
        }
    }

    fn prospects(&self, node: &Node<N>) -> f32 {
        node.prospects
    }

    fn patience(&self) -> Patience {
        Patience::Nodes(FIRST_TRY)
    }
}
