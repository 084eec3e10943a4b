//! The moves of recently visited positions. The search comes back to a position again and again,
//! mostly soon after it left.

use crate::search::{Child, Key};

const ENTRIES: usize = 1024;
/// A search shorter than this is not worth the memory.
const WARM_UP: u32 = 256;

struct Entry<T> {
    key: Key,
    node: T,
    children: Vec<Child<u8>>,
}

pub(super) struct Recent<T> {
    entries: Vec<Option<Entry<T>>>,
    visits: u32,
}

impl<T: Clone> Recent<T> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), visits: 0 }
    }

    /// Appends the position's moves to `children`, if they are remembered.
    pub fn recall(&self, key: Key, children: &mut Vec<Child<u8>>) -> Option<T> {
        let entry = self
            .entries
            .get(key.0 as usize % ENTRIES)?
            .as_ref()
            .filter(|entry| entry.key == key)?;
        children.extend_from_slice(&entry.children);
        Some(entry.node.clone())
    }

    pub fn remember(&mut self, key: Key, node: &T, children: &[Child<u8>]) {
        if self.visits < WARM_UP {
            self.visits += 1;
            return;
        }
        self.entries.resize_with(ENTRIES, || None);
        let slot = &mut self.entries[key.0 as usize % ENTRIES];
        let mut kept = slot.take().map(|entry| entry.children).unwrap_or_default();
        kept.clear();
        kept.extend_from_slice(children);
        *slot = Some(Entry { key, node: node.clone(), children: kept });
    }
}
