//! `seki matrix`: one module a subcommand, and the options that they share.

mod board;
mod census;
mod extend;
mod input;
mod margins;
mod play;
mod solve;

use std::num::NonZeroUsize;
use std::time::Duration;

use super::exit::Exit;
use super::values::one_of;
use super::{batch, values};
use crate::Budget;
use crate::matrix::{Game, Solver};

#[derive(clap::Args)]
#[command(after_help = "\
Two players take turns to lower an entry by one, or to pass. R wins when a row is all zeros, C when a
column is. A move that empties both wins in Seki, and draws in Seki-I.

Examples:
  seki matrix solve 033/303/330
  seki matrix play 21/11
  seki matrix census 4x4 --height 3
  seki matrix extend 22/22
  seki matrix board 301/022/121 -o seki.sgf")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find a matrix's class, every winning and drawing move, and the paper's reason
    Solve(solve::Args),
    /// Play against the solver
    Play(play::Args),
    /// List the matrices of a size up to a height, each once under permutations
    Census(census::Args),
    /// Classify the extensions of a matrix, or the members of a family
    Extend(extend::Args),
    /// Write a Go position, as SGF, whose fight is exactly this matrix
    Board(board::Args),
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    match args.command {
        Command::Solve(args) => solve::run(args),
        Command::Play(args) => play::run(args),
        Command::Census(args) => census::run(args),
        Command::Extend(args) => extend::run(args),
        Command::Board(args) => board::run(args),
    }
}

/// Which game to solve, and how hard to try.
#[derive(clap::Args)]
struct Effort {
    /// In seki-i, a move that empties a row and a column at once draws
    #[arg(long, default_value = "seki", value_parser = one_of::<Game>(), ignore_case = true)]
    game: Game,
    /// Give up on a matrix after searching this many positions
    #[arg(long, value_name = "N", default_value_t = crate::study::matrix::NODES, conflicts_with = "time")]
    nodes: u64,
    /// Give up on a matrix after this long instead
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Memory for the search in all, such as 500M or 4G [default: up to 256M for each job]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    memory: Option<usize>,
}

impl Effort {
    fn budget(&self) -> Budget {
        self.time.map_or(Budget::nodes(self.nodes), Budget::time)
    }

    /// One of `count` solvers that run at once.
    fn solver(&self, count: usize) -> Solver {
        match self.memory {
            Some(bytes) => Solver::with_memory(self.game, bytes / count),
            None => Solver::new(self.game),
        }
    }
}

fn thread_pool(jobs: Option<NonZeroUsize>) -> anyhow::Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(batch::threads(jobs)).build()?)
}
