//! The recipe for the network's weights: rounds of practice on positions cut from game records,
//! each labelled by the search's own proofs, and of fitting the network to those.

mod cuts;
mod descent;
mod exercise;
mod gradient;
mod lesson;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use clap::Parser;
use descent::Descent;
use fastrand::Rng;
use goseki_go::Board;
use goseki_life::Reader;
use goseki_life::guidance::{Network, layout};
use goseki_record::Record;
use lesson::{Lesson, Notebook};
use rayon::prelude::*;

/// The lessons of so many rounds are learnt together.
const KEPT_ROUNDS: usize = 5;
/// Each round learns this many times as many lessons as it adds.
const REPEATS: usize = 5;
/// The first learning rate, from random weights and from trained ones.
const FIRST_RATES: [f32; 2] = [0.003, 0.001];
const MEMORY: usize = 48 << 20;

/// Trains the network that guides the search. The same records and options give the same file.
#[derive(Parser)]
struct Recipe {
    /// A folder of SGF game records
    records: PathBuf,
    /// Where to write the weights, after each round
    #[arg(long, short)]
    output: PathBuf,
    /// Weights to go on from, in place of random ones
    #[arg(long)]
    start: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 30)]
    rounds: usize,
    /// The new lessons of a round, once the first few are past
    #[arg(long, default_value_t = 1_500_000)]
    lessons: usize,
    /// The most nodes for one position, in the last rounds
    #[arg(long, default_value_t = 100_000)]
    patience: u64,
}

fn main() -> anyhow::Result<()> {
    let recipe = Recipe::parse();
    let boards = boards(&recipe.records)?;
    let mut random = Rng::with_seed(recipe.seed);
    let (mut descent, mut kept) = (Descent::new(&mut random), VecDeque::<Vec<Lesson>>::new());
    if let Some(path) = &recipe.start {
        let file = std::fs::read(path).map_err(Into::into).and_then(|it| descent.load(&it));
        file.with_context(|| path.display().to_string())?;
    }
    for round in 0..recipe.rounds {
        let start = std::time::Instant::now();
        // A weak network solves little, and its lessons are soon outdated.
        let (lessons, patience) = if recipe.start.is_some() {
            (recipe.lessons, recipe.patience)
        } else {
            let share = recipe.patience * (round as u64 + 1) / recipe.rounds as u64;
            (
                recipe.lessons >> 4_usize.saturating_sub(round),
                (1_000 << round.min(20)).min(share).max(1_000),
            )
        };
        let network = Arc::new(Network::new(&descent.to_bytes()));
        if kept.len() == KEPT_ROUNDS {
            kept.pop_front();
        }
        kept.push_back(practise(&boards, &network, lessons, patience, &mut random));
        let practised = start.elapsed().as_secs();
        let rate = |round: usize| {
            FIRST_RATES[usize::from(recipe.start.is_some())]
                * (1.0 - round as f32 / recipe.rounds as f32)
        };
        let all: Vec<&Lesson> = kept.iter().flatten().collect();
        let score =
            descent.fit(&all, REPEATS * lessons, [rate(round), rate(round + 1)], &mut random);
        let weights = descent.to_bytes();
        std::fs::write(&recipe.output, [layout::header(recipe.seed, &weights), weights].concat())
            .with_context(|| recipe.output.display().to_string())?;
        println!(
            "round {round}: policy {:.3} ({:.1}% right), value {:.3} ({:.1}% right), {practised} s and {} s",
            score.policy / score.won,
            100.0 * score.moves / score.won,
            score.value / score.lessons,
            100.0 * score.results / score.lessons,
            start.elapsed().as_secs() - practised,
        );
    }
    Ok(())
}

/// Positions from the last two thirds of each game, in an order that does not depend on file names.
fn boards(folder: &Path) -> anyhow::Result<Vec<Board>> {
    let mut boards = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true) {
        let entry = entry?;
        if entry.path().extension().is_some_and(|it| it == "sgf")
            && let Ok(record) =
                String::from_utf8_lossy(&std::fs::read(entry.path())?).parse::<Record>()
        {
            let positions = record.positions().skip(record.moves().len() / 3).step_by(12);
            boards.extend(
                positions.map(|position| position.board).chain([record.end().board.clone()]),
            );
        }
    }
    anyhow::ensure!(!boards.is_empty(), "{}: no game record", folder.display());
    boards.sort_by_cached_key(Board::rows);
    Ok(boards)
}

/// At least `count` lessons. Each cut has its own seed, so threads change nothing.
fn practise(
    boards: &[Board],
    network: &Arc<Network>,
    count: usize,
    patience: u64,
    random: &mut Rng,
) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    while lessons.len() < count {
        let seeds: Vec<u64> = (0..128).map(|_| random.u64(..)).collect();
        let cut = |&seed: &u64| {
            let notebook = Arc::new(Notebook::default());
            let reader = Reader::new(MEMORY, Arc::clone(network)).with_trainer(notebook.clone());
            exercise::practise(boards, reader, patience, &mut Rng::with_seed(seed));
            notebook.take()
        };
        lessons.extend(
            seeds.par_iter().with_max_len(1).map(cut).collect::<Vec<_>>().into_iter().flatten(),
        );
    }
    lessons
}
