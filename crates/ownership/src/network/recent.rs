//! The positions that the network has lately seen. The questions about one fight keep reaching the same
//! ones: before a move and after it, with each side first, and for each chain.
//!
//! A budget is charged for a remembered pass too, so no answer depends on what was asked before.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use goseki_go::Board;
use rustc_hash::FxBuildHasher;

use super::Ownership;

/// A position of 19x19 takes 6 kB.
const SLOTS: usize = 1024;

type Slot = Mutex<Option<Box<(Board, Ownership)>>>;

static RECENT: [Slot; SLOTS] = [const { Mutex::new(None) }; SLOTS];

/// What is remembered of a board, or else what `read` makes of it.
pub(super) fn get_or(board: &Board, read: impl FnOnce() -> Ownership) -> Ownership {
    let slot = &RECENT[FxBuildHasher.hash_one(board) as usize % SLOTS];
    let lock = || slot.lock().unwrap_or_else(PoisonError::into_inner);
    let known = lock().as_ref().filter(|it| it.0 == *board).map(|it| it.1.clone());
    known.unwrap_or_else(|| {
        let ownership = read();
        *lock() = Some(Box::new((board.clone(), ownership.clone())));
        ownership
    })
}

/// Empties every slot, so that a benchmark can repeat its work.
pub fn forget() {
    RECENT.iter().for_each(|it| *it.lock().unwrap_or_else(PoisonError::into_inner) = None);
}
