//! Several threads on one question. They share the table, and pass each other their proofs.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use goseki_dfpn::{Budget, Search};

use super::game::{LocalGame, News};
use super::rules::{Nodes, Position};

/// A thread goes back to the root after this many nodes, to see what the others have found.
const SLICE: u64 = 256;

/// One thread's search.
pub(super) struct Worker<N: Nodes> {
    pub game: LocalGame<N>,
    pub search: Search<LocalGame<N>>,
}

/// The proofs that a worker has yet to take in, for each worker.
pub(super) struct Post<N>(Vec<Mutex<News<N>>>);

impl<N: Nodes> Worker<N> {
    /// Searches a little, as worker number `me`, and says whether the position is decided.
    pub fn take_turn(
        &mut self,
        position: &Position<N>,
        (post, me): (&Post<N>, usize),
        budget: &mut Budget,
    ) -> bool {
        self.game.news = Some(Vec::new());
        let solved = budget.capped(SLICE, |part| self.search.solve(&mut self.game, position, part));
        let news = self.game.news.take().unwrap_or_default();
        for (other, inbox) in post.0.iter().enumerate() {
            let mut inbox = inbox.lock().unwrap_or_else(PoisonError::into_inner);
            if other == me {
                self.game.take_in(inbox.drain(..));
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
        work: impl FnOnce(&mut Self, &Post<N>) -> T,
    ) -> T {
        let post = &Post((0..=helpers.len()).map(|_| Mutex::default()).collect());
        let is_over = &AtomicBool::new(false);
        std::thread::scope(|scope| {
            for (me, helper) in (1..).zip(helpers) {
                helper.game.follow(&self.game);
                // Where the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let mut budget = Budget::nodes(u64::MAX);
                    while !is_over.load(Relaxed)
                        && !helper.take_turn(position, (post, me), &mut budget)
                    {
                    }
                });
            }
            let result = work(self, post);
            is_over.store(true, Relaxed);
            result
        })
    }
}
