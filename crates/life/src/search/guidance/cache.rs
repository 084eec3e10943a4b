//! A cache of the network's outputs. The search returns to the same positions many times.

use goseki_dfpn::Key;

/// The table starts small, for the sake of short searches, and grows with the work.
const FIRST_SLOTS: usize = 32;
const MOST_SLOTS: usize = 1 << 14;
const MOST_OUTPUTS: usize = 60;

/// Two outputs of the network, in its `UNIT`s. For a move they are the policy (log-odds that it is
/// the winning move) and log2 of the nodes needed to refute it in a lost position. For a position
/// they are the value (log-odds that the side to move wins) and log2 of the size of the proof.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    pub odds: i8,
    pub cost: u8,
}

#[derive(Clone, Copy)]
struct Slot {
    check: u64,
    outputs: [Forecast; MOST_OUTPUTS],
}

#[derive(Default)]
pub struct ForecastCache {
    slots: Vec<Slot>,
    stored: usize,
}

impl ForecastCache {
    fn slot(&self, key: Key) -> usize {
        key.1 as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline]
    pub fn get(&self, key: Key, count: usize) -> Option<&[Forecast]> {
        self.slots.get(self.slot(key)).filter(|slot| slot.check == key.0)?.outputs.get(..count)
    }

    pub fn put(&mut self, key: Key, outputs: &[Forecast]) {
        self.stored += 1;
        if self.slots.is_empty() {
            let free = Slot { check: 0, outputs: [Forecast::default(); MOST_OUTPUTS] };
            self.slots.resize(FIRST_SLOTS, free);
        } else if self.stored > 2 * self.slots.len() && self.slots.len() < MOST_SLOTS {
            // After doubling, an entry's index is one of two. Copying it to both saves rehashing.
            self.slots.extend_from_within(..);
        }
        let at = self.slot(key);
        if let Some(kept) = self.slots[at].outputs.get_mut(..outputs.len()) {
            kept.copy_from_slice(outputs);
            self.slots[at].check = key.0;
        }
    }
}
