//! Times the library on the examples, and checks each answer: `cargo bench --bench games`. Set
//! `GAMES` to a folder to time reading, analysing and scoring its SGF files too.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use goseki::sgf::Record;
use goseki::{Budget, fight, hex, problem, score};

const GAME: &[u8] = include_bytes!("../examples/game.sgf");
const PROBLEM: &[u8] = include_bytes!("../examples/problems/corner-six.sgf");
const NODES: u64 = 160_000;

/// Repeats `work` for half a second, and prints the best time for each of its `items`.
fn time(name: &str, items: usize, mut work: impl FnMut()) -> io::Result<()> {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_millis(500) {
        let run = Instant::now();
        work();
        best = best.min(run.elapsed());
    }
    writeln!(io::stdout(), "{name:32} {:10.3} ms", 1000.0 * best.as_secs_f64() / items as f64)
}

fn analyze(record: &Record) -> fight::Analysis {
    fight::analyze(&record.end().board, &fight::Options::default(), &mut Budget::nodes(NODES))
}

fn score(record: &Record) -> score::Score {
    let options = score::Options::for_record(record);
    score::score(record.end(), &options, &mut Budget::nodes(score::Options::DEFAULT_NODES))
}

fn main() -> anyhow::Result<()> {
    let (game, corner) = (Record::read(GAME)?, Record::read(PROBLEM)?);
    time("read the example game", 1, || assert!(Record::read(black_box(GAME)).is_ok()))?;
    time("analyze it", 1, || assert!(!analyze(&game).seki.is_empty()))?;
    time("score it", 1, || assert!(!score(&game).seki.is_empty()))?;
    time("solve a problem", 1, || {
        let options = problem::Options::default();
        let solution = problem::Solver::new(1 << 24).solve(
            &corner.start(),
            &options,
            &mut Budget::nodes(NODES),
        );
        assert!(solution.is_ok_and(|solution| solution.grade.proved));
    })?;
    let empty = hex::Board::new(6, 6)?;
    time("solve the empty 6x6 Hex board", 1, || {
        let solution = hex::solve(
            &empty,
            hex::Colour::Black,
            &hex::Options::default(),
            &mut Budget::nodes(NODES),
        );
        assert_eq!(solution.winner, Some(hex::Colour::Black));
    })?;

    let Some(folder) = std::env::var_os("GAMES") else { return Ok(()) };
    let mut files: Vec<Vec<u8>> = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        files.extend(std::fs::read(entry?.path()).ok());
    }
    let records: Vec<Record> = files.iter().filter_map(|bytes| Record::read(bytes).ok()).collect();
    anyhow::ensure!(!records.is_empty(), "GAMES holds no game");
    time("read and replay, a game", records.len(), || {
        files.iter().for_each(|bytes| drop(black_box(Record::read(bytes))))
    })?;
    time("analyze, a game", records.len(), || {
        records.iter().for_each(|record| drop(black_box(analyze(record))))
    })?;
    time("score, a game", records.len(), || {
        records.iter().for_each(|record| drop(black_box(score(record))))
    })?;
    Ok(())
}
