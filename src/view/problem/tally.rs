//! Counts over many problems.

use std::collections::BTreeMap;
use std::fmt;

use super::prose::kind_title;
use crate::audit::{Check, Kind};
use crate::view::analysis::prose::count;

#[derive(Default)]
pub(crate) struct Tally {
    problems: usize,
    /// For each outcome: the problems, and those of them that are proved.
    outcomes: BTreeMap<String, (usize, usize)>,
    trees: usize,
    unfinished_trees: usize,
    pub faulty_trees: usize,
    faults: BTreeMap<Kind, usize>,
}

impl Tally {
    pub fn add(&mut self, check: &Check) {
        let grade = &check.solution.grade;
        let (all, proved) = self.outcomes.entry(grade.outcome.to_string()).or_default();
        (*all, *proved) = (*all + 1, *proved + usize::from(grade.proved));
        self.problems += 1;
        if let Some(audit) = &check.audit {
            self.trees += 1;
            self.unfinished_trees += usize::from(audit.unchecked > 0);
            self.faulty_trees += usize::from(!audit.faults.is_empty());
            audit.faults.iter().for_each(|fault| *self.faults.entry(fault.kind).or_default() += 1);
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:26} {:>7} {:>7}", count(self.problems, "problem"), "all", "proved")?;
        for (outcome, (all, proved)) in &self.outcomes {
            writeln!(f, "  {outcome:24} {all:7} {proved:7}")?;
        }
        if self.trees > 0 {
            let (trees, faulty) = (count(self.trees, "solution tree"), self.faulty_trees);
            writeln!(
                f,
                "\n{trees}: {faulty} with a fault, {} not wholly checked",
                self.unfinished_trees
            )?;
        }
        let mut faults = self.faults.iter();
        faults.try_for_each(|(&kind, number)| writeln!(f, "  {:24} {number:7}", kind_title(kind)))
    }
}
