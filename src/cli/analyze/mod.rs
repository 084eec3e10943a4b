//! `seki analyze`.

pub(super) mod only;
pub(super) mod study;

use std::io::{self, Write};

use self::only::Only;
use self::study::Study;
use super::batch::{Input, Output, Pick};
use super::destination::Drawing;
use super::exit::{Checks, Exit, Usage};
use super::output::Form;
use super::pipe;
use crate::fight::Detail;
use crate::study::{AnalyzeOptions, Analyzed, FightTally};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seki analyze game.sgf                        the fights at the end of a game
  seki analyze game.sgf --history              when each arose, and who threw it away
  seki analyze game.sgf --move 120 --at C2     one group, read more deeply
  seki analyze game.sgf --svg seki.svg         a diagram for a blog or a paper
  seki analyze games.zip --only any-seki       every seki in an archive
  seki analyze games.zip --kind double-ko      every seki of one kind
  seki analyze games.zip --like seki.sgf       every fight like those of this game
  seki analyze games/ --format csv >fights.csv")]
pub(super) struct Args {
    #[command(flatten)]
    study: Study,

    /// Also report each move at which a fight's verdict changed
    #[arg(long)]
    history: bool,

    #[command(flatten)]
    only: Only,

    /// Explain every first move, as for a single game, also in a batch or in JSON
    #[arg(long, help_heading = "Output")]
    full: bool,

    /// The form of the results
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: Format,

    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    drawing: Drawing,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Diagrams and reasons for one game; a line a game for many
    #[default]
    Text,
    /// JSON Lines: one object a game
    Json,
    /// One row a fight
    Csv,
    /// The liberty graph of each fight, for Graphviz
    Dot,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    if args.json {
        args.format = Format::Json;
    }
    args.only.read_models()?;
    args.drawing.check(&mut args.input)?;
    args.input.gives_status(args.study.effort.verify);
    let output = match args.format {
        Format::Text => Output::Text,
        Format::Json => Output::Json,
        Format::Csv if args.history => {
            anyhow::bail!(Usage("CSV has no place for --history: use --json".into()))
        }
        Format::Dot if args.history => {
            anyhow::bail!(Usage("a graph has no place for --history: use --json".into()))
        }
        Format::Dot => Output::Raw,
        Format::Csv => {
            pipe::tolerate(writeln!(io::stdout(), "{}", Analyzed::csv_header()))?;
            Output::Raw
        }
    };
    let mut tally = FightTally::default();
    let mut checks = Checks::default();
    let summary = args.input.each_game(
        &args.pick,
        output,
        |origin, game| {
            let is_explained = args.full
                || origin.alone && args.format == Format::Text
                || args.drawing.svg.is_some();
            let detail = if is_explained { Detail::Lines } else { Detail::Verdicts };
            let options = AnalyzeOptions { detail, history: args.history, ..Default::default() };
            args.study.analyze(&game, options)
        },
        |out, origin, mut analyzed| {
            checks.add(&analyzed);
            let is_kept = args.only.retain(&mut analyzed).is_some();
            tally.add(&analyzed);
            if args.drawing.write(out, origin.alone, || analyzed.svg())? {
                return Ok(());
            }
            match args.format {
                Format::Text if !is_kept && origin.alone => {
                    writeln!(out, "{}: no such fight.", origin.title())?
                }
                _ if !is_kept => {}
                Format::Csv => analyzed.write_csv(out)?,
                Format::Dot => analyzed.write_dot(out)?,
                format => Form { json: format == Format::Json, full: args.full }.write(
                    out,
                    origin.alone,
                    &analyzed,
                )?,
            }
            Ok(())
        },
    )?;
    summary.print(&tally);
    Ok(checks.exit(summary.exit()))
}
