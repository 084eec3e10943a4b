//! `seki score`.

use super::batch::{Input, Output, Pick};
use super::exit::{Checks, Exit};
use super::output::Form;
use super::values::Effort;
use super::{stderr, values};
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

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let (&Args { dead, komi, effort: Effort { time, verify }, .. }, mut totals) =
        (&args, [0_usize; KINDS.len()]);
    let options = ScoreOptions { dead, seki: args.seki.unwrap_or_default(), komi, verify };
    let mut checks = Checks::default();
    let summary = args.input.each_game(
        &args.pick,
        Output::json_if(args.form.json),
        |_, game| Ok(game.score(&options, &mut values::budget(time))?),
        |out, origin, scored| {
            checks.add(&scored);
            for (total, (kind, _)) in totals.iter_mut().zip(KINDS) {
                *total += usize::from(kind.fits(&scored));
            }
            if args.only.is_empty() || args.only.iter().any(|kind| kind.fits(&scored)) {
                args.form.write(out, origin.alone, &scored)?;
            }
            Ok(())
        },
    )?;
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
