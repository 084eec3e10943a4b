//! Which cells matter most: the current through each when a player's sides are the poles of a
//! circuit (Shannon's machine, with Anshelevich's wires for virtual connections). It only orders
//! moves.

use super::connections::{Connections, SIDES};

/// The memory for solving one circuit after another.
#[derive(Default)]
pub(crate) struct Circuit {
    wires: Vec<(usize, usize, f32)>,
    /// Kirchhoff's equations, a row for each end. Only the lower triangle is kept.
    matrix: Vec<f32>,
    voltage: Vec<f32>,
    current: Vec<f32>,
}

impl Circuit {
    /// Adds the current through each empty cell, times `weight`, to its score.
    pub fn score<const N: usize>(
        &mut self,
        connections: &Connections<N>,
        weight: f32,
        scores: &mut [f32],
    ) {
        let ends = &connections.ends;
        self.wire(connections);
        self.solve(ends.len());
        self.current.clear();
        self.current.resize(ends.len(), 0.0);
        for &(from, to, conductance) in &self.wires {
            let current = conductance * (self.voltage[from] - self.voltage[to]).abs();
            self.current[from] += current;
            self.current[to] += current;
        }
        for (end, current) in ends.iter().zip(&self.current) {
            end.cell.into_iter().for_each(|cell| scores[cell] += weight * current);
        }
    }

    /// A wire for each two linked ends. Empty cells resist, and so does a wide carrier.
    fn wire<const N: usize>(&mut self, connections: &Connections<N>) {
        let is_cell = |end: usize| usize::from(!connections.ends[end].cell.is_empty());
        self.wires.clear();
        self.wires.extend(connections.linked().map(|([one, other], size)| {
            let conductance = [2.0, 1.0, 0.5][is_cell(one) + is_cell(other)];
            (one.max(other), one.min(other), conductance / (1.0 + 0.2 * size as f32))
        }));
    }

    /// Finds each end's voltage, with the sides at 0 and 1, by eliminating ends from the last down.
    fn solve(&mut self, count: usize) {
        // A slight leak gives a voltage even to ends that no wire reaches.
        const LEAK: f32 = 1e-4;
        self.matrix.clear();
        self.matrix.resize(count * count, 0.0);
        for &(from, to, conductance) in &self.wires {
            self.matrix[from * count + to] = conductance;
        }
        for end in (SIDES..count).rev() {
            let (above, row) = self.matrix.split_at_mut(end * count);
            let row = &mut row[..end];
            let total = row.iter().sum::<f32>() + LEAK;
            for other in SIDES..end {
                let share = row[other] / total;
                if share > 1e-6 {
                    let target = &mut above[other * count..][..other];
                    target.iter_mut().zip(&*row).for_each(|(sum, wire)| *sum += share * wire);
                }
            }
            row.iter_mut().for_each(|wire| *wire /= total);
        }
        self.voltage.clear();
        self.voltage.extend([0.0, 1.0]);
        for end in SIDES..count {
            let shares = self.matrix[end * count..].iter().zip(&self.voltage);
            self.voltage.push(shares.map(|(share, voltage)| share * voltage).sum());
        }
    }
}
