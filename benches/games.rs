//! Times the library on the examples, and checks each answer: `cargo bench --bench games`. Set
//! `GAMES` to a folder to time its SGF files too, and `PROBLEMS` to one of other problems.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use goseki::go::{Board, Size};
use goseki::study::{Analyzed, Scored};
use goseki::{Budget, Game, hex};
use goseki_ownership::network::{Ownership, recent};

const GAME: &[u8] = include_bytes!("../examples/game.sgf");

/// Repeats `work` for half a second, and prints the best time for each of its `items`.
fn time(name: &str, items: usize, mut work: impl FnMut()) -> io::Result<()> {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_millis(500) {
        recent::forget();
        let run = Instant::now();
        work();
        best = best.min(run.elapsed());
    }
    writeln!(io::stdout(), "{name:32} {:10.3} ms", 1000.0 * best.as_secs_f64() / items as f64)
}

fn analyze(game: &Game) -> Analyzed {
    game.analyze(&Default::default(), &mut Budget::usual()).expect("no point is asked about")
}

fn score(game: &Game) -> Scored {
    game.score(&Default::default(), &mut Budget::usual()).expect("no stone is marked")
}

/// The files of the folder that an environment variable names, or else of the `usual` one.
fn files(variable: &str, usual: Option<&str>) -> io::Result<Vec<Vec<u8>>> {
    let folder = std::env::var_os(variable).or(usual.map(Into::into));
    let entries = folder.map(std::fs::read_dir).transpose()?;
    entries.into_iter().flatten().map(|entry| std::fs::read(entry?.path())).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Game::read(GAME)?;
    time("read the example game", 1, || assert!(Game::read(black_box(GAME)).is_ok()))?;
    time("analyze it", 1, || assert!(!analyze(&game).analysis().seki.is_empty()))?;
    time("score it", 1, || assert!(!score(&game).score().seki.is_empty()))?;
    let (board, size) = (&game.position().board, Size::new(19, 19).ok_or("no such board")?);
    let mut large = Board::new(size);
    board.occupied().iter().for_each(|it| large.set(it, board.get(it)));
    time("the ownership network, 19x19", 1, || drop(black_box(Ownership::of(&large))))?;
    let problems = files("PROBLEMS", Some("examples/problems"))?;
    let (mut proved, mut budget) = (0, Budget::usual());
    time("check a problem", problems.len(), || {
        budget = Budget::usual();
        let check =
            |it: &Vec<u8>| Game::read(it).ok()?.check(&Default::default(), &mut budget).ok();
        proved =
            problems.iter().filter_map(check).filter(|it| it.solution().grade.is_proved()).count();
    })?;
    writeln!(io::stdout(), "{proved} of {} proved, in {} nodes", problems.len(), budget.spent())?;
    let empty = hex::Board::new(6, 6)?;
    time("solve the empty 6x6 Hex board", 1, || {
        let budget = &mut hex::default_budget(&empty);
        let solution = hex::solve(&empty, hex::Colour::Black, &Default::default(), budget);
        assert_eq!(solution.winner, Some(hex::Colour::Black));
    })?;

    let files = files("GAMES", None)?;
    let games: Vec<Game> = files.iter().filter_map(|bytes| Game::read(bytes).ok()).collect();
    if !games.is_empty() {
        let count = games.len();
        time("read and replay, a game", count, || {
            files.iter().for_each(|it| drop(Game::read(it)))
        })?;
        time("analyze, a game", count, || games.iter().for_each(|it| drop(analyze(it))))?;
        time("score, a game", count, || games.iter().for_each(|it| drop(score(it))))?;
    }
    Ok(())
}
