//! Fits the network to lessons by Adam (Kingma and Ba, 2015).

use fastrand::Rng;

use super::gradient::{Errors, Gradient, transposed};
use super::lesson::Lesson;
use crate::life::network::input::ROWS;
use crate::life::network::vector::{Task, Vector, WIDTH};
use crate::life::network::{Network, SCALE, layout};

const BATCH: usize = 256;

pub(super) fn untrained(random: &mut Rng) -> Network {
    let vector = |at: usize| {
        let spread: f32 = if at % layout::SIDE < ROWS { 0.1 } else { 0.12 };
        Vector(std::array::from_fn(|_| spread * (2.0 * random.f32() - 1.0)))
    };
    Network((0..2 * layout::SIDE).map(vector).collect())
}

pub(super) fn to_bytes(network: &Network) -> Vec<u8> {
    let weights = network.0.iter().flat_map(|vector| vector.0);
    weights.flat_map(|weight| ((weight * SCALE).round() as i16).to_le_bytes()).collect()
}

/// The errors on lessons, each given as its bytes.
pub(super) fn examine(network: &Network, lessons: &[&[u8]]) -> Errors {
    let mut gradient = Gradient::new();
    for lesson in lessons.iter().filter_map(|&(mut bytes)| Lesson::read(&mut bytes)) {
        gradient.add(network, network, &lesson);
    }
    gradient.errors
}

/// Takes this many lessons at random, at a rate that rises briefly and then falls to nothing.
pub(super) fn fit(
    network: &mut Network,
    lessons: &[&[u8]],
    count: usize,
    rate: f32,
    random: &mut Rng,
) {
    let (mut gradient, steps) = (Gradient::new(), count / BATCH);
    let mut moments = vec![[Vector::default(); 2]; network.0.len()];
    let mut order: Vec<&[u8]> = Vec::new();
    for step in 0..steps {
        let turned = transposed(network);
        for _ in 0..BATCH {
            if order.is_empty() {
                order = lessons.to_vec();
                random.shuffle(&mut order);
            }
            if let Some(lesson) = order.pop().and_then(|mut bytes| Lesson::read(&mut bytes)) {
                gradient.add(network, &turned, &lesson);
            }
        }
        let rate =
            rate * (step as f32 / 300.0).min(1.0).min(1.3 * (1.0 - step as f32 / steps as f32));
        Update { network, sums: &mut gradient.sums, moments: &mut moments, rate }.run_widest();
        if (step + 1) % 2000 == 0 {
            println!("step {}: {}", step + 1, std::mem::take(&mut gradient.errors));
        }
    }
}

struct Update<'a> {
    network: &'a mut Network,
    sums: &'a mut [Vector],
    /// The running means of each weight's gradient, and of its square.
    moments: &'a mut [[Vector; 2]],
    rate: f32,
}

impl Task for Update<'_> {
    #[inline(always)]
    fn run<const BLOCK: usize>(self) {
        for ((weights, sums), [means, squares]) in
            self.network.0.iter_mut().zip(self.sums).zip(self.moments)
        {
            for at in 0..WIDTH {
                // The small terms keep the moments of unused weights from going subnormal, which is slow.
                let slope = sums.0[at] + 1e-12;
                means.0[at] += 0.1 * (slope - means.0[at]);
                squares.0[at] += 0.005 * (slope * slope + 1e-4 - squares.0[at]);
                let decay = 0.02 * weights.0[at];
                weights.0[at] -= self.rate * (means.0[at] / squares.0[at].sqrt() + decay);
            }
            *sums = Vector::default();
        }
    }
}

impl std::fmt::Display for Errors {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let percent = |part: u32, all: u32| 100.0 * f64::from(part) / f64::from(all);
        write!(
            f,
            "loss {:.4}; {:.1}% of results and {:.1}% of moves foreseen",
            self.loss / f64::from(self.lessons),
            percent(self.right_results, self.lessons),
            percent(self.right_moves, self.wins)
        )
    }
}
