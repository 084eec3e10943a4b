//! How much work a search may do.

use std::time::{Duration, Instant};

/// A limit on work. Counted in nodes, it gives the same answer on every machine; the clock is read
/// only by a budget made with [`Budget::time`].
#[derive(Clone, Debug)]
pub struct Budget {
    limit: u64,
    spent: u64,
    deadline: Option<Instant>,
    /// Whether a share of it has ended some search.
    is_cut: bool,
}

/// The clock is read once in this many nodes.
const CLOCK_PERIOD: u64 = 16;

impl Budget {
    /// At most this many searched positions.
    pub fn nodes(limit: u64) -> Self {
        Self { limit, spent: 0, deadline: None, is_cut: false }
    }

    /// At most this much time from now.
    pub fn time(limit: Duration) -> Self {
        Self {
            limit: u64::MAX,
            spent: 0,
            deadline: Instant::now().checked_add(limit),
            is_cut: false,
        }
    }

    /// The nodes used so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether a search on it has stopped before it had looked at everything, for want of budget.
    pub fn is_exhausted(&self) -> bool {
        self.is_cut || self.is_spent()
    }

    /// Whether nothing is left.
    pub(crate) fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// The nodes that are left, which are without number on the clock.
    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Counts work, and says whether the search may go on.
    pub(crate) fn spend(&mut self, nodes: u64) -> bool {
        let before = self.spent;
        self.spent = before.saturating_add(nodes);
        if before / CLOCK_PERIOD != self.spent / CLOCK_PERIOD
            && self.deadline.is_some_and(|end| Instant::now() >= end)
        {
            self.limit = 0;
        }
        !self.is_spent()
    }

    /// Runs `work` on at most `nodes` of this budget.
    pub(crate) fn capped<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = nodes.min(self.left());
        self.lend(Self { limit, spent: 0, deadline: self.deadline, is_cut: false }, work)
    }

    /// Runs `work` on all of `nodes`, so that what it finds does not depend on this budget. `None`
    /// if this budget ends first.
    pub(crate) fn fixed<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let result = self.capped(nodes, work);
        (!self.is_spent()).then_some(result)
    }

    /// Runs `work` on a fraction of what is left, in nodes or in time.
    pub(crate) fn share<T>(&mut self, fraction: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = (self.left() as f64 * fraction) as u64;
        let deadline = self.deadline.map(|end| {
            let now = Instant::now();
            now + end.saturating_duration_since(now).mul_f64(fraction)
        });
        self.lend(Self { limit, spent: 0, deadline, is_cut: false }, |part| {
            let result = work(part);
            part.is_cut |= part.is_spent();
            result
        })
    }

    fn lend<T>(&mut self, mut part: Self, work: impl FnOnce(&mut Self) -> T) -> T {
        let result = work(&mut part);
        self.spent = self.spent.saturating_add(part.spent);
        self.is_cut |= part.is_cut;
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            self.limit = 0;
        }
        result
    }
}
