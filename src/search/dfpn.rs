//! Depth-first proof-number search (Nagai, 2002).
//!
//! A result that needs the repetition of an earlier position holds only on its path, so it is
//! stored under a key of that path (after Kishimoto and Müller, 2004). Once the search is back at
//! the repeated position, the result needs nothing above it and holds everywhere.

use super::path::Path;
use super::table::{Known, Table};
use super::{Budget, Child, Game, Key, Numbers, Visit};

/// Proof numbers saturate here, one short of the limits at the root.
const LARGEST: u32 = u32::MAX - 1;
/// Longer lines are left undecided, which bounds the stack.
const DEEPEST: u16 = 300;
const NO_REPETITION: u16 = u16::MAX;

/// A proved result, for the player to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solved<M, Z> {
    pub won: bool,
    /// The winning move, unless the position is lost or is won without one.
    pub by: Option<M>,
    pub zone: Z,
}

/// A search and its table, which lasts from one call to the next.
pub(crate) struct Search<G: Game> {
    table: Table<G::Move, G::Zone>,
    path: Path,
    fresh: Vec<Child<G::Move>>,
    /// The open moves of every position on the path, one after another.
    open: Vec<Child<G::Move>>,
}

type KnownOf<G> = Known<<G as Game>::Move, <G as Game>::Zone>;

/// A position while its moves are searched.
struct Frame<'a, G: Game> {
    position: &'a G::Position,
    node: G::Node,
    /// Where its moves start in `Search::open`.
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
        Self { table: Table::new(bytes), path: Path::new(), fresh: Vec::new(), open: Vec::new() }
    }

    /// Solves a position, or gives `None` when the budget ends. A later call goes on from there.
    pub fn solve(
        &mut self,
        game: &mut G,
        position: &G::Position,
        budget: &mut Budget,
    ) -> Option<Solved<G::Move, G::Zone>> {
        let key = game.key(position);
        let mut known = self.table.get(key).map(|entry| entry.known);
        loop {
            if let Some(Known::Decided { won, by, zone, .. }) = known {
                return Some(Solved { won, by, zone });
            }
            if budget.is_spent() {
                return None;
            }
            known = Some(self.search(
                game,
                position,
                key,
                Numbers { win: u32::MAX, loss: u32::MAX },
                budget,
            ));
        }
    }

    /// The nodes that have gone into a position, as far as the table remembers. The move with the
    /// most is the stiffest resistance in a lost position, and the likeliest win in an open one.
    pub fn work(&self, key: Key) -> u32 {
        self.table.get(key).map_or(0, |entry| entry.work)
    }

    /// The proof numbers of a position that has been searched; one is 0 if it is decided.
    pub fn numbers(&self, key: Key) -> Option<Numbers> {
        Some(match self.table.get(key)?.known {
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
        self.fresh.clear();
        let mut known = match game.visit(position, &mut self.fresh) {
            Visit::Won(zone, by) => Known::Decided { won: true, by, zone, leans_on: NO_REPETITION },
            Visit::Lost(zone) => {
                Known::Decided { won: false, by: None, zone, leans_on: NO_REPETITION }
            }
            Visit::Open(_) if depth >= DEEPEST => {
                return Known::Open {
                    numbers: Numbers { win: LARGEST, loss: LARGEST },
                    by_path: false,
                };
            }
            Visit::Open(node) => {
                let mut frame =
                    Frame { position, node, first: self.open.len(), leans_on: NO_REPETITION };
                self.path.push(key);
                let known = self
                    .recall(game, &mut frame)
                    .unwrap_or_else(|| self.descend(game, &mut frame, limits, budget));
                self.path.pop();
                self.open.truncate(frame.first);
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
            Known::Decided { leans_on, .. } => *leans_on = NO_REPETITION,
            Known::Open { .. } => {}
        }
        self.table.put(key, known, work);
        known
    }

    /// Opens the fresh moves with what the path and the table know. Returns a win if there is one.
    fn recall(&mut self, game: &mut G, frame: &mut Frame<G>) -> Option<KnownOf<G>> {
        for index in 0..self.fresh.len() {
            let mut child = self.fresh[index];
            if !game.is_open(&frame.node, child.by) {
                continue;
            }
            let known = match self.table.get(child.key).map(|entry| entry.known) {
                Some(decided @ Known::Decided { .. }) => Some(decided),
                _ if let Some(leans_on) = self.path.find(child.key) => {
                    let (won, zone) = game.repetition(frame.position);
                    Some(Known::Decided { won: !won, by: None, zone, leans_on })
                }
                Some(open @ Known::Open { by_path: true, .. }) => Some(
                    self.table
                        .get(self.path.key_after(child.key))
                        .map_or(open, |entry| entry.known),
                ),
                other => other,
            };
            match known {
                Some(Known::Decided { won, zone, leans_on, .. }) => {
                    if let Some(win) = frame.learn(game, child.by, won, zone, leans_on) {
                        return Some(win);
                    }
                    continue;
                }
                Some(Known::Open { numbers, .. }) => child.guess = numbers,
                None => {}
            }
            self.open.push(child);
        }
        self.close(game, frame);
        None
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
            let child = self.open[index];
            let overtaken = u64::from(second) * (100 + game.patience()) / 100 + 1;
            let below = Numbers {
                win: (limits.loss - numbers.loss).saturating_add(child.guess.win),
                loss: u64::from(limits.win).min(overtaken) as u32,
            };
            let next = game.play(frame.position, &frame.node, child.by);
            match self.search(game, &next, child.key, below, budget) {
                Known::Open { numbers, .. } => self.open[index].guess = numbers,
                Known::Decided { won, zone, leans_on, .. } => {
                    if let Some(win) = frame.learn(game, child.by, won, zone, leans_on) {
                        return win;
                    }
                    self.open.remove(index);
                    self.close(game, frame);
                }
            }
        }
    }

    /// Drops the moves that the refutations have closed.
    fn close(&mut self, game: &G, frame: &Frame<G>) {
        let mut kept = frame.first;
        for index in frame.first..self.open.len() {
            self.open[kept] = self.open[index];
            kept += usize::from(game.is_open(&frame.node, self.open[index].by));
        }
        self.open.truncate(kept);
    }

    fn choose(&self, game: &G, frame: &Frame<G>) -> Option<Choice> {
        let open = self.open.get(frame.first..).filter(|open| !open.is_empty())?;
        let open = &open[..game.width(&frame.node, open.len()).clamp(1, open.len())];
        let (mut index, mut best, mut second) = (0, u32::MAX, u32::MAX);
        let (mut sum, mut largest) = (0, 0);
        for (at, child) in open.iter().enumerate() {
            let Numbers { win, loss } = child.guess;
            sum += u64::from(win);
            largest = largest.max(win);
            second = second.min(loss.max(best));
            if loss < best {
                (index, best) = (at, loss);
            }
        }
        let loss = game.total(sum, largest, open.len()).clamp(1, u64::from(LARGEST)) as u32;
        Some(Choice {
            index: frame.first + index,
            numbers: Numbers { win: best.min(LARGEST), loss },
            second,
        })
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
        Some(Known::Decided {
            won: true,
            by: Some(by),
            zone: game.won(self.position, &self.node, by, zone),
            leans_on,
        })
    }
}
