//! `seki report`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use super::analyze::only::Only;
use super::analyze::save;
use super::analyze::study::Study;
use super::batch::{Input, Output, Pick};
use super::exit::{Exit, Usage};
use crate::fight::Detail;
use crate::view::analysis::prose::count;
use crate::view::report::Page;
use crate::view::text::printable;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seki report game.sgf -o game.html         a board, a move slider, and each fight beside its matrix
  seki report club/ -o club.html            a table of games, with statistics
  seki report games.zip --only any-seki --no-history -o sekis.html")]
pub(super) struct Args {
    /// The page to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Leave out the turning points, which take most of the time
    #[arg(long)]
    no_history: bool,

    #[command(flatten)]
    study: Study,

    #[command(flatten)]
    only: Only,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Some(path) = args.output.as_ref().filter(|&path| path != "-") else {
        if args.output.is_none() && io::stdout().is_terminal() {
            anyhow::bail!(Usage("name the page to write, as in -o report.html".into()));
        }
        return Ok(write_page(&args, &mut BufWriter::new(io::stdout()))?.0);
    };
    save::check_destination(path, "html")?;
    let (exit, contents) = save::replace(path, |file| write_page(&args, file))?;
    // The page is written, whether or not anyone hears of it.
    let _ = writeln!(io::stderr(), "Wrote {}: {contents}.", printable(&path.to_string_lossy()));
    Ok(exit)
}

/// Returns the exit status, and what the page holds.
fn write_page(args: &Args, out: &mut dyn Write) -> anyhow::Result<(Exit, String)> {
    let mut page = Page::start(out)?;
    let summary = args.input.each_game(
        &args.pick,
        Output::Raw,
        |origin, game| args.study.review(origin, game, Detail::Lines, !args.no_history),
        |_, _, mut review| {
            if args.only.sift(&mut review) {
                page.add(&review)?;
            }
            Ok(())
        },
    )?;
    anyhow::ensure!(summary.done > 0 || summary.failed == 0, "no game could be read");
    let tally = page.finish(summary.failed)?;
    out.flush()?;
    let (games, fights) = (count(tally.games, "game"), count(tally.total.fights, "fight"));
    Ok((summary.exit(), format!("{games}, {fights}")))
}
