//! Fits the weights to lessons, by Adam with weight decay.

use fastrand::Rng;
use goseki_life::guidance::input::ROWS;
use goseki_life::guidance::layout::{self, WEIGHT_SHIFT, WIDTH};
use rayon::prelude::*;

use super::gradient::{Backprop, Row, Score, Weights};
use super::lesson::Lesson;

/// A batch is `SHARDS` shards of `SHARD` lessons. The split is fixed, so that the sums do not
/// depend on the number of threads.
const SHARDS: usize = 2;
const SHARD: usize = 384;
const DECAY: f32 = 0.02;
const SCALE: f32 = (1 << WEIGHT_SHIFT) as f32;

pub(super) struct Descent {
    pub weights: Vec<Row>,
    /// The running means of the gradient and of its square.
    moments: Vec<[Row; 2]>,
}

impl Descent {
    pub fn new(random: &mut Rng) -> Self {
        let mut row = |at: usize| {
            let size = match at {
                0 => 0.0,
                1..ROWS => 0.15,
                _ => 0.13,
            };
            Row(std::array::from_fn(|_| size * (2.0 * random.f32() - 1.0)))
        };
        let weights: Vec<Row> = (0..2 * layout::SIDE).map(|at| row(at % layout::SIDE)).collect();
        Self { moments: vec![[Row::default(), Row([1e-4; WIDTH])]; weights.len()], weights }
    }

    /// Takes the weights of a file.
    pub fn load(&mut self, file: &[u8]) -> anyhow::Result<()> {
        let (rows, rest) = file.get(layout::HEADER..).unwrap_or_default().as_chunks::<WIDTH>();
        anyhow::ensure!(
            rows.len() == self.weights.len() && rest.is_empty(),
            "not the weights of this network"
        );
        self.weights =
            rows.iter().map(|row| Row(row.map(|it| f32::from(it as i8) / SCALE))).collect();
        Ok(())
    }

    /// The weights as signed bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights.iter().flat_map(|row| row.0);
        weights.map(|weight| (weight * SCALE).round() as i8 as u8).collect()
    }

    /// Trains on `count` random lessons, at a learning rate that falls linearly from the first of
    /// `rates` to the second. Returns the score of one shard over the last tenth of the steps.
    pub fn fit(
        &mut self,
        lessons: &[&Lesson],
        count: usize,
        rates: [f32; 2],
        random: &mut Rng,
    ) -> Score {
        let mut shards: Vec<(Backprop, Vec<Row>)> = (0..SHARDS)
            .map(|_| (Backprop::default(), vec![Row::default(); self.weights.len()]))
            .collect();
        let (steps, mut transposed) = (count / (SHARDS * SHARD), self.weights.clone());
        for step in 0..steps {
            if step == steps - steps / 10 {
                shards[0].0.score = Score::default();
            }
            for first in layout::matrices() {
                for (at, row) in transposed[first..][..WIDTH].iter_mut().enumerate() {
                    row.0 = std::array::from_fn(|other| self.weights[first + other].0[at]);
                }
            }
            let batch: Vec<&Lesson> =
                (0..SHARDS * SHARD).map(|_| lessons[random.usize(..lessons.len())]).collect();
            let weights = Weights { rows: &self.weights, transposed: &transposed };
            shards.par_iter_mut().zip(batch.par_chunks(SHARD)).for_each(
                |((backprop, gradient), lessons)| {
                    gradient.fill(Row::default());
                    lessons.iter().for_each(|lesson| backprop.learn(&weights, lesson, gradient));
                },
            );
            self.step(&shards, rates[0] + (rates[1] - rates[0]) * step as f32 / steps as f32);
        }
        shards[0].0.score
    }

    fn step(&mut self, shards: &[(Backprop, Vec<Row>)], rate: f32) {
        let rows =
            self.weights.par_iter_mut().zip(&mut self.moments).enumerate().with_min_len(1024);
        rows.for_each(|(at, (weights, [mean, square]))| {
            for lane in 0..WIDTH {
                let slope = shards.iter().map(|(_, it)| it[at].0[lane]).sum::<f32>()
                    / (SHARDS * SHARD) as f32;
                // The small terms keep unused rows from sinking into subnormal numbers, which are slow.
                mean.0[lane] = 0.9 * mean.0[lane] + 0.1 * slope + 1e-20;
                square.0[lane] = 0.998 * square.0[lane] + 0.002 * slope * slope + 1e-12;
                let change = mean.0[lane] / square.0[lane].sqrt() + DECAY * weights.0[lane];
                weights.0[lane] =
                    (weights.0[lane] - rate * change).clamp(-127.0 / SCALE, 127.0 / SCALE);
            }
        });
    }
}
