//! Shares `--memory` among the threads.

use std::num::NonZeroUsize;

use crate::study::CheckOptions;

/// For all but the search's tables.
const RESERVE: usize = 26 << 20;
/// On the clock, a thread is not worth having with less.
const LEAST_TABLE: usize = 8 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Plan {
    pub threads: usize,
    /// The bytes of each thread's table.
    table: usize,
    is_on_the_clock: bool,
}

impl Plan {
    /// The memory and the threads for one problem. On the clock, a lone problem gets all there are.
    pub fn for_problem(&self, is_alone: bool) -> (usize, Option<NonZeroUsize>) {
        let threads = if is_alone && self.is_on_the_clock { self.threads } else { 1 };
        (self.table * threads, NonZeroUsize::new(threads))
    }
}

/// A budget in nodes has one size of table, and the number of threads gives way to it.
pub(super) fn plan(memory: usize, threads: usize, is_on_the_clock: bool) -> Plan {
    let usable = memory - RESERVE.min(memory / 2);
    let least = if is_on_the_clock { LEAST_TABLE } else { CheckOptions::MEMORY }.min(usable);
    let threads = threads.min(usable / least);
    Plan { threads, table: if is_on_the_clock { usable / threads } else { least }, is_on_the_clock }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_fit_at_any_number_of_threads_and_a_node_budget_gets_one_size() {
        for memory in [1 << 20, 40 << 20, 256 << 20, 1 << 30] {
            for threads in [1, 2, 7, 64] {
                for plan in [true, false].map(|clock| plan(memory, threads, clock)) {
                    assert!(plan.threads >= 1 && plan.threads * plan.table < memory, "{plan:?}");
                }
                assert_eq!(plan(memory, threads, false).table, plan(memory, 1, false).table);
            }
        }
    }
}
