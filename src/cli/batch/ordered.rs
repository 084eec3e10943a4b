//! A parallel map over a stream that keeps its order, with a bound on what is under way.

use std::any::Any;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};

/// How far each thread may get ahead of a slow item. An item takes a place, and one more for each
/// `PLACE_BYTES` of its size, so that large ones do not pile up.
const PLACES: usize = 256;
const PLACE_BYTES: usize = 8 << 10;
/// As on a main thread, so that a search may go as deep at any number of threads.
const STACK: usize = 8 << 20;

/// Takes an item; breaks when no more are wanted.
pub(super) type Emit<'a, Item> = &'a mut dyn FnMut(Item) -> ControlFlow<()>;

/// Items and results are boxed, so that the threads and their channels are compiled once.
type Boxed = Box<dyn Any + Send>;
type Produce<'a> = dyn FnMut(Emit<'_, (usize, Boxed)>) -> ControlFlow<()> + Send + 'a;

/// Calls `work` on each item that `produce` emits with its size in bytes, and `sink`, on this thread,
/// on each result in the same order. It stops at the first error from `sink`.
pub(super) fn map<Item: Send + 'static, Done: Send + 'static>(
    threads: usize,
    mut produce: impl FnMut(Emit<'_, (usize, Item)>) -> ControlFlow<()> + Send,
    work: impl Fn(Item) -> Done + Sync,
    mut sink: impl FnMut(Done) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    map_boxed(
        threads,
        &mut |emit| produce(&mut |(size, item)| emit((size, Box::new(item)))),
        &|item| Box::new(work(*item.downcast().expect("`produce` made it"))),
        &mut |done| sink(*done.downcast().expect("`work` made it")),
    )
}

fn map_boxed(
    threads: usize,
    produce: &mut Produce,
    work: &(dyn Fn(Boxed) -> Boxed + Sync),
    sink: &mut dyn FnMut(Boxed) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build();
    // Where threads cannot be had, as under a tight memory limit, one does the same work.
    let Some(Ok(pool)) = (threads > 1).then(pool) else {
        let mut outcome = Ok(());
        let _ = produce(&mut |(_, item)| {
            outcome = sink(work(item));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        return outcome;
    };
    let is_stopped = AtomicBool::new(false);
    let work = |item| (!is_stopped.load(Ordering::Relaxed)).then(|| work(item));
    std::thread::scope(|scope| {
        let (queue, places) = mpsc::sync_channel(PLACES * threads);
        std::thread::Builder::new().spawn_scoped(scope, || deal(&pool, queue, produce, &work))?;
        let mut results = places.into_iter().flatten().filter_map(|place| place.recv().ok()?);
        let outcome = results.try_for_each(sink);
        is_stopped.store(true, Ordering::Relaxed);
        outcome
    })
}

/// Hands each item to the pool, and queues the place where its result will be.
fn deal(
    pool: &rayon::ThreadPool,
    queue: SyncSender<Option<Receiver<Option<Boxed>>>>,
    produce: &mut Produce,
    work: &(dyn Fn(Boxed) -> Option<Boxed> + Sync),
) {
    pool.in_place_scope_fifo(|scope| {
        let _ = produce(&mut |(size, item)| {
            let (result, place) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| drop(result.send(work(item))));
            let padding = (0..size / PLACE_BYTES).map(|_| None);
            match [Some(place)].into_iter().chain(padding).try_for_each(|it| queue.send(it)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn results_keep_their_order_when_the_first_is_slowest() {
        let (finished, mut seen) = (AtomicUsize::new(0), Vec::new());
        let work = |item: usize| {
            while item == 0 && finished.load(Ordering::SeqCst) < 100 {
                std::thread::yield_now();
            }
            finished.fetch_add(1, Ordering::SeqCst);
            item
        };
        let sink = |item| {
            seen.push(item);
            Ok(())
        };
        map(3, |emit| (0..2000).try_for_each(|item| emit((0, item))), work, sink).unwrap();
        assert!(seen.into_iter().eq(0..2000));
    }

    #[test]
    fn an_endless_stream_stops_soon_after_the_sink_fails() {
        for (threads, size, most) in [(1, 0, 1), (2, 0, 2 * PLACES + 2), (2, 32 << 20, 1)] {
            let begun = AtomicUsize::new(0);
            let outcome = map(
                threads,
                |emit| (0_u64..).try_for_each(|item| emit((size, item))),
                |_| begun.fetch_add(1, Ordering::SeqCst),
                |_| anyhow::bail!("full"),
            );
            assert!(outcome.is_err());
            assert!(begun.into_inner() <= most);
        }
    }
}
