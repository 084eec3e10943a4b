//! How much work a search may do.

use std::fmt;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A limit on work. Counted in nodes, it gives the same answer on every machine; the clock is read
/// only by a budget made with [`Budget::time`].
#[derive(Clone, Debug)]
pub struct Budget {
    limit: u64,
    spent: u64,
    deadline: Option<Deadline>,
    watch: Option<Arc<Watch>>,
    /// Whether each job gets its own usual count of nodes.
    is_usual: bool,
    /// Whether it is a job's share of a larger budget, whose end is then that budget's doing.
    is_share: bool,
    /// Whether a share of it has ended some search.
    is_cut: bool,
}

/// The clock is read once in this many nodes, and progress is reported once in this many.
const CLOCK_PERIOD: u64 = 16;
const WATCH_PERIOD: u64 = 1024;
/// The bytes of stack for a thread that searches.
const STACK: usize = 8 << 20;

#[derive(Clone, Copy, Debug)]
struct Deadline {
    clock: fn() -> Duration,
    end: Duration,
}

type OnProgress = dyn Fn(u64) -> ControlFlow<()> + Send + Sync;

/// Shared by a budget and all its parts.
struct Watch {
    nodes: AtomicU64,
    is_cancelled: AtomicBool,
    on_progress: AssertUnwindSafe<Box<OnProgress>>,
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("is_cancelled", &self.is_cancelled).finish_non_exhaustive()
    }
}

impl Watch {
    fn count(&self, nodes: u64) {
        let before = self.nodes.fetch_add(nodes, Relaxed);
        let now = before.saturating_add(nodes);
        if before / WATCH_PERIOD != now / WATCH_PERIOD
            && !self.is_cancelled.load(Relaxed)
            && (self.on_progress.0)(now).is_break()
        {
            self.is_cancelled.store(true, Relaxed);
        }
    }
}

fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

impl Budget {
    /// At most this many searched positions.
    pub fn nodes(limit: u64) -> Self {
        Self {
            limit,
            spent: 0,
            deadline: None,
            watch: None,
            is_usual: false,
            is_share: false,
            is_cut: false,
        }
    }

    /// What the `seki` command allows by default, for the methods of `Game` and `Explorer`: a
    /// count of nodes for each job. It does not limit any other search.
    pub fn usual() -> Self {
        Self { is_usual: true, ..Self::nodes(u64::MAX) }
    }

    /// At most this much time from now.
    pub fn time(limit: Duration) -> Self {
        Self::time_by(system_clock, limit)
    }

    /// The same by the caller's clock, for a platform that has none, such as WebAssembly. The clock
    /// gives the time since any fixed moment.
    pub fn time_by(clock: fn() -> Duration, limit: Duration) -> Self {
        let deadline = clock().checked_add(limit).map(|end| Deadline { clock, end });
        Self { deadline, ..Self::nodes(u64::MAX) }
    }

    /// Calls `on_progress` with the nodes so far, about once in a thousand. If it breaks, the work
    /// is cancelled, and ends as it does when a budget runs out.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// static STOP: AtomicBool = AtomicBool::new(false);
    /// # use goseki_dfpn::Budget;
    /// let budget = Budget::usual().watched(|_nodes| {
    ///     if STOP.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    /// });
    /// assert!(!budget.is_cancelled());
    /// ```
    #[must_use]
    pub fn watched(
        self,
        on_progress: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        let (nodes, is_cancelled) = Default::default();
        let on_progress = AssertUnwindSafe(Box::new(on_progress) as Box<OnProgress>);
        Self { watch: Some(Arc::new(Watch { nodes, is_cancelled, on_progress })), ..self }
    }

    /// The nodes used so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether a search on it has stopped before it had looked at everything, for want of budget.
    pub fn is_exhausted(&self) -> bool {
        self.is_cut || self.is_spent()
    }

    /// Whether the function given to [`Budget::watched`] has stopped the work.
    pub fn is_cancelled(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.is_cancelled.load(Relaxed))
    }

    fn end_if_due(&mut self) {
        if self.deadline.is_some_and(|it| (it.clock)() >= it.end) || self.is_cancelled() {
            self.limit = 0;
        }
    }

    // Every caller gets its own copy of this, so the steps that are not generic stand apart.
    fn lend<T>(&mut self, mut part: Self, work: impl FnOnce(&mut Self) -> T) -> T {
        let result = work(&mut part);
        self.take_back(part);
        result
    }

    fn with_limits(&self, limit: u64, deadline: Option<Deadline>) -> Self {
        Self { deadline, watch: self.watch.clone(), is_usual: self.is_usual, ..Self::nodes(limit) }
    }

    fn at_most(&self, nodes: u64) -> Self {
        self.with_limits(nodes.min(self.left()), self.deadline)
    }

    fn fraction(&self, fraction: f64) -> Self {
        let deadline = self.deadline.map(|Deadline { clock, end }| {
            let now = clock();
            Deadline { clock, end: now + end.saturating_sub(now).mul_f64(fraction) }
        });
        Self {
            is_share: true,
            ..self.with_limits((self.left() as f64 * fraction) as u64, deadline)
        }
    }

    fn take_back(&mut self, part: Self) {
        self.spent = self.spent.saturating_add(part.spent);
        self.is_cut |= part.is_cut || part.is_share && part.is_spent();
        self.end_if_due();
    }
}

#[doc(hidden)]
impl Budget {
    /// Whether nothing is left.
    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// The nodes that are left. A budget of time has as good as endless nodes.
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Counts work, and says whether the search may go on.
    pub fn spend(&mut self, nodes: u64) -> bool {
        let before = self.spent;
        self.spent = before.saturating_add(nodes);
        self.watch.iter().for_each(|watch| watch.count(nodes));
        if before / CLOCK_PERIOD != self.spent / CLOCK_PERIOD {
            self.end_if_due();
        }
        !self.is_spent()
    }

    /// Runs `work` on at most `nodes` of this budget.
    pub fn capped<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        self.lend(self.at_most(nodes), work)
    }

    /// Runs `work` on all of `nodes`, so that what it finds does not depend on this budget. `None`
    /// if this budget ends first.
    pub fn fixed<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let result = self.capped(nodes, work);
        (!self.is_spent()).then_some(result)
    }

    /// Runs `work` on each item, on so many threads. Each gets an equal share of the nodes that are
    /// left, so that the threads change no result.
    pub fn each<I: Send>(
        &mut self,
        items: &mut [I],
        threads: usize,
        work: impl Fn(&mut I, &mut Self) + Sync,
    ) {
        let mut parts = vec![self.at_most(self.left() / items.len().max(1) as u64); items.len()];
        let helpers = threads.min(items.len()).saturating_sub(1);
        let queue = Mutex::new(items.iter_mut().zip(&mut parts));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let serve = || {
            while let Some((item, part)) = next() {
                part.end_if_due();
                work(item, part);
            }
        };
        std::thread::scope(|scope| {
            // A thread that the system refuses leaves its work to the others.
            for _ in 0..helpers {
                _ = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, serve);
            }
            serve();
        });
        parts.into_iter().for_each(|part| self.take_back(part));
    }

    /// Runs `work` on a fraction of what is left, in nodes or in time.
    pub fn share<T>(&mut self, fraction: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        self.lend(self.fraction(fraction), work)
    }

    /// Runs one job of a command. Under [`Budget::usual`], or a part of it, it gets its `usual`
    /// nodes. Under any other budget it gets a fraction of what is left.
    pub fn job<T>(
        &mut self,
        (usual, fraction): (u64, f64),
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let part = if self.is_usual { self.at_most(usual) } else { self.fraction(fraction) };
        self.lend(Self { is_share: true, ..part }, work)
    }

    /// Runs several jobs. Under [`Budget::usual`] each gets its own usual nodes. Under any other
    /// budget they share a fraction of what is left.
    pub fn part<T>(&mut self, fraction: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.is_usual { work(self) } else { self.share(fraction, work) }
    }
}
