//! Counts of fights over many games, by verdict, kind, matrix and shape.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::atlas::Atlas;
use super::{Analyzed, prose};
use crate::fight::{Fight, Kind, Verdict};
use crate::text::{count, printable};
use crate::view::terminal::plain;

/// The most matrices that are told apart, which keeps memory flat in any archive.
const MATRICES_KEPT: usize = 10_000;
const MATRICES_PRINTED: usize = 12;
const SHAPES_PRINTED: usize = 3;

#[derive(Default)]
pub(crate) struct Tally {
    pub games: usize,
    pub games_with_fights: usize,
    exhausted: usize,
    pub total: Count,
    pub verdicts: BTreeMap<Verdict, Count>,
    pub kinds: BTreeMap<Kind, Count>,
    pub atlas: Atlas,
    matrices: BTreeMap<String, Count>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub fights: usize,
    pub proved: usize,
    pub sekis: usize,
}

impl Count {
    fn add(&mut self, fight: &Fight) {
        self.fights += 1;
        self.proved += usize::from(fight.is_proved());
        self.sekis += usize::from(fight.verdict().is_seki());
    }
}

impl Tally {
    pub fn add(&mut self, analyzed: &Analyzed) {
        self.games += 1;
        self.exhausted += usize::from(analyzed.analysis.exhausted);
        self.games_with_fights += usize::from(!analyzed.analysis.fights.is_empty());
        for fight in &analyzed.analysis.fights {
            self.total.add(fight);
            self.verdicts.entry(fight.verdict()).or_default().add(fight);
            fight.kinds.iter().for_each(|&kind| self.kinds.entry(kind).or_default().add(fight));
            self.atlas.add(analyzed, fight);
            let name = Self::matrix_name(fight);
            if self.matrices.len() < MATRICES_KEPT || self.matrices.contains_key(&name) {
                self.matrices.entry(name).or_default().add(fight);
            }
        }
    }

    /// The name under which a matrix is counted. Its rows and columns are sorted, since their
    /// order only follows the places of the chains.
    pub fn matrix_name(fight: &Fight) -> String {
        prose::entries(&sorted(fight.matrix.entries()))
    }

    /// The commonest first.
    pub fn matrices(&self) -> Vec<(&str, Count)> {
        let mut matrices: Vec<_> = self.matrices.iter().map(|(name, &n)| (&**name, n)).collect();
        matrices.sort_by_key(|(_, count)| Reverse(count.fights));
        matrices
    }
}

/// Puts the largest entry in the corner, and sorts rows and columns in turn until both stand.
/// Each sort raises the matrix as read by rows, so this ends.
fn sorted(entries: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let turned = |rows: &[Vec<usize>]| -> Vec<Vec<usize>> {
        let width = rows.first().map_or(0, Vec::len);
        (0..width).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
    };
    let mut rows = entries;
    rows.sort_by_cached_key(|row| {
        let mut values = row.clone();
        values.sort_by(|a, b| b.cmp(a));
        Reverse(values)
    });
    loop {
        let mut columns = turned(&rows);
        columns.sort_by(|a, b| b.cmp(a));
        let mut next = turned(&columns);
        next.sort_by(|a, b| b.cmp(a));
        if next == rows {
            return rows;
        }
        rows = next;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = count(self.games, "game");
        if self.exhausted > 0 {
            writeln!(f, "The budget ended early in {}.", count(self.exhausted, "game"))?;
        }
        if self.total.fights == 0 {
            return writeln!(f, "{games}, no fight.");
        }
        let fights = count(self.total.fights, "fight");
        writeln!(f, "{games}, {fights} in {} of them.", self.games_with_fights)?;
        writeln!(f, "\n{:22} {:>7} {:>7}", "By verdict", "fights", "proved")?;
        for (verdict, count) in &self.verdicts {
            writeln!(f, "  {:20} {:7} {:7}", verdict.to_string(), count.fights, count.proved)?;
        }
        if !self.kinds.is_empty() {
            writeln!(f, "\n{:32} {:>7} {:>7}", "By kind", "fights", "proved")?;
        }
        for (kind, count) in &self.kinds {
            writeln!(f, "  {kind:30} {:7} {:7}", count.fights, count.proved)?;
        }
        writeln!(f, "\n{:22} {:>7} {:>7}", "By matrix", "fights", "seki")?;
        let mut rest = self.total;
        for (name, count) in self.matrices().into_iter().take(MATRICES_PRINTED) {
            writeln!(f, "  {:20} {:7} {:7}", format!("[{name}]"), count.fights, count.sekis)?;
            rest.fights -= count.fights;
            rest.sekis -= count.sekis;
        }
        if rest.fights > 0 {
            writeln!(f, "  {:20} {:7} {:7}", "others", rest.fights, rest.sekis)?;
        }
        for (shape, it) in self.atlas.commonest(SHAPES_PRINTED) {
            writeln!(f, "\nShape {shape}, {} times: {}", it.fights, it.caption)?;
            let diagram = plain(|out| write!(out, "{}", it.diagram()));
            write!(f, "As in {}\n\n{diagram}", printable(&it.example))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_chains_does_not_split_a_count() {
        let expected = vec![vec![2, 0], vec![1, 1]];
        for entries in [[[1, 1], [0, 2]], [[1, 1], [2, 0]], [[0, 2], [1, 1]], [[2, 0], [1, 1]]] {
            assert_eq!(sorted(entries.map(Vec::from).into()), expected);
        }
    }
}
