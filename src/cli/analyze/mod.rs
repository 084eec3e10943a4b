//! `seki analyze`.

pub(super) mod only;
pub(super) mod study;

use std::io::{self, Write};
use std::path::PathBuf;

use self::only::Only;
use self::study::Study;
use super::batch::{Input, Origin, Output, Pick};
use super::destination::Drawing;
use super::exit::{Exit, Usage};
use super::stderr;
use crate::cli::json::write_json;
use crate::fight::Detail;
use crate::study::AnalyzeOptions;
use crate::view::analysis::{Analyzed, Tally, csv, dot, text};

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

    /// Also draw the fights of one game in an SVG file; - prints it in place of the results
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,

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
    let drawing = Drawing::new(args.svg.as_deref())?;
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
            writeln!(io::stdout(), "{}", csv::header())?;
            Output::Raw
        }
    };
    let (mut tally, mut is_batch) = (Tally::default(), false);
    let summary = args.input.each_game(
        &args.pick,
        output,
        |origin, game| {
            let is_explained = args.is_told_in_full(origin) || args.svg.is_some();
            let detail = if is_explained { Detail::Lines } else { Detail::Verdicts };
            args.study.analyze(
                &game,
                AnalyzeOptions { detail, history: args.history, ..Default::default() },
            )
        },
        |out, origin, mut review| {
            let is_kept = args.only.retain(&mut review);
            is_batch |= !origin.alone;
            tally.add(&review);
            if drawing.write(out, origin, || review.svg())? {
                return Ok(());
            }
            args.write(out, origin, &review, is_kept)
        },
    )?;
    if is_batch {
        write_summary(&tally.to_string(), summary.failed);
    }
    Ok(summary.exit())
}

/// Ends a batch with its counts.
pub(super) fn write_summary(counts: &str, failed: usize) {
    let failures =
        if failed > 0 { format!("{failed} could not be read.\n") } else { String::new() };
    stderr::say(&format!("\n{failures}{counts}"));
}

impl Args {
    fn is_told_in_full(&self, origin: &Origin) -> bool {
        self.full || (origin.alone && self.format == Format::Text)
    }

    fn write(
        &self,
        out: &mut dyn Write,
        origin: &Origin,
        review: &Analyzed,
        is_kept: bool,
    ) -> anyhow::Result<()> {
        match self.format {
            Format::Text if !is_kept && origin.alone => {
                writeln!(out, "{}: no such fight.", origin.title())?;
            }
            _ if !is_kept => {}
            Format::Json => write_json(out, review)?,
            Format::Csv => csv::write(out, review)?,
            Format::Dot => dot::write(out, review)?,
            Format::Text if origin.alone => text::write_full(out, review)?,
            Format::Text if self.full => {
                text::write_full(out, review)?;
                writeln!(out)?;
            }
            Format::Text => text::write_line(out, review)?,
        }
        Ok(())
    }
}
