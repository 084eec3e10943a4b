//! The transposition table: it starts small, doubles up to a limit, and then forgets the entries
//! that cost least to find.

use super::outlook::Outlook;
use super::{Key, Numbers};

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 64;

/// What is known of a position, for the player to move.
#[derive(Clone, Copy, Debug)]
pub(super) enum Known<M, Z> {
    /// Undecided in general. If `by_path` is set, the position is decided on some paths, and those
    /// results are stored under the keys of the paths.
    Open { numbers: Numbers, by_path: bool, outlook: Outlook },
    /// If the result depends on repetitions, `repeats_at` is the depth on the path of the earliest
    /// repeated position.
    Decided { won: bool, by: Option<M>, zone: Z, repeats_at: u16 },
}

#[derive(Clone, Copy)]
pub(super) struct Entry<M, Z> {
    check: u64,
    index: u32,
    /// Nodes searched below the position.
    pub work: u32,
    pub known: Known<M, Z>,
}

pub(super) struct Table<M, Z> {
    /// 16 bits of each entry's key, or 0 for a free slot. Most look-ups miss, and touch only these.
    tags: Vec<[u16; WAYS]>,
    entries: Vec<Entry<M, Z>>,
    used: usize,
    most_buckets: usize,
}

fn tag(check: u64) -> u16 {
    (check as u16).max(1)
}

impl<M: Copy, Z: Copy> Table<M, Z> {
    const FREE: Entry<M, Z> = Entry {
        check: 0,
        index: 0,
        work: 0,
        known: Known::Open {
            numbers: Numbers { win: 1, loss: 1 },
            by_path: false,
            outlook: Outlook::NONE,
        },
    };

    pub fn new(bytes: usize) -> Self {
        let bucket = WAYS * (size_of::<Entry<M, Z>>() + size_of::<u16>());
        let most_buckets = 1 << (bytes / bucket).clamp(FIRST_BUCKETS, 1 << 30).ilog2();
        Self { tags: Vec::new(), entries: Vec::new(), used: 0, most_buckets }
    }

    fn bucket(&self, index: u32) -> usize {
        index as usize & self.tags.len().wrapping_sub(1)
    }

    #[inline]
    fn find(&self, key: Key) -> Option<usize> {
        let bucket = self.bucket(key.1 as u32);
        let tags = self.tags.get(bucket)?;
        let ways = (0..WAYS).filter(|&way| tags[way] == tag(key.0));
        let is_match = |entry: &Entry<M, Z>| entry.check == key.0 && entry.index == key.1 as u32;
        ways.map(|way| bucket * WAYS + way).find(|&slot| is_match(&self.entries[slot]))
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&Entry<M, Z>> {
        self.find(key).map(|slot| &self.entries[slot])
    }

    /// Stores what is known, and adds `work` and the outlook to those of the position's earlier searches.
    pub fn put(&mut self, key: Key, mut known: Known<M, Z>, work: u32) {
        if let Some(slot) = self.find(key) {
            let entry = &mut self.entries[slot];
            if let Known::Open { by_path, outlook, .. } = &mut known
                && let Known::Open { by_path: was_by_path, outlook: earlier, .. } = entry.known
            {
                *by_path |= was_by_path;
                *outlook += earlier;
            }
            // Another thread may have decided it meanwhile.
            if !matches!((entry.known, known), (Known::Decided { .. }, Known::Open { .. })) {
                entry.known = known;
            }
            entry.work = entry.work.saturating_add(work);
            return;
        }
        if self.used * 2 >= self.entries.len() && self.tags.len() < self.most_buckets {
            self.grow();
        }
        let bucket = self.bucket(key.1 as u32);
        let free = self.tags[bucket].iter().position(|&tag| tag == 0);
        self.used += usize::from(free.is_some());
        let cheapest = || (0..WAYS).min_by_key(|way| self.entries[bucket * WAYS + way].work);
        let way = free.or_else(cheapest).unwrap_or_default();
        self.tags[bucket][way] = tag(key.0);
        self.entries[bucket * WAYS + way] =
            Entry { check: key.0, index: key.1 as u32, work, known };
    }

    /// Doubles in place, so that two tables are never held at once. Where the system refuses the
    /// memory, the present size becomes the limit.
    fn grow(&mut self) {
        let old = self.tags.len();
        let more = old.max(FIRST_BUCKETS);
        if old > 0
            && (self.entries.try_reserve_exact(more * WAYS).is_err()
                || self.tags.try_reserve_exact(more).is_err())
        {
            self.most_buckets = old;
            return;
        }
        self.tags.resize(old + more, [0; WAYS]);
        self.entries.resize((old + more) * WAYS, Self::FREE);
        for bucket in 0..old {
            for way in 0..WAYS {
                let entry = self.entries[bucket * WAYS + way];
                if self.tags[bucket][way] != 0 && entry.index as usize & old != 0 {
                    self.tags[bucket + old][way] = std::mem::take(&mut self.tags[bucket][way]);
                    self.entries[(bucket + old) * WAYS + way] = entry;
                }
            }
        }
    }
}
