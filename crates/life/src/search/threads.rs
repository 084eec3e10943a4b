//! Several threads on one question. They share the table, and pass each other their proofs.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use goseki_dfpn::{Budget, Search, Solved};

use super::game::{LocalGame, News};
use super::pruning::Zone;
use super::rules::{Nodes, Position};

/// A search of fewer nodes is over before another thread could help.
pub(super) const ALONE: u64 = 400;
/// A thread goes back to the root after this many nodes, to see what the others have found.
const SLICE: u64 = 256;

/// One thread's search.
pub(super) struct Worker<N: Nodes> {
    pub game: LocalGame<N>,
    pub search: Search<LocalGame<N>>,
}

/// The proofs that a worker has yet to take in, for each worker.
type Inboxes<N> = [Mutex<News<N>>];

impl<N: Nodes> Worker<N> {
    pub fn solve(
        &mut self,
        root: &Position<N>,
        budget: &mut Budget,
    ) -> Option<Solved<u8, Zone<N>>> {
        self.search.solve(&mut self.game, root, budget)
    }

    /// Searches a little, as worker number `me`, and says whether the position is decided.
    pub fn search_slice(
        &mut self,
        position: &Position<N>,
        (inboxes, me): (&Inboxes<N>, usize),
        budget: &mut Budget,
    ) -> bool {
        self.game.news = Some(Vec::new());
        let solved = budget.capped(SLICE, |part| self.solve(position, part));
        let news = self.game.news.take().unwrap_or_default();
        for (other, inbox) in inboxes.iter().enumerate() {
            let mut inbox = inbox.lock().unwrap_or_else(PoisonError::into_inner);
            if other == me {
                self.game.add_patterns(std::mem::take(&mut inbox));
            } else {
                inbox.extend_from_slice(&news);
            }
        }
        solved.is_some()
    }

    /// Does `work`, as worker 0, while the helpers search the position. Their nodes are not counted.
    pub fn lead<T>(
        &mut self,
        helpers: &mut [Self],
        position: &Position<N>,
        work: impl FnOnce(&mut Self, &Inboxes<N>) -> T,
    ) -> T {
        let inboxes: &Inboxes<N> = &Vec::from_iter((0..=helpers.len()).map(|_| Mutex::default()));
        let is_over = &AtomicBool::new(false);
        std::thread::scope(|scope| {
            for (me, helper) in (1..).zip(helpers) {
                helper.game.follow(&self.game);
                // Where the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let mut budget = Budget::nodes(u64::MAX);
                    while !is_over.load(Relaxed)
                        && !helper.search_slice(position, (inboxes, me), &mut budget)
                    {
                    }
                });
            }
            let result = work(self, inboxes);
            is_over.store(true, Relaxed);
            result
        })
    }
}
