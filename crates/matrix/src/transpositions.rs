//! The transposition table: the answers that the search has proved. It grows on demand up to a
//! limit.

/// A slot holds the key's upper 120 bits, seven bits of cost, and the answer. Zero is free.
type Bucket = [u128; 4];

const KEY: u128 = !0xff;
const FIRST_BUCKETS: usize = 16;

pub struct Transpositions {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    stored: usize,
}

impl Transpositions {
    pub fn new(bytes: usize) -> Self {
        // While the table doubles, the old one is held too.
        let max_buckets = (bytes / 3 * 2 / size_of::<Bucket>()).max(FIRST_BUCKETS);
        Self { buckets: Vec::new(), max_buckets, stored: 0 }
    }

    pub fn get(&self, key: u128) -> Option<bool> {
        let bucket = self.buckets.get(self.home(key))?;
        bucket.iter().find(|&&slot| slot != 0 && (slot ^ key) & KEY == 0).map(|slot| slot & 1 == 1)
    }

    /// Stores an answer that took `nodes` to find. In a full bucket the cheapest gives way.
    pub fn insert(&mut self, key: u128, answer: bool, nodes: u64) {
        if self.stored >= self.buckets.len() * 2 && self.buckets.len() < self.max_buckets {
            self.grow();
        }
        let cost = nodes.max(1).ilog2() + 1;
        self.place(key & KEY | u128::from(cost) << 1 | u128::from(answer));
        self.stored += 1;
    }

    /// Forgets everything, if the table takes more than this many bytes.
    pub fn shrink_to(&mut self, bytes: usize) {
        if self.buckets.len() * size_of::<Bucket>() > bytes {
            (self.buckets, self.stored) = (Vec::new(), 0);
        }
    }

    fn home(&self, key: u128) -> usize {
        (((key >> 64) * self.buckets.len() as u128) >> 64) as usize
    }

    fn place(&mut self, slot: u128) {
        let home = self.home(slot);
        let bucket = self.buckets.get_mut(home).into_iter().flatten();
        if let Some(cheapest) = bucket.min_by_key(|slot| **slot as u8) {
            *cheapest = slot;
        }
    }

    fn grow(&mut self) {
        let doubled = (self.buckets.len() * 2).max(FIRST_BUCKETS);
        let length = if doubled * 2 > self.max_buckets { self.max_buckets } else { doubled };
        let mut larger = Vec::new();
        if larger.try_reserve_exact(length).is_err() {
            self.max_buckets = self.buckets.len();
            return;
        }
        larger.resize(length, [0; 4]);
        for slot in std::mem::replace(&mut self.buckets, larger).into_iter().flatten() {
            if slot != 0 {
                self.place(slot);
            }
        }
    }
}
