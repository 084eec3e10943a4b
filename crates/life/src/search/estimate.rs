//! How a position looks when its proof is out of reach: the network's forecasts, averaged over
//! the likely lines (Monte Carlo graph search; Czech, Korus and Kersting, 2021). It takes in what
//! has been proved, and proves nothing.

use goseki_dfpn::{Budget, Child, Game, Key, Visit};
use rustc_hash::FxHashMap;

use super::guidance::UNIT;
use super::rules::{Nodes, PASS, Position};
use super::threads::Worker;

/// Longer lines are cut off, which bounds the stack.
const DEEPEST: usize = 120;
/// The network is too sure of itself on hard positions, so its log-odds are divided by these.
const MOVE_DOUBT: f32 = 3.0;
const RESULT_DOUBT: f32 = 2.2;
/// What a move's prior counts for, against its chance so far.
const CURIOSITY: f32 = 1.2;
/// An untried move is expected to be this much worse than its position looks.
const UNTRIED_HANDICAP: f32 = 0.2;

/// A position. Its chances are those of the player to move.
struct Spot {
    forecast: f32,
    /// The mean of the forecast and of the moves' chances, each by its visits. Exactly 0 or 1
    /// once there is nothing more to learn.
    chance: f32,
    visits: u32,
    tried: Vec<Way>,
    /// Each move and its prior in 255ths, the likeliest last.
    untried: Vec<(u8, u8)>,
}

struct Way {
    by: u8,
    prior: u8,
    to: u32,
    visits: u32,
}

impl Spot {
    fn new(forecast: f32, untried: Vec<(u8, u8)>) -> Self {
        Self { forecast, chance: forecast, visits: 1, tried: Vec::new(), untried }
    }

    fn is_settled(&self) -> bool {
        self.chance == 0.0 || self.chance == 1.0
    }
}

/// Keeps a chance that is only estimated apart from the settled ones.
fn unsettled(chance: f32) -> f32 {
    chance.clamp(0.001, 0.999)
}

/// The places of the two spots that stand for every lost and every won position.
const LOST: u32 = 0;
const WON: u32 = 1;

/// The estimate of one question in one position, which more budget improves.
pub struct Estimate {
    spots: Vec<Spot>,
    places: FxHashMap<Key, u32>,
    root: Option<u32>,
    path: Vec<u32>,
    children: Vec<Child<u8>>,
}

impl Default for Estimate {
    fn default() -> Self {
        let spots = vec![Spot::new(0.0, Vec::new()), Spot::new(1.0, Vec::new())];
        let (path, children) = Default::default();
        Self { spots, places: FxHashMap::default(), root: None, path, children }
    }
}

impl Estimate {
    /// The most that a node of budget adds to it, with the room that its collections keep spare.
    pub const NODE_BYTES: usize = 250;

    pub(super) fn improve<N: Nodes>(
        &mut self,
        worker: &mut Worker<N>,
        position: &Position<N>,
        budget: &mut Budget,
    ) {
        let root = self.place(worker, position);
        self.root = Some(root);
        while !self.spots[root as usize].is_settled() && budget.spend(1) {
            self.visit(worker, root, position);
        }
    }

    /// The chance that the player to move wins; 0 before any budget is spent on it.
    pub fn chance(&self) -> f32 {
        self.root.map_or(0.0, |root| self.spots[root as usize].chance)
    }

    /// The most visited line.
    pub(super) fn line(&self) -> impl Iterator<Item = u8> {
        let first = self.root.and_then(|root| self.best(root));
        std::iter::successors(first, |way| self.best(way.to)).map(|way| way.by).take(DEEPEST)
    }

    fn best(&self, at: u32) -> Option<&Way> {
        let rank = |way: &&Way| {
            let chance = self.spots[way.to as usize].chance;
            (chance == 0.0, chance < 1.0, way.visits)
        };
        self.spots[at as usize].tried.iter().max_by_key(rank)
    }

    /// Where a position's spot is. A new one has just the network's forecast.
    fn place<N: Nodes>(&mut self, worker: &mut Worker<N>, position: &Position<N>) -> u32 {
        let Worker { game, search: proofs } = worker;
        let key = game.key(position);
        if let Some(&place) = self.places.get(&key) {
            return place;
        }
        match proofs.numbers(key) {
            Some(numbers) if numbers.win == 0 => return WON,
            Some(numbers) if numbers.loss == 0 => return LOST,
            _ => {}
        }
        self.children.clear();
        match game.expand(position, &mut self.children) {
            Visit::Won(..) => return WON,
            Visit::Open(_) if !self.children.is_empty() => {}
            _ => return LOST,
        }
        let (forecast, moves) = game.guide.outlook();
        let odds = f32::from(forecast.odds) / UNIT as f32;
        let weight = |odds: i8| exp(f32::from(odds) / UNIT as f32 / MOVE_DOUBT);
        let total: f32 = moves.clone().map(|it| weight(it.1.odds)).sum();
        let prior = |odds: i8| 1 + (254.0 * weight(odds) / total) as u8;
        let mut untried: Vec<(u8, u8)> = moves.map(|it| (it.0, prior(it.1.odds))).collect();
        untried.sort_by_key(|&(_, prior)| prior);
        let place = self.spots.len() as u32;
        self.places.insert(key, place);
        self.spots.push(Spot::new(unsettled(1.0 / (1.0 + exp(-odds / RESULT_DOUBT))), untried));
        place
    }

    /// Follows the most urgent line to one new position.
    fn visit<N: Nodes>(&mut self, worker: &mut Worker<N>, at: u32, position: &Position<N>) {
        let spot = &self.spots[at as usize];
        let curiosity = CURIOSITY * (spot.visits as f32).sqrt() / 255.0;
        let urge = |way: &Way| match self.spots[way.to as usize].chance {
            1.0 => -1.0,
            chance => 1.0 - chance + curiosity * f32::from(way.prior) / (1 + way.visits) as f32,
        };
        let known = spot.tried.iter().map(urge).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let fresh = spot.untried.last().copied().filter(|&(_, prior)| {
            let hope = spot.chance - UNTRIED_HANDICAP + curiosity * f32::from(prior);
            known.is_none_or(|(_, urge)| urge < hope.max(0.0))
        });
        let repeated = if worker.game.repetition(position, PASS, u16::MAX).0 { LOST } else { WON };
        self.path.push(at);
        if let Some((by, prior)) = fresh {
            let next = position.play(&worker.game.graph, by);
            let to = self.place(worker, &next);
            let is_endless = self.path.contains(&to) || self.path.len() > DEEPEST;
            let to = if is_endless { repeated } else { to };
            let spot = &mut self.spots[at as usize];
            spot.untried.pop();
            spot.tried.push(Way { by, prior, to, visits: 1 });
        } else if let Some((index, _)) = known {
            let way = &mut self.spots[at as usize].tried[index];
            way.visits += 1;
            if self.path.contains(&way.to) || self.path.len() > DEEPEST {
                way.to = repeated;
            }
            let Way { by, to, .. } = *way;
            if !self.spots[to as usize].is_settled() {
                let next = position.play(&worker.game.graph, by);
                self.visit(worker, to, &next);
            }
        }
        self.path.pop();
        self.review(at);
    }

    /// Works out a spot's chance afresh, since other lines may have changed those of its moves.
    fn review(&mut self, at: u32) {
        let spot = &self.spots[at as usize];
        let (mut sum, mut weight, mut best): (f32, f32, f32) = (spot.forecast, 1.0, 0.0);
        for way in &spot.tried {
            let chance = 1.0 - self.spots[way.to as usize].chance;
            best = best.max(chance);
            if chance > 0.0 {
                sum += chance * way.visits as f32;
                weight += way.visits as f32;
            }
        }
        let spot = &mut self.spots[at as usize];
        spot.visits += 1;
        spot.chance = match best {
            1.0 => 1.0,
            0.0 if spot.untried.is_empty() => 0.0,
            0.0 => unsettled(spot.forecast / (1 + spot.tried.len()) as f32),
            _ => unsettled(sum / weight),
        };
    }
}

/// Roughly e to the power of `x`. Unlike `f32::exp`, it gives the same bits on every machine.
fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.clamp(-30.0, 30.0) / 256.0, |power, _| power * power)
}
