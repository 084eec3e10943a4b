//! Makes `weights.bin` from the search's own proofs of random positions:
//!
//! ```text
//! cargo test --release --lib life::training -- --ignored --nocapture
//! ```
//!
//! Each round solves fresh positions with the weights so far, and fits new ones to the proofs.
//! After a change to the features, run it twice. No published problem or game goes into it.

mod compose;
mod fit;

use super::Scene;
use super::features::Features;
use super::game::Local;
use super::graph::Layout;
use super::guess::Weights;
use super::position::Position;
use crate::go::{Colour, Move};
use crate::search::{Budget, Game, Search, Visit};
use compose::Exercise;

/// A solved position.
struct Sample {
    features: Features,
    /// The winning move, if the player to move has one.
    won_by: Option<u8>,
}

/// Notes some of the positions that the search decided below `root`, the costlier the likelier.
fn harvest(
    game: &mut Local<u64>,
    search: &mut Search<Local<u64>>,
    root: Position<u64>,
    random: &mut fastrand::Rng,
    samples: &mut Vec<Sample>,
) {
    let (mut open, mut seen) = (vec![root], rustc_hash::FxHashSet::default());
    while let Some(position) = open.pop() {
        let mut children = Vec::new();
        let Visit::Open(_) = game.expand(&position, &mut children) else { continue };
        if random.u32(..60) < search.work(game.key(&position))
            && let Some(solved) = search.solve(game, &position, &mut Budget::nodes(0))
            && solved.by.is_none_or(|by| children.iter().any(|child| child.by == by))
        {
            samples.push(Sample { features: game.features.clone(), won_by: solved.by });
        }
        let searched =
            children.iter().filter(|child| search.work(child.key) > 2 && seen.insert(child.key));
        open.extend(searched.map(|child| position.play(&game.graph, child.by)));
    }
}

/// Gives the losing side of an exercise a stone at a time until the first move decides it, and
/// takes the samples from there.
fn practise(
    mut exercise: Exercise,
    weights: &'static Weights,
    random: &mut fastrand::Rng,
    budget: &mut Budget,
    samples: &mut Vec<Sample>,
) {
    let question = exercise.question(random);
    for _ in 0..8 {
        let scene =
            Scene { board: &exercise.board, area: exercise.area, walls: exercise.walls, ko: None };
        let layout = Layout::new(&scene);
        if layout.node_count() > 60 {
            return;
        }
        let mut game: Local<u64> = Local::new(&layout, &scene, &question);
        game.guesser.weights = weights;
        let mut search = Search::new(1 << 24);
        let roots = Colour::BOTH.map(|to_play| Position { to_play, ..game.start });
        let solved =
            roots.map(|root| budget.capped(2000, |budget| search.solve(&mut game, &root, budget)));
        let Some(&loser) = roots
            .iter()
            .zip(solved)
            .find(|(_, solved)| solved.is_some_and(|solved| !solved.won))
            .map(|(root, _)| root)
        else {
            roots
                .into_iter()
                .for_each(|root| harvest(&mut game, &mut search, root, random, samples));
            return;
        };
        let mut children = Vec::new();
        game.expand(&loser, &mut children);
        let likely =
            children.iter().min_by_key(|child| u64::from(child.guess.loss) * random.u64(1..8));
        let Some(Move::Play(point)) =
            likely.map(|child| game.graph.point(child.by).map_or(Move::Pass, Move::Play))
        else {
            return;
        };
        if !exercise.board.play(loser.to_play, point).is_ok_and(|captured| captured.is_empty()) {
            return;
        }
    }
}

#[test]
#[ignore = "takes minutes, and rewrites weights.bin"]
fn train() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut weights: &'static Weights = super::guess::Guesser::new().weights;
    let mut samples: Vec<Sample> = Vec::new();
    for round in 0..2 {
        let mut budget = Budget::nodes(12_000_000 << round);
        // Early rounds solve only the easiest positions, and poorly.
        samples.drain(..samples.len() / 2);
        while !budget.is_spent() {
            if let Some(exercise) = Exercise::compose(&mut random) {
                practise(exercise, weights, &mut random, &mut budget, &mut samples);
            }
        }
        let (fitted, quality) = fit::fit(&samples, &mut random);
        println!("round {round}: {} positions; {quality}", samples.len());
        assert!(quality.results > 0.6, "the fit is little better than chance");
        weights = Box::leak(fitted);
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/life/weights.bin"), weights)
            .unwrap();
    }
}
