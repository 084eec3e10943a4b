//! An estimate for a position whose proof is out of reach: the network's values, averaged over the
//! likely lines by Monte Carlo graph search (Czech, Korus and Kersting, 2021). It uses the results
//! in the transposition table, but what it finds is never taken for a proof.

use goseki_dfpn::{Budget, Child, Game, Key, Visit};
use goseki_ownership::exp;
use rustc_hash::FxHashMap;

use super::guidance::UNIT;
use super::rules::{Nodes, PASS, Position};
use super::threads::Worker;

/// Longer lines are cut off, which bounds the stack.
const MAX_DEPTH: usize = 120;
/// The network is too sure of itself on hard positions, so its log-odds are divided by these.
const POLICY_TEMPERATURE: f32 = 3.0;
const VALUE_TEMPERATURE: f32 = 2.2;
/// The weight of a move's prior against its chance so far: the constant of the PUCT formula.
const EXPLORATION: f32 = 1.2;
/// An untried move is expected to be this much worse than its position looks.
const UNTRIED_HANDICAP: f32 = 0.2;

/// A position. Its chances are those of the player to move.
struct Node {
    forecast: f32,
    /// The mean of the network's forecast and the moves' chances, weighted by visits. It is exactly
    /// 0 or 1 once the position is settled, and is then searched no further.
    chance: f32,
    visits: u32,
    tried: Vec<Edge>,
    /// Each move and its prior in 255ths, the likeliest last.
    untried: Vec<(u8, u8)>,
}

struct Edge {
    by: u8,
    prior: u8,
    to: u32,
    visits: u32,
}

impl Node {
    fn new(forecast: f32, untried: Vec<(u8, u8)>) -> Self {
        Self { forecast, chance: forecast, visits: 1, tried: Vec::new(), untried }
    }

    fn is_settled(&self) -> bool {
        self.chance == 0.0 || self.chance == 1.0
    }
}

/// Keeps an estimated chance away from 0 and 1, which mean that a position is settled.
fn unsettled(chance: f32) -> f32 {
    chance.clamp(0.001, 0.999)
}

/// The indices of the two nodes that stand for all lost and all won positions.
const LOST: u32 = 0;
const WON: u32 = 1;

/// One of those two, if the proof search has decided a position.
fn decided<N: Nodes>(worker: &Worker<N>, key: Key) -> Option<u32> {
    let numbers = worker.search.numbers(key)?;
    (numbers.win.min(numbers.loss) == 0).then_some(if numbers.win == 0 { WON } else { LOST })
}

/// The estimate of one question in one position, which more budget improves.
pub struct Estimate {
    nodes: Vec<Node>,
    indices: FxHashMap<Key, u32>,
    root: Option<u32>,
    path: Vec<u32>,
    children: Vec<Child<u8>>,
}

impl Default for Estimate {
    fn default() -> Self {
        let nodes = vec![Node::new(0.0, Vec::new()), Node::new(1.0, Vec::new())];
        let (path, children) = Default::default();
        Self { nodes, indices: FxHashMap::default(), root: None, path, children }
    }
}

impl Estimate {
    /// The most memory that one node of budget adds, spare capacity included.
    pub const NODE_BYTES: usize = 250;

    pub(super) fn improve<N: Nodes>(
        &mut self,
        worker: &mut Worker<N>,
        position: &Position<N>,
        budget: &mut Budget,
    ) {
        self.take_results(worker);
        let root = self.node_for(worker, position);
        self.root = Some(root);
        while !self.nodes[root as usize].is_settled() && budget.spend(1) {
            self.visit(worker, root, position);
        }
    }

    /// Settles the positions that the proof search has decided since they were met.
    fn take_results<N: Nodes>(&mut self, worker: &Worker<N>) {
        for (&key, &index) in &self.indices {
            if let Some(decided) = decided(worker, key) {
                self.nodes[index as usize] =
                    Node::new(self.nodes[decided as usize].chance, Vec::new());
            }
        }
        for at in (WON + 1..self.nodes.len() as u32).rev() {
            let node = &self.nodes[at as usize];
            if !node.is_settled() && !node.tried.is_empty() {
                self.back_up(at);
            }
        }
    }

    /// The chance that the player to move wins; 0 before any budget is spent on it.
    pub fn chance(&self) -> f32 {
        self.root.map_or(0.0, |root| self.nodes[root as usize].chance)
    }

    /// The most visited line.
    pub(super) fn line(&self) -> impl Iterator<Item = u8> {
        let first = self.root.and_then(|root| self.best(root));
        std::iter::successors(first, |edge| self.best(edge.to)).map(|edge| edge.by).take(MAX_DEPTH)
    }

    fn best(&self, at: u32) -> Option<&Edge> {
        let rank = |edge: &&Edge| {
            let chance = self.nodes[edge.to as usize].chance;
            (chance == 0.0, chance < 1.0, edge.visits)
        };
        self.nodes[at as usize].tried.iter().max_by_key(rank)
    }

    /// The index of a position's node. A new node starts with the network's value and policy.
    fn node_for<N: Nodes>(&mut self, worker: &mut Worker<N>, position: &Position<N>) -> u32 {
        let key = worker.game.key(position);
        if let Some(index) = self.indices.get(&key).copied().or_else(|| decided(worker, key)) {
            return index;
        }
        let game = &mut worker.game;
        self.children.clear();
        match game.expand(position, &mut self.children) {
            Visit::Won(..) => return WON,
            Visit::Open(_) if !self.children.is_empty() => {}
            _ => return LOST,
        }
        let (forecast, moves) = (game.guide.forecasts().0, game.guide.policy());
        let odds = f32::from(forecast.odds) / UNIT as f32;
        let weight = |odds: i32| exp(odds as f32 / UNIT as f32 / POLICY_TEMPERATURE);
        let total: f32 = moves.clone().map(|it| weight(it.1)).sum();
        let prior = |odds: i32| 1 + (254.0 * weight(odds) / total) as u8;
        let mut untried: Vec<(u8, u8)> = moves.map(|it| (it.0, prior(it.1))).collect();
        untried.sort_by_key(|&(_, prior)| prior);
        let index = self.nodes.len() as u32;
        self.indices.insert(key, index);
        let chance = 1.0 / (1.0 + exp(-odds / VALUE_TEMPERATURE));
        self.nodes.push(Node::new(unsettled(chance), untried));
        index
    }

    /// Follows the best PUCT scores down to one new position, and updates the chances on the way.
    fn visit<N: Nodes>(&mut self, worker: &mut Worker<N>, at: u32, position: &Position<N>) {
        let node = &self.nodes[at as usize];
        let exploration = EXPLORATION * (node.visits as f32).sqrt() / 255.0;
        let score = |edge: &Edge| match self.nodes[edge.to as usize].chance {
            1.0 => -1.0,
            chance => 1.0 - chance + exploration * f32::from(edge.prior) / (1 + edge.visits) as f32,
        };
        let known = node.tried.iter().map(score).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let fresh = node.untried.last().copied().filter(|&(_, prior)| {
            let hope = node.chance - UNTRIED_HANDICAP + exploration * f32::from(prior);
            known.is_none_or(|(_, score)| score < hope.max(0.0))
        });
        let repeated = if worker.game.repetition(position, PASS, u16::MAX).0 { LOST } else { WON };
        self.path.push(at);
        if let Some((by, prior)) = fresh {
            let next = position.play(&worker.game.graph, by);
            let to = self.node_for(worker, &next);
            let is_endless = self.path.contains(&to) || self.path.len() > MAX_DEPTH;
            let to = if is_endless { repeated } else { to };
            let node = &mut self.nodes[at as usize];
            node.untried.pop();
            node.tried.push(Edge { by, prior, to, visits: 1 });
        } else if let Some((index, _)) = known {
            let edge = &mut self.nodes[at as usize].tried[index];
            edge.visits += 1;
            if self.path.contains(&edge.to) || self.path.len() > MAX_DEPTH {
                edge.to = repeated;
            }
            let Edge { by, to, .. } = *edge;
            if !self.nodes[to as usize].is_settled() {
                let next = position.play(&worker.game.graph, by);
                self.visit(worker, to, &next);
            }
        }
        self.path.pop();
        self.nodes[at as usize].visits += 1;
        self.back_up(at);
    }

    /// Works out a node's chance afresh, since other lines may have changed those of its moves.
    fn back_up(&mut self, at: u32) {
        let node = &self.nodes[at as usize];
        let (mut sum, mut weight, mut best): (f32, f32, f32) = (node.forecast, 1.0, 0.0);
        for edge in &node.tried {
            let chance = 1.0 - self.nodes[edge.to as usize].chance;
            best = best.max(chance);
            if chance > 0.0 {
                sum += chance * edge.visits as f32;
                weight += edge.visits as f32;
            }
        }
        let node = &mut self.nodes[at as usize];
        node.chance = match best {
            1.0 => 1.0,
            0.0 if node.untried.is_empty() => 0.0,
            0.0 => unsettled(node.forecast / (1 + node.tried.len()) as f32),
            _ => unsettled(sum / weight),
        };
    }
}
