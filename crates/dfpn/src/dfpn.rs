//! Depth-first proof-number search (Nagai, 2002).
//!
//! A result that depends on repeating an earlier position holds only on the path that led to it.
//! This is the graph history interaction problem. Such a result is stored under a key of its path
//! (after Kishimoto and Müller, 2004). Once the search has backed up to the repeated position, the
//! result depends on nothing above it, and is stored under the ordinary key.

use std::sync::Arc;

use super::outlook::Outlook;
use super::path::Path;
use super::patience::{Choice, Effort, Limits};
use super::shared_table::SharedTable;
use super::table::Known;
use super::{Budget, Child, Game, Key, Numbers, Solved, Visit, Way};

/// Proof numbers saturate here, one short of the limits at the root.
const LARGEST: u32 = u32::MAX - 1;
/// Longer lines are left undecided, which bounds the stack.
const MAX_DEPTH: u16 = 300;
/// Each other thread that is searching a move adds this multiple of the move's cost to it, which
/// steers the threads apart.
const CROWDING: u32 = 3;
const NO_REPETITION: u16 = u16::MAX;

/// A search and its transposition table, which is kept from one call to the next.
pub struct Search<G: Game> {
    table: Arc<SharedTable<G::Move, G::Zone>>,
    path: Path,
    children: Vec<Child<G::Move>>,
    /// The moves of every position on the path, one after another.
    slots: Vec<Slot<G::Move>>,
}

type KnownOf<G> = Known<<G as Game>::Move, <G as Game>::Zone>;

#[derive(Clone, Copy)]
struct Slot<M> {
    child: Child<M>,
    state: State,
    /// The proof number that the game guessed for the move, and the nodes searched after it.
    first: u32,
    nodes: u64,
    /// What that search has met, for the opponent.
    outlook: Outlook,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Not looked up in the table yet.
    Unseen,
    Open,
    /// Needs no search for now, because the refutation of another move covers it.
    Closed,
    Refuted,
}

/// A position while its moves are searched.
struct Frame<'a, G: Game> {
    position: &'a G::Position,
    node: G::Node,
    /// Where its moves start in `Search::slots`.
    first: usize,
    /// The least `repeats_at` among the refutations so far.
    repeats_at: u16,
    /// What this visit has met, for the player to move.
    outlook: Outlook,
}

impl<G: Game> Search<G> {
    /// A search whose table grows to at most this many bytes.
    pub fn new(bytes: usize) -> Self {
        Self::for_threads(bytes, 1)
    }

    /// The same, with a table that this many threads can share.
    pub fn for_threads(bytes: usize, threads: usize) -> Self {
        Self::on(Arc::new(SharedTable::new(bytes, threads)))
    }

    /// A search for another thread, with the same table.
    pub fn partner(&self) -> Self {
        Self::on(Arc::clone(&self.table))
    }

    fn on(table: Arc<SharedTable<G::Move, G::Zone>>) -> Self {
        Self { table, path: Path::new(), children: Vec::new(), slots: Vec::new() }
    }

    /// Solves a position, or gives `None` when the budget ends. A later call goes on from there.
    pub fn solve(
        &mut self,
        game: &mut G,
        position: &G::Position,
        budget: &mut Budget,
    ) -> Option<Solved<G::Move, G::Zone>> {
        let key = game.key(position);
        let mut known = self.table.known(key);
        loop {
            if let Some(Known::Decided { won, by, zone, .. }) = known {
                return Some(Solved { won, by, zone });
            }
            if budget.is_spent() {
                return None;
            }
            known = Some(self.search(game, position, key, Limits::NONE, budget).0);
        }
    }

    /// The nodes spent on a position, as far as the table remembers. The move with the most is the
    /// best resistance in a lost position, and the likeliest win in an undecided one.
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

    /// How the search of an undecided position is going for the player to move, from -1 to 1.
    pub fn prospects(&self, key: Key) -> Option<f32> {
        let Known::Open { outlook, .. } = self.table.known(key)? else { return None };
        Some(outlook.mean())
    }

    /// Searches until the position is decided or reaches a limit. With the result comes the outlook of
    /// this search alone.
    fn search(
        &mut self,
        game: &mut G,
        position: &G::Position,
        key: Key,
        limits: Limits,
        budget: &mut Budget,
    ) -> (KnownOf<G>, Outlook) {
        let (start, depth) = (budget.spent(), self.path.depth());
        budget.spend(1);
        if self.table.is_shared()
            && let Some(known @ Known::Decided { .. }) = self.table.known(key)
        {
            return (known, Outlook::NONE);
        }
        let simpler = game.simpler(position);
        if let Some(entry) = simpler.and_then(|simpler| self.table.get(simpler))
            && let known @ Known::Decided { won, zone, .. } = entry.known
            && game.carries(position, Way::FromSimpler, won, zone)
        {
            self.table.put(key, known, entry.work);
            return (known, Outlook::NONE);
        }
        self.children.clear();
        let decided = |won, by, zone| Known::Decided { won, by, zone, repeats_at: NO_REPETITION };
        let (mut known, outlook) = match game.visit(position, &mut self.children) {
            Visit::Won(zone, by) => (decided(true, by, zone), Outlook::decided(true)),
            Visit::Lost(zone) => (decided(false, None, zone), Outlook::decided(false)),
            Visit::Open(_) if depth >= MAX_DEPTH => {
                let numbers = Numbers { win: LARGEST, loss: LARGEST };
                return (
                    Known::Open { numbers, by_path: false, outlook: Outlook::NONE },
                    Outlook::NONE,
                );
            }
            Visit::Open(node) => {
                let (first, outlook) = (self.slots.len(), Outlook::of(game.prospects(&node), 1.0));
                let mut frame = Frame { position, node, first, repeats_at: NO_REPETITION, outlook };
                let unseen = |&child: &Child<_>| Slot {
                    child,
                    state: State::Unseen,
                    first: child.guess.loss,
                    nodes: 0,
                    outlook: Outlook::NONE,
                };
                self.slots.extend(self.children.iter().map(unseen));
                self.path.push(key);
                let known = self
                    .update_moves(game, &mut frame)
                    .unwrap_or_else(|| self.descend(game, &mut frame, limits, budget));
                self.path.pop();
                self.slots.truncate(frame.first);
                (known, frame.outlook)
            }
        };
        let work = u32::try_from(budget.spent() - start).unwrap_or(u32::MAX);
        match &mut known {
            Known::Decided { repeats_at, .. } if *repeats_at < depth => {
                let numbers = self
                    .numbers(key)
                    .filter(|old| old.win.min(old.loss) > 0)
                    .unwrap_or(Numbers { win: 1, loss: 1 });
                self.table.put(key, Known::Open { numbers, by_path: true, outlook }, work);
                self.table.put(self.path.key_after(key), known, work);
                return (known, outlook);
            }
            &mut Known::Decided { won, by, zone, ref mut repeats_at } => {
                *repeats_at = NO_REPETITION;
                let all_work = self.work(key).saturating_add(work);
                game.proved(position, Solved { won, by, zone }, all_work);
                if let Some(simpler) = simpler
                    .filter(|_| work > 1 && game.carries(position, Way::ToSimpler, won, zone))
                {
                    self.table.put(simpler, known, all_work);
                }
            }
            Known::Open { .. } => {}
        }
        self.table.put(key, known, work);
        (known, outlook)
    }

    /// Opens and closes moves by the refutations so far. When a move first opens it is looked up in
    /// the table, which may refute it and so close others. Returns a win if the table has one.
    fn update_moves(&mut self, game: &mut G, frame: &mut Frame<G>) -> Option<KnownOf<G>> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for index in frame.first..self.slots.len() {
                let Slot { child, state, .. } = self.slots[index];
                self.slots[index].state = match (state, game.is_open(&frame.node, child.by)) {
                    (State::Refuted, _) | (State::Unseen, false) => continue,
                    (_, false) => State::Closed,
                    (State::Open | State::Closed, true) => State::Open,
                    (State::Unseen, true) => match self.look_up(game, frame.position, child) {
                        Some(Known::Decided { won, zone, repeats_at, .. }) => {
                            if let Some(win) = frame.learn(game, child.by, won, zone, repeats_at) {
                                return Some(win);
                            }
                            changed = true;
                            State::Refuted
                        }
                        Some(Known::Open { numbers, outlook, .. }) => {
                            self.slots[index].outlook = outlook;
                            self.slots[index].child.guess = numbers;
                            self.slots[index].nodes = self.work(child.key).into();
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
    fn look_up(
        &self,
        game: &mut G,
        parent: &G::Position,
        child: Child<G::Move>,
    ) -> Option<KnownOf<G>> {
        let Child { by, key, .. } = child;
        match self.table.known(key) {
            decided @ Some(Known::Decided { .. }) => decided,
            _ if let Some(repeats_at) = self.path.find(key) => {
                let (won, zone) = game.repetition(parent, by, self.path.depth() - repeats_at);
                Some(Known::Decided { won: !won, by: None, zone, repeats_at })
            }
            open @ Some(Known::Open { by_path: true, .. }) => {
                self.table.known(self.path.key_after(key)).or(open)
            }
            other => other,
        }
    }

    /// Keeps searching the most promising move until the position is decided or reaches a limit.
    fn descend(
        &mut self,
        game: &mut G,
        frame: &mut Frame<G>,
        limits: Limits,
        budget: &mut Budget,
    ) -> KnownOf<G> {
        loop {
            let Some((index, choice)) = self.choose(game, frame) else {
                let zone = game.lost(frame.position, &frame.node);
                return Known::Decided { won: false, by: None, zone, repeats_at: frame.repeats_at };
            };
            let before = budget.spent();
            if limits.are_reached(choice.numbers, before) || budget.is_spent() {
                let Frame { outlook, .. } = *frame;
                return Known::Open { numbers: choice.numbers, by_path: false, outlook };
            }
            let (child, child_limits) =
                (self.slots[index].child, game.patience().limits(limits, &choice, before));
            let next = game.play(frame.position, &frame.node, child.by);
            self.table.enter(child.key);
            let (known, outlook) = self.search(game, &next, child.key, child_limits, budget);
            self.table.leave(child.key);
            self.slots[index].nodes += budget.spent() - before;
            self.slots[index].outlook += outlook;
            frame.outlook += -outlook;
            match known {
                Known::Open { numbers, .. } => self.slots[index].child.guess = numbers,
                Known::Decided { won, zone, repeats_at, .. } => {
                    if let Some(win) = frame.learn(game, child.by, won, zone, repeats_at) {
                        return win;
                    }
                    self.slots[index].state = State::Refuted;
                    if let Some(win) = self.update_moves(game, frame) {
                        return win;
                    }
                }
            }
        }
    }

    /// The slot of the move to search next, unless none is open.
    fn choose(&self, game: &G, frame: &Frame<G>) -> Option<(usize, Choice)> {
        let open = self
            .slots
            .iter()
            .enumerate()
            .skip(frame.first)
            .filter(|(_, slot)| slot.state == State::Open);
        let (count, all) = open
            .clone()
            .fold((0, Outlook::NONE), |(count, all), (_, slot)| (count + 1, all + slot.outlook));
        let (width, cost) = (game.width(&frame.node, count).max(1), game.patience().cost(all));
        let (mut best, mut second, mut sum) = (None, u64::MAX, 0_u32);
        for (index, &Slot { child, first, nodes, outlook, .. }) in open.take(width) {
            let crowding = 1 + CROWDING * self.table.threads_below(child.key);
            let effort = Effort {
                first,
                now: child.guess.loss.saturating_mul(crowding).min(LARGEST),
                nodes,
                outlook,
            };
            let (cost, least) = (cost(effort), best.map(|(cost, _, _)| cost));
            sum = sum.saturating_add(child.guess.win);
            second = second.min(least.map_or(u64::MAX, |least| cost.max(least)));
            if least.is_none_or(|least| cost < least) {
                best = Some((cost, index, effort));
            }
        }
        let (_, index, effort) = best?;
        let numbers = Numbers { win: effort.now, loss: sum.clamp(1, LARGEST) };
        Some((
            index,
            Choice { effort, numbers, disproof: self.slots[index].child.guess.win, second },
        ))
    }
}

impl<G: Game> Frame<'_, G> {
    /// Records the result of the position after a move. Returns the win if the opponent lost there.
    fn learn(
        &mut self,
        game: &mut G,
        by: G::Move,
        opponent_won: bool,
        zone: G::Zone,
        repeats_at: u16,
    ) -> Option<KnownOf<G>> {
        if opponent_won {
            game.refute(self.position, &mut self.node, by, zone);
            self.repeats_at = self.repeats_at.min(repeats_at);
            return None;
        }
        let zone = game.won(self.position, &self.node, by, zone);
        Some(Known::Decided { won: true, by: Some(by), zone, repeats_at })
    }
}
