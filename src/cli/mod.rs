//! The command line: one module a command.

mod analyze;
mod annotate;
pub(crate) mod batch;
mod check;
mod completions;
mod destination;
mod exit;

mod gtp;
mod hex;
mod man;
mod matrix;
pub(crate) mod output;
mod pipe;
mod report;
mod review;
mod score;
mod status;
mod stderr;
mod values;
mod whist;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Finds and proves seki, the shared life of Go.
#[derive(Parser)]
#[command(
    name = "seki",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  seki game.sgf                   the fights at the end of a game (short for `seki analyze`)
  seki analyze games.zip          every seki in an archive
  seki status game.sgf --move 90  which groups are alive, dead or unsettled
  seki review game.sgf            the groups that could have lived or been killed
  seki check problem.sgf          solve a life-and-death problem
  seki score game.sgf             dead stones, territory and the result
  seki matrix solve 033/303/330   Gurvich's game on a matrix"
)]
enum Command {
    /// Find the fights in a position or an archive: matrix, verdict and reasons
    Analyze(analyze::Args),
    /// Say of each group at any move whether it is alive, dead, in seki or unsettled
    Status(status::Args),
    /// Find every group of a game that could have lived or been killed, and when
    Review(review::Args),
    /// Solve life-and-death problems and audit their solution trees
    Check(check::Args),
    /// Write verdicts, marks and proofs into a game record
    Annotate(annotate::Args),
    /// Find dead stones, seki, territory and the result
    Score(score::Args),
    /// Write one self-contained web page to explore the verdicts
    Report(report::Args),
    /// Run as a GTP engine for status and scoring
    Gtp(gtp::Args),
    /// Solve, play and survey Gurvich's games Seki and Seki-I
    Matrix(matrix::Args),
    /// Solve and explain Hex puzzles
    Hex(hex::Args),
    /// Solve Whistette, the single-suit card game
    Whist(whist::Args),
    /// Print completions for a shell
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    exit::conclude(match Command::parse_from(with_default_command(std::env::args_os().collect())) {
        Command::Analyze(args) => analyze::run(args),
        Command::Status(args) => status::run(args),
        Command::Review(args) => review::run(args),
        Command::Check(args) => check::run(args),
        Command::Annotate(args) => annotate::run(args),
        Command::Score(args) => score::run(args),
        Command::Report(args) => report::run(args),
        Command::Gtp(args) => gtp::run(args),
        Command::Matrix(args) => matrix::run(args),
        Command::Hex(args) => hex::run(args),
        Command::Whist(args) => whist::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args),
    })
}

/// Reads `seki game.sgf` as `seki analyze game.sgf`, and GNU Go's options as those of `seki gtp`.
/// A bare word that names no file is left to the parser, which suggests the command that was meant.
fn with_default_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let Some(first) = words.get(1) else { return words };
    let text = first.to_string_lossy();
    let is_ours = ["help", "-h", "--help", "-V", "--version"].contains(&&*text)
        || Command::command().find_subcommand(first).is_some();
    if !is_ours && gtp::is_command_line(&words[1..]) {
        words.insert(1, "gtp".into());
    } else if !is_ours
        && (text.starts_with('-') || text.contains(['.', '/', '\\']) || Path::new(first).exists())
    {
        words.insert(1, "analyze".into());
    }
    words
}
