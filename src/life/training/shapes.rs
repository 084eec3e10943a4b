//! Fits the weights of shapes: logistic regression for the result, and a softmax for the winning move, both by AdaGrad.

use std::fmt;

use crate::life::features::{Features, TABLE_SIZE};
use crate::life::guess::{UNIT, Weights};

/// A solved position.
pub(super) struct Sample {
    pub features: Features,
    /// The winning move, if the player to move has one.
    pub won_by: Option<u8>,
}

/// The shares of held-out results and winning moves that the fit gets right.
pub(super) struct Quality {
    pub results: f32,
    moves: f32,
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:.1}% of results and {:.1}% of moves foreseen",
            100.0 * self.results,
            100.0 * self.moves
        )
    }
}

/// Each weight, and the sum of the squares of its gradients.
struct Model {
    weights: Vec<(f32, f32)>,
    rate: f32,
}

impl Model {
    fn new(rate: f32) -> Self {
        Self { weights: vec![(0.0, 4.0); TABLE_SIZE], rate }
    }

    fn sum<'a>(&self, features: impl IntoIterator<Item = &'a u32>) -> f32 {
        features.into_iter().map(|&feature| self.weights[feature as usize].0).sum()
    }

    fn learn<'a>(&mut self, features: impl IntoIterator<Item = &'a u32>, error: f32) {
        for &feature in features {
            let (weight, squares) = &mut self.weights[feature as usize];
            *squares += error * error;
            *weight += self.rate * error / squares.sqrt();
        }
    }
}

fn all_features(sample: &Sample) -> impl Iterator<Item = &u32> {
    sample
        .features
        .whole
        .iter()
        .chain(sample.features.moves.iter().flat_map(|(_, features)| features))
}

/// The chance of each move.
fn chances(model: &Model, sample: &Sample) -> Vec<f32> {
    let odds: Vec<f32> =
        sample.features.moves.iter().map(|(_, features)| model.sum(features).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}

pub(super) fn fit(samples: &[Sample], random: &mut fastrand::Rng) -> (Box<Weights>, Quality) {
    let (taught, held_out) = samples.split_at(samples.len() - samples.len() / 20);
    let mut order: Vec<&Sample> = taught.iter().collect();
    let (mut moves, mut results) = (Model::new(0.15), Model::new(0.08));
    for _ in 0..2 {
        random.shuffle(&mut order);
        for sample in &order {
            let foreseen = 1.0 / (1.0 + (-results.sum(all_features(sample))).exp());
            results.learn(all_features(sample), f32::from(sample.won_by.is_some()) - foreseen);
            if let Some(won_by) = sample.won_by {
                for ((by, features), chance) in
                    sample.features.moves.iter().zip(chances(&moves, sample))
                {
                    moves.learn(features, f32::from(*by == won_by) - chance);
                }
            }
        }
    }
    let finds_move = |sample: &&Sample| {
        let likeliest = chances(&moves, sample)
            .into_iter()
            .zip(&sample.features.moves)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        sample.won_by.is_some() && likeliest.map(|(_, (by, _))| *by) == sample.won_by
    };
    let finds_result =
        |sample: &&Sample| (results.sum(all_features(sample)) > 0.0) == sample.won_by.is_some();
    let quality = Quality {
        results: held_out.iter().filter(finds_result).count() as f32 / held_out.len() as f32,
        moves: held_out.iter().filter(finds_move).count() as f32
            / held_out.iter().filter(|sample| sample.won_by.is_some()).count() as f32,
    };
    let pairs = moves
        .weights
        .iter()
        .zip(&results.weights)
        .flat_map(|(of_move, of_result)| [of_move.0, of_result.0]);
    let bytes: Box<[u8]> = pairs.map(|weight| (weight * UNIT as f32).round() as i8 as u8).collect();
    (bytes.try_into().unwrap(), quality)
}
