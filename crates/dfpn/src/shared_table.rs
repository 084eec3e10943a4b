//! A transposition table that threads can share (after Kaneko, 2010). It is split into shards, each
//! with its own lock, and it counts the threads that are searching below each position. For a
//! single thread there is one shard, and nothing is counted.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Key;
use super::table::{Entry, Known, Table};

const SHARDS_PER_THREAD: usize = 16;
const COUNTERS: usize = 1 << 14;

/// Each shard has its own cache line, so that taking one lock does not slow down another.
#[repr(align(128))]
struct Shard<M, Z>(Mutex<Table<M, Z>>);

pub(super) struct SharedTable<M, Z> {
    shards: Box<[Shard<M, Z>]>,
    /// Indexed by a hash of the position. A collision only changes the order of the search.
    counters: Box<[AtomicU8]>,
}

impl<M: Copy, Z: Copy> SharedTable<M, Z> {
    pub fn new(bytes: usize, threads: usize) -> Self {
        let shards =
            if threads > 1 { (SHARDS_PER_THREAD * threads).next_power_of_two() } else { 1 };
        let counters = if threads > 1 { COUNTERS } else { 0 };
        Self {
            shards: (0..shards).map(|_| Shard(Mutex::new(Table::new(bytes / shards)))).collect(),
            counters: (0..counters).map(|_| AtomicU8::new(0)).collect(),
        }
    }

    #[inline]
    fn shard(&self, key: Key) -> MutexGuard<'_, Table<M, Z>> {
        let shard = &self.shards[(key.1 >> 40) as usize & (self.shards.len() - 1)];
        shard.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry<M, Z>> {
        self.shard(key).get(key).copied()
    }

    #[inline]
    pub fn known(&self, key: Key) -> Option<Known<M, Z>> {
        self.get(key).map(|entry| entry.known)
    }

    pub fn put(&self, key: Key, known: Known<M, Z>, work: u32) {
        self.shard(key).put(key, known, work);
    }

    pub fn is_shared(&self) -> bool {
        !self.counters.is_empty()
    }

    #[inline]
    fn counter(&self, key: Key) -> Option<&AtomicU8> {
        self.counters.get(key.0 as usize % COUNTERS)
    }

    #[inline]
    pub fn threads_below(&self, key: Key) -> u32 {
        self.counter(key).map_or(0, |counter| counter.load(Relaxed).into())
    }

    pub fn enter(&self, key: Key) {
        self.counter(key).map(|counter| counter.fetch_add(1, Relaxed));
    }

    pub fn leave(&self, key: Key) {
        self.counter(key).map(|counter| counter.fetch_sub(1, Relaxed));
    }
}
