//! `seki matrix solve`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;

use anyhow::Context;
use rayon::prelude::*;

use super::input::{self, Stream};
use super::margins::Margins;
use super::{Effort, thread_pool};
use crate::cli::exit::Exit;
use crate::cli::output::{FailureJson, write_json};
use crate::cli::stderr;
use crate::matrix::Matrix;
use crate::study::files::list_text;
use crate::study::matrix::{LIBERTY_POSITIONS, widened};
use crate::study::{SolvedMatrix, solve_matrix};

/// The most matrices that are solved before any is printed, for each job.
const BATCH: usize = 16;

#[derive(clap::Args)]
#[command(after_help = "\
Without MATRIX, reads one matrix a line from standard input. Lines that have commas or spaces but no /
are the rows of one matrix, which ends at a blank line.

Examples:
  seki matrix solve 033/303/330
  seki matrix solve 10,2/2,10 --game seki-i
  seki matrix solve 2 --eyes 5/0 --outside 3/9
  seki matrix solve table.csv --time 60 --memory 4G
  seki matrix solve --json < matrices.txt")]
#[command(mut_arg("game", |it| it.conflicts_with_all(["eyes", "outside"])))]
pub(super) struct Args {
    #[arg(help = input::HELP, allow_hyphen_values = true, value_parser = input::not_an_option)]
    matrix: Option<String>,
    #[command(flatten)]
    margins: Margins,
    #[command(flatten)]
    effort: Effort,
    /// Matrices to solve at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object for each matrix
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let out = BufWriter::new(io::stdout());
    let mut printer = Printer { out, json: args.json, exit: Exit::Done, started: false };
    match &args.matrix {
        Some(argument) if args.margins.are_given() => {
            let position = args.margins.widen(input::matrix(argument)?)?;
            let solved = args.effort.budget().capped(LIBERTY_POSITIONS, |it| position.solve(it));
            if args.json {
                write_json(&mut printer.out, &widened::json(&position, solved.map(|it| it.class)))?;
            } else {
                widened::write(&mut printer.out, &position, solved.as_ref())?;
            }
        }
        Some(argument) => {
            let report = input::matrix(argument).map(|matrix| solve(matrix, &args.effort, 1));
            printer.print(argument, report)?;
        }
        None => solve_stream(&args, &mut printer)?,
    }
    printer.out.flush()?;
    Ok(printer.exit)
}

fn solve_stream(args: &Args, printer: &mut Printer) -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        stderr::say("Type one matrix a line, such as 033/303/330.\n");
    }
    let text = list_text(io::stdin()).context("standard input")?;
    let (pool, mut stream, mut batch) = (thread_pool(args.jobs)?, Stream::new(text), Vec::new());
    let jobs = pool.current_num_threads();
    loop {
        let item = stream.next_matrix().context("standard input")?;
        let ended = item.is_none();
        batch.extend(item);
        if !ended && stream.has_more_at_hand() && batch.len() < BATCH * jobs {
            continue;
        }
        let solve = |(line, matrix): input::Item| {
            let matrix = matrix.with_context(|| format!("standard input, line {line}"));
            matrix.map(|matrix| solve(matrix, &args.effort, jobs))
        };
        for report in pool.install(|| batch.par_drain(..).map(solve).collect::<Vec<_>>()) {
            printer.print("-", report)?;
        }
        printer.out.flush()?;
        if ended {
            return Ok(());
        }
    }
}

/// Each matrix has a new solver, so that its answer does not depend on the others.
fn solve(matrix: Matrix, effort: &Effort, jobs: usize) -> SolvedMatrix {
    solve_matrix(matrix, &mut effort.solver(jobs), &mut effort.budget())
}

struct Printer {
    out: BufWriter<io::Stdout>,
    json: bool,
    exit: Exit,
    started: bool,
}

impl Printer {
    fn print(&mut self, source: &str, report: anyhow::Result<SolvedMatrix>) -> io::Result<()> {
        match report {
            Ok(report) if self.json => write_json(&mut self.out, &report),
            Ok(report) => {
                if std::mem::replace(&mut self.started, true) {
                    writeln!(self.out)?;
                }
                self.out.write_all(report.text().as_bytes())
            }
            Err(error) => {
                self.exit = Exit::Unreadable;
                let message = format!("{error:#}");
                if self.json {
                    let failure = FailureJson { file: source, error: &message, game: None };
                    write_json(&mut self.out, &failure)?;
                }
                self.out.flush()?;
                stderr::complain(&message);
                Ok(())
            }
        }
    }
}
