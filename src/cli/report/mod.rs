//! `seki report`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::analyze::only::Only;
use super::analyze::study::Study;
use super::batch::{Input, Output, Pick};
use super::destination::{Destination, is_signed};
use super::exit::{Checks, Exit, Usage};
use super::review::Chosen;
use super::stderr;
use crate::study::{AnalyzeOptions, FightTally, page};
use crate::text::{count, printable};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seki report game.sgf -o game.html         a board, a move slider, and each fight beside its matrix
  seki report club/ -o club.html            a table of games, with statistics
  seki report games.zip --only any-seki --no-history -o sekis.html", mut_arg("player", |it| it.requires("review")), mut_arg("min_points", |it| it.requires("review")))]
pub(super) struct Args {
    /// The page to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace a file that is no report of ours, though never an input
    #[arg(long, requires = "output")]
    force: bool,

    /// Leave out the turning points, which take most of the time
    #[arg(long)]
    no_history: bool,

    /// Add the episodes of `seki review`, which take a few seconds a game
    #[arg(long)]
    review: bool,

    #[command(flatten)]
    chosen: Chosen,

    #[command(flatten)]
    study: Study,

    #[command(flatten)]
    only: Only,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    args.only.read_models()?;
    args.input.gives_status(args.study.effort.verify);
    let path = args.output.as_ref().filter(|&path| path != "-");
    let mut destination = match path {
        Some(path) => {
            let is_ours = |path: &Path| is_signed(path, r#"name="generator" content="goseki "#);
            let permit = args.input.writes_files(args.force)?;
            permit.check(path, is_ours)?;
            Destination::file(path, &permit, is_ours)?
        }
        None if args.output.is_none() && io::stdout().is_terminal() => {
            anyhow::bail!(Usage("name the page to write, as in -o report.html".into()))
        }
        None => Destination::stdout(),
    };
    let (mut tally, mut reviewed) = (FightTally::default(), 0);
    destination.write(&page::opening())?;
    let mut checks = Checks::default();
    let summary = args.input.each_game(
        &args.pick,
        Output::Raw,
        |origin, game| {
            let review = args
                .review
                .then(|| args.chosen.options((origin, &game), args.input.threads()))
                .transpose()?
                .flatten();
            args.study.analyze(
                &game,
                AnalyzeOptions { history: !args.no_history, review, ..Default::default() },
            )
        },
        |_, _, mut analyzed| {
            checks.add(&analyzed);
            reviewed += usize::from(analyzed.review.is_some());
            if let Some(is_filtered) = args.only.retain(&mut analyzed) {
                tally.add(&analyzed);
                destination.write(&page::game(&analyzed, is_filtered)?)?;
            }
            Ok(())
        },
    )?;
    anyhow::ensure!(summary.done > 0 || summary.failed == 0, "no game could be read");
    args.chosen.require_found(reviewed)?;
    destination.write(&page::ending(&tally, summary.failed, &summary.failures))?;
    destination.commit()?;
    if let Some(path) = path {
        let (games, fights) = (count(tally.games, "game"), count(tally.total.fights, "fight"));
        let path = printable(&path.to_string_lossy());
        stderr::say(&format!("Wrote {path}: {games}, {fights}.\n"));
    }
    Ok(checks.exit(summary.exit()))
}
