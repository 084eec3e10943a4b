//! Makes the two guides' weights from the search's own proofs of composed positions:
//!
//! ```text
//! cargo test --release --lib train_network -- --ignored --nocapture
//! cargo test --release --lib train_shapes -- --ignored --nocapture
//! ```
//!
//! Each run practises with the present weights and fits new ones to the proofs, so runs build on
//! each other. `FRESH=1` starts the network from nothing, as a change to its input or size needs.
//! No published problem or game goes into either.

mod compose;
mod descent;
mod gradient;
mod lesson;
mod practice;
mod shapes;
mod tests;

use fastrand::Rng;

use super::guess::{Guide, WEIGHTS};
use super::network::Network;
use crate::search::Budget;
use lesson::Lesson;
use practice::{Example, Practice};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/life");

/// The bytes of each lesson.
fn split(mut bytes: &[u8]) -> Vec<&[u8]> {
    std::iter::from_fn(|| Some(bytes).filter(|_| Lesson::read(&mut bytes).is_some())).collect()
}

#[test]
#[ignore = "takes minutes, and rewrites network/weights.bin"]
fn train_network() {
    let mut random = Rng::new();
    println!("seed {}", random.get_seed());
    let is_fresh = std::env::var_os("FRESH").is_some();
    let start: &Network = if is_fresh {
        Box::leak(Box::new(descent::untrained(&mut random)))
    } else {
        Network::trained()
    };
    let pupil = Guide::Network(start);
    let guide = if is_fresh { Guide::Shapes(WEIGHTS) } else { pupil };
    let mut bytes: Vec<u8> = Vec::new();
    let note = &mut |example: Example| Lesson::new(&example).write(&mut bytes);
    Practice { guide, pupil, patience: 20_000, random: &mut random, note }
        .run(&mut Budget::nodes(80_000_000));

    let lessons = split(&bytes);
    let (taught, held_out) = lessons.split_at(lessons.len() - lessons.len() / 50);
    let (mut network, before) = (Network(start.0.clone()), descent::examine(start, held_out));
    descent::fit(&mut network, taught, 3 * taught.len(), 0.002, &mut random);
    let after = descent::examine(&network, held_out);
    println!("{} positions\nbefore: {before}\nafter: {after}", lessons.len());
    assert!(after.loss < before.loss, "the fit is no better than the present weights");
    std::fs::write(format!("{FOLDER}/network/weights.bin"), descent::to_bytes(&network)).unwrap();
}

#[test]
#[ignore = "takes minutes, and rewrites weights.bin"]
fn train_shapes() {
    let (mut random, guide) = (Rng::with_seed(3), Guide::Shapes(WEIGHTS));
    let mut samples: Vec<shapes::Sample> = Vec::new();
    let note = &mut |Example { guesser, won_by, .. }: Example| {
        samples.push(shapes::Sample { features: guesser.features.clone(), won_by });
    };
    Practice { guide, pupil: guide, patience: 2_000, random: &mut random, note }
        .run(&mut Budget::nodes(24_000_000));
    let (weights, quality) = shapes::fit(&samples, &mut random);
    println!("{} positions; {quality}", samples.len());
    assert!(quality.results > 0.6, "the fit is little better than chance");
    std::fs::write(format!("{FOLDER}/weights.bin"), &weights[..]).unwrap();
}
