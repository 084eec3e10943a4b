//! Depth-first proof-number search (Nagai, 2002).
//!
//! A result that needs the repetition of an earlier position holds only on its path, so it is
//! stored under a key of that path (after Kishimoto and Müller, 2004). Once the search is back at
//! the repeated position, the result needs nothing above it and holds everywhere.

use std::sync::Arc;

use super::path::Path;
use super::shared::Shared;
use super::table::Known;
use super::{Budget, Child, Game, Key, Numbers, Solved, Visit, Way};

/// Proof numbers saturate here, one short of the limits at the root.
const LARGEST: u32 = u32::MAX - 1;
/// Longer lines are left undecided, which bounds the stack.
const DEEPEST: u16 = 300;
/// A move looks this many times harder for each other thread that is searching it.
const CROWDING: u32 = 3;
const NO_REPETITION: u16 = u16::MAX;

/// A search and its table, which lasts from one call to the next.
pub struct Search<G: Game> {
    table: Arc<Shared<G::Move, G::Zone>>,
    path: Path,
    fresh: Vec<Child<G::Move>>,
    /// The moves of every position on the path, one after another.
    slots: Vec<Slot<G::Move>>,
}

type KnownOf<G> = Known<<G as Game>::Move, <G as Game>::Zone>;

#[derive(Clone, Copy)]
struct Slot<M> {
    child: Child<M>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    Open,
    Closed,
    Refuted,
}

/// A position while its moves are searched.
struct Frame<'a, G: Game> {
    position: &'a G::Position,
    node: G::Node,
    /// Where its moves start in `Search::slots`.
    first: usize,
    leans_on: u16,
}

/// The move to search next, and how the position stands.
struct Choice {
    index: usize,
    numbers: Numbers,
    second: u32,
}

impl<G: Game> Search<G> {
    /// A search whose table grows to at most this many bytes.
    pub fn new(bytes: usize) -> Self {
        Self::for_threads(bytes, 1)
    }

    /// The same, with a table that this many threads can share.
    pub fn for_threads(bytes: usize, threads: usize) -> Self {
        Self::on(Arc::new(Shared::new(bytes, threads)))
    }

    /// A search for another thread, with the same table.
    pub fn partner(&self) -> Self {
        Self::on(Arc::clone(&self.table))
    }

    fn on(table: Arc<Shared<G::Move, G::Zone>>) -> Self {
        Self { table, path: Path::new(), fresh: Vec::new(), slots: Vec::new() }
    }

    /// Solves a position, or gives `None` when the budget ends. A later call goes on from there.
    pub fn solve(
        &mut self,
        game: &mut G,
        position: &G::Position,
        budget: &mut Budget,
    ) -> Option<Solved<G::Move, G::Zone>> {
        let key = game.key(position);
        let unlimited = Numbers { win: u32::MAX, loss: u32::MAX };
        let mut known = self.table.known(key);
        loop {
            if let Some(Known::Decided { won, by, zone, .. }) = known {
                return Some(Solved { won, by, zone });
            }
            if budget.is_spent() {
                return None;
            }
            known = Some(self.search(game, position, key, unlimited, budget));
        }
    }

    /// The nodes that have gone into a position, as far as the table remembers. The move with the
    /// most is the stiffest resistance in a lost position, and the likeliest win in an open one.
    pub fn work(&self, key: Key) -> u32 {
        self.table.get(key).map_or(0, |entry| entry.work)
    }

    /// The proof numbers of a position that has been searched; one is 0 if it is decided.
    pub fn numbers(&self, key: Key) -> Option<Numbers> {
        Some(match self.table.known(key)? {
            Known::Open { numbers, .. } => numbers,
            Known::Decided { won: true, .. } => Numbers { win: 0, loss: u32::MAX },
            Known::Decided { won: false, .. } => Numbers { win: u32::MAX, loss: 0 },
        })
    }

    /// Searches until the position is decided or one of its numbers reaches its limit.
    fn search(
        &mut self,
        game: &mut G,
        position: &G::Position,
        key: Key,
        limits: Numbers,
        budget: &mut Budget,
    ) -> KnownOf<G> {
        let (start, depth) = (budget.spent(), self.path.depth());
        budget.spend(1);
        if self.table.has_many_users()
            && let Some(known @ Known::Decided { .. }) = self.table.known(key)
        {
            return known;
        }
        let plainer = game.plainer(position);
        if let Some(entry) = plainer.and_then(|plainer| self.table.get(plainer))
            && let known @ Known::Decided { won, zone, .. } = entry.known
            && game.carries(position, Way::FromPlainer, won, zone)
        {
            self.table.put(key, known, entry.work);
            return known;
        }
        self.fresh.clear();
        let decided = |won, by, zone| Known::Decided { won, by, zone, leans_on: NO_REPETITION };
        let mut known = match game.visit(position, &mut self.fresh) {
            Visit::Won(zone, by) => decided(true, by, zone),
            Visit::Lost(zone) => decided(false, None, zone),
            Visit::Open(_) if depth >= DEEPEST => {
                let numbers = Numbers { win: LARGEST, loss: LARGEST };
                return Known::Open { numbers, by_path: false };
            }
            Visit::Open(node) => {
                let mut frame =
                    Frame { position, node, first: self.slots.len(), leans_on: NO_REPETITION };
                self.slots
                    .extend(self.fresh.iter().map(|&child| Slot { child, state: State::Unseen }));
                self.path.push(key);
                let known = self
                    .review(game, &mut frame)
                    .unwrap_or_else(|| self.descend(game, &mut frame, limits, budget));
                self.path.pop();
                self.slots.truncate(frame.first);
                known
            }
        };
        let work = u32::try_from(budget.spent() - start).unwrap_or(u32::MAX);
        match &mut known {
            Known::Decided { leans_on, .. } if *leans_on < depth => {
                let numbers = self
                    .numbers(key)
                    .filter(|old| old.win.min(old.loss) > 0)
                    .unwrap_or(Numbers { win: 1, loss: 1 });
                self.table.put(key, Known::Open { numbers, by_path: true }, work);
                self.table.put(self.path.key_after(key), known, work);
                return known;
            }
            &mut Known::Decided { won, by, zone, ref mut leans_on } => {
                *leans_on = NO_REPETITION;
                let all_work = self.work(key).saturating_add(work);
                game.proved(position, Solved { won, by, zone }, all_work);
                if let Some(plainer) = plainer
                    .filter(|_| work > 1 && game.carries(position, Way::ToPlainer, won, zone))
                {
                    self.table.put(plainer, known, all_work);
                }
            }
            Known::Open { .. } => {}
        }
        self.table.put(key, known, work);
        known
    }

    /// Brings the position's moves in line with the refutations so far, looking each up when it
    /// first opens. Returns a win if the table has one.
    fn review(&mut self, game: &mut G, frame: &mut Frame<G>) -> Option<KnownOf<G>> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for index in frame.first..self.slots.len() {
                let Slot { child, state } = self.slots[index];
                self.slots[index].state = match (state, game.is_open(&frame.node, child.by)) {
                    (State::Refuted, _) | (State::Unseen, false) => continue,
                    (_, false) => State::Closed,
                    (State::Open | State::Closed, true) => State::Open,
                    (State::Unseen, true) => match self.recall(game, frame.position, child) {
                        Some(Known::Decided { won, zone, leans_on, .. }) => {
                            if let Some(win) = frame.learn(game, child.by, won, zone, leans_on) {
                                return Some(win);
                            }
                            changed = true;
                            State::Refuted
                        }
                        Some(Known::Open { numbers, .. }) => {
                            self.slots[index].child.guess = numbers;
                            State::Open
                        }
                        None => State::Open,
                    },
                };
            }
        }
        None
    }

    /// What the table and the path know of the position after a move from `parent`.
    #[inline]
    fn recall(
        &self,
        game: &mut G,
        parent: &G::Position,
        child: Child<G::Move>,
    ) -> Option<KnownOf<G>> {
        let Child { by, key, .. } = child;
        match self.table.known(key) {
            decided @ Some(Known::Decided { .. }) => decided,
            _ if let Some(leans_on) = self.path.find(key) => {
                let (won, zone) = game.repetition(parent, by, self.path.depth() - leans_on);
                Some(Known::Decided { won: !won, by: None, zone, leans_on })
            }
            open @ Some(Known::Open { by_path: true, .. }) => {
                self.table.known(self.path.key_after(key)).or(open)
            }
            other => other,
        }
    }

    fn descend(
        &mut self,
        game: &mut G,
        frame: &mut Frame<G>,
        limits: Numbers,
        budget: &mut Budget,
    ) -> KnownOf<G> {
        loop {
            let Some(Choice { index, numbers, second }) = self.choose(game, frame) else {
                let zone = game.lost(frame.position, &frame.node);
                return Known::Decided { won: false, by: None, zone, leans_on: frame.leans_on };
            };
            if numbers.win >= limits.win || numbers.loss >= limits.loss || budget.is_spent() {
                return Known::Open { numbers, by_path: false };
            }
            let child = self.slots[index].child;
            let overtaken = u64::from(second) * (100 + game.patience()) / 100 + 1;
            let below = Numbers {
                win: (limits.loss - numbers.loss).saturating_add(child.guess.win),
                loss: u64::from(limits.win).min(overtaken) as u32,
            };
            let next = game.play(frame.position, &frame.node, child.by);
            self.table.enter(child.key);
            let known = self.search(game, &next, child.key, below, budget);
            self.table.leave(child.key);
            match known {
                Known::Open { numbers, .. } => self.slots[index].child.guess = numbers,
                Known::Decided { won, zone, leans_on, .. } => {
                    if let Some(win) = frame.learn(game, child.by, won, zone, leans_on) {
                        return win;
                    }
                    self.slots[index].state = State::Refuted;
                    if let Some(win) = self.review(game, frame) {
                        return win;
                    }
                }
            }
        }
    }

    fn choose(&self, game: &G, frame: &Frame<G>) -> Option<Choice> {
        let open = self.slots[frame.first..]
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.state == State::Open);
        let count = open.clone().count();
        if count == 0 {
            return None;
        }
        let width = game.width(&frame.node, count).clamp(1, count);
        let (mut index, mut best, mut second) = (0, u32::MAX, u32::MAX);
        let (mut sum, mut largest) = (0, 0);
        for (at, slot) in open.take(width) {
            let Numbers { win, loss } = slot.child.guess;
            let loss =
                loss.saturating_mul(1 + CROWDING * self.table.crowd(slot.child.key)).min(LARGEST);
            sum += u64::from(win);
            largest = largest.max(win);
            second = second.min(loss.max(best));
            if loss < best {
                (index, best) = (at, loss);
            }
        }
        let loss = game.total(sum, largest).clamp(1, u64::from(LARGEST)) as u32;
        let numbers = Numbers { win: best.min(LARGEST), loss };
        Some(Choice { index: frame.first + index, numbers, second })
    }
}

impl<G: Game> Frame<'_, G> {
    /// Takes in the result after a move, which is the opponent's. Returns a win if this is one.
    fn learn(
        &mut self,
        game: &mut G,
        by: G::Move,
        opponent_won: bool,
        zone: G::Zone,
        leans_on: u16,
    ) -> Option<KnownOf<G>> {
        if opponent_won {
            game.refute(self.position, &mut self.node, by, zone);
            self.leans_on = self.leans_on.min(leans_on);
            return None;
        }
        let zone = game.won(self.position, &self.node, by, zone);
        Some(Known::Decided { won: true, by: Some(by), zone, leans_on })
    }
}
