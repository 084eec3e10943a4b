//! The positions from the root to the one being searched.

use super::Key;

const SLOTS: usize = 1024;

pub(super) struct Path {
    /// Each position's key, and a hash of the path up to and including it.
    steps: Vec<(Key, Key)>,
    /// How many keys on the path hash to each slot. A zero rules out a repetition without a scan.
    counts: [u16; SLOTS],
}

impl Path {
    pub fn new() -> Self {
        Self { steps: Vec::new(), counts: [0; SLOTS] }
    }

    pub fn depth(&self) -> u16 {
        self.steps.len() as u16
    }

    pub fn push(&mut self, key: Key) {
        self.steps.push((key, self.key_after(key)));
        self.counts[key.0 as usize % SLOTS] += 1;
    }

    pub fn pop(&mut self) {
        if let Some((key, _)) = self.steps.pop() {
            self.counts[key.0 as usize % SLOTS] -= 1;
        }
    }

    /// The depth at which this position already stands on the path.
    #[inline]
    pub fn find(&self, key: Key) -> Option<u16> {
        if self.counts[key.0 as usize % SLOTS] == 0 {
            return None;
        }
        self.steps.iter().rposition(|step| step.0 == key).map(|depth| depth as u16)
    }

    /// A key for the position as reached by exactly this path.
    pub fn key_after(&self, key: Key) -> Key {
        self.steps.last().map_or(Key::default(), |step| step.1).with(key.0).with(key.1)
    }
}
