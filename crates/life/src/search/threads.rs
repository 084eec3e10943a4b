//! Several threads on one question. Each searches from the root. They share the transposition
//! table, and send each other their proofs to keep as patterns.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use goseki_dfpn::{Budget, Search, Solved};

use super::game::{LocalGame, Proofs};
use super::pruning::Zone;
use super::rules::{Nodes, Position};

/// The leader searches this many nodes before it starts the helpers, since a shorter search is over
/// before they could help.
pub const ALONE: u64 = 400;
/// A thread goes back to the root after this many nodes, to see what the others have found.
const SLICE: u64 = 256;

/// One thread's search.
pub(super) struct Worker<N: Nodes> {
    pub game: LocalGame<N>,
    pub search: Search<LocalGame<N>>,
}

/// For each worker, the proofs that the others have sent it and that it has not yet read.
type Inboxes<N> = [Mutex<Proofs<N>>];

impl<N: Nodes> Worker<N> {
    pub fn solve(
        &mut self,
        root: &Position<N>,
        budget: &mut Budget,
    ) -> Option<Solved<u8, Zone<N>>> {
        self.search.solve(&mut self.game, root, budget)
    }

    /// Searches one slice as worker number `me`, and exchanges proofs with the others. Returns
    /// whether the position is decided.
    pub fn search_slice(
        &mut self,
        position: &Position<N>,
        (inboxes, me): (&Inboxes<N>, usize),
        budget: &mut Budget,
    ) -> bool {
        self.game.outbox = Some(Vec::new());
        let solved = budget.capped(SLICE, |part| self.solve(position, part));
        let proofs = self.game.outbox.take().unwrap_or_default();
        for (other, inbox) in inboxes.iter().enumerate() {
            let mut inbox = inbox.lock().unwrap_or_else(PoisonError::into_inner);
            if other == me {
                self.game.add_patterns(std::mem::take(&mut inbox));
            } else {
                inbox.extend_from_slice(&proofs);
            }
        }
        solved.is_some()
    }

    /// Runs `work` on this thread, as worker 0, while the helpers search the position. The helpers'
    /// nodes are charged to no budget.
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
