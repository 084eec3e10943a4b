//! The table as several threads use it (after Kaneko, 2010). One thread alone has one part and no
//! marks.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Key;
use super::table::{Entry, Known, Table};

const PARTS_A_THREAD: usize = 16;
const MARKS: usize = 1 << 14;

/// On a cache line of its own, so that threads do not wait for each other's locks.
#[repr(align(128))]
struct Part<M, Z>(Mutex<Table<M, Z>>);

pub(super) struct Shared<M, Z> {
    parts: Box<[Part<M, Z>]>,
    /// How many threads are searching below the positions whose keys fall here.
    marks: Box<[AtomicU8]>,
}

impl<M: Copy, Z: Copy> Shared<M, Z> {
    pub fn new(bytes: usize, threads: usize) -> Self {
        let parts = if threads > 1 { (PARTS_A_THREAD * threads).next_power_of_two() } else { 1 };
        let marks = if threads > 1 { MARKS } else { 0 };
        Self {
            parts: (0..parts).map(|_| Part(Mutex::new(Table::new(bytes / parts)))).collect(),
            marks: (0..marks).map(|_| AtomicU8::new(0)).collect(),
        }
    }

    #[inline]
    fn part(&self, key: Key) -> MutexGuard<'_, Table<M, Z>> {
        let part = &self.parts[(key.1 >> 40) as usize & (self.parts.len() - 1)];
        part.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry<M, Z>> {
        self.part(key).get(key).copied()
    }

    #[inline]
    pub fn known(&self, key: Key) -> Option<Known<M, Z>> {
        self.get(key).map(|entry| entry.known)
    }

    pub fn put(&self, key: Key, known: Known<M, Z>, work: u32) {
        self.part(key).put(key, known, work);
    }

    pub fn has_many_users(&self) -> bool {
        !self.marks.is_empty()
    }

    #[inline]
    fn mark(&self, key: Key) -> Option<&AtomicU8> {
        self.marks.get(key.0 as usize % MARKS)
    }

    /// The number of threads below a position.
    #[inline]
    pub fn crowd(&self, key: Key) -> u32 {
        self.mark(key).map_or(0, |mark| mark.load(Relaxed).into())
    }

    pub fn enter(&self, key: Key) {
        self.mark(key).map(|mark| mark.fetch_add(1, Relaxed));
    }

    pub fn leave(&self, key: Key) {
        self.mark(key).map(|mark| mark.fetch_sub(1, Relaxed));
    }
}
