//! `seki score`.

use std::convert::identity;
use std::path::PathBuf;

use super::batch::{Input, Output, Pick};
use super::destination::Records;
use super::exit::{Checks, Exit};
use super::output::Form;
use super::values::Effort;
use super::{annotate, stderr, values};
use crate::go::{ParseError, PointSet};
use crate::study::{ScoreOptions, Scored};
use crate::text::count;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seki score game.sgf                    the board, the dead stones and the count
  seki score game.sgf --rules chinese    the same game under other rules
  seki score game.sgf --dead C3,Q17      count with the players' dead stones
  seki score games/ --only disputed      the games whose result or marks differ from ours
  seki score game.sgf -o counted.sgf     write the count into the record
  seki score games.zip --json            one line of JSON a game")]
pub(super) struct Args {
    /// The dead stones, one point for each chain, or `none` [default: judge them]
    #[arg(long, value_name = "POINT,...", value_parser = points)]
    dead: Option<PointSet>,

    /// Stones that the players agree are in seki, one point for each chain
    #[arg(long, value_name = "POINT,...", value_parser = points)]
    seki: Option<PointSet>,

    /// White's komi [default: KM, else 0]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true, value_parser = values::komi)]
    komi: Option<f64>,

    /// List only these games
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    only: Vec<Kind>,

    #[command(flatten)]
    form: Form,

    /// Write the games with their count: to one SGF file, or one each into a folder
    #[arg(long, short, value_name = "PATH", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Replace files that exist, though never an input
    #[arg(long, requires = "output", help_heading = "Output")]
    force: bool,

    /// Take the count out again, as `annotate --strip` does
    #[arg(long, help_heading = "Output")]
    #[arg(conflicts_with_all = ["dead", "seki", "komi", "only", "json", "files_from", "game", "shard"])]
    strip: bool,

    #[command(flatten)]
    effort: Effort,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    /// The record's result or its marks of dead stones differ from ours
    Disputed,
    /// There is a seki
    Seki,
    /// The game is not finished
    Estimate,
}

const KINDS: [(Kind, &str); 3] =
    [(Kind::Seki, "with a seki"), (Kind::Estimate, "estimated"), (Kind::Disputed, "disputed")];

fn points(text: &str) -> Result<PointSet, ParseError> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(PointSet::EMPTY);
    }
    text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect()
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    if args.strip {
        return annotate::strip(args.input.paths, args.output, args.force);
    }
    args.input.gives_status(args.effort.verify);
    let mut records = args
        .output
        .as_ref()
        .map(|it| Records::open(it, args.force, &mut args.input))
        .transpose()?;
    let prints_sgf = args.output.as_ref().is_some_and(|path| path == "-");
    let (&Args { dead, komi, effort: Effort { time, verify }, .. }, mut totals) =
        (&args, [0_usize; KINDS.len()]);
    let options = ScoreOptions { dead, seki: args.seki.unwrap_or_default(), komi, verify };
    let mut checks = Checks::default();
    let summary = args.input.each_game(
        &args.pick,
        Output::json_if(args.form.json && !prints_sgf),
        |_, game| {
            let scored = game.score(&options, &mut values::budget(time))?;
            Ok((args.output.as_ref().map(|_| scored.sgf()).transpose()?, scored))
        },
        |out, origin, (sgf, scored)| {
            checks.add(&scored);
            for (total, (kind, _)) in totals.iter_mut().zip(KINDS) {
                *total += usize::from(kind.fits(&scored));
            }
            if !args.only.is_empty() && !args.only.iter().any(|kind| kind.fits(&scored)) {
                return Ok(());
            }
            if let Some((records, sgf)) = records.as_mut().zip(sgf) {
                records.add(origin, identity, &sgf)?;
            }
            if prints_sgf { Ok(()) } else { args.form.write(out, origin.alone, &scored) }
        },
    )?;
    records.map(Records::close).transpose()?;
    if summary.is_batch {
        let mut parts: Vec<_> = totals
            .iter()
            .zip(KINDS)
            .map(|(total, (_, words))| format!("{total} {words}"))
            .collect();
        parts.extend((summary.failed > 0).then(|| format!("{} unreadable", summary.failed)));
        stderr::say(&format!("{} counted: {}\n", count(summary.done, "game"), parts.join(", ")));
    }
    Ok(checks.exit(summary.exit()))
}

impl Kind {
    fn fits(self, scored: &Scored) -> bool {
        match self {
            Self::Disputed => scored.is_disputed(),
            Self::Seki => !scored.score().seki.is_empty(),
            Self::Estimate => scored.score().is_estimate(),
        }
    }
}
