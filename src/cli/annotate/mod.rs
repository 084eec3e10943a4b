//! `seki annotate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::batch::{EncodingOption, Output, threads, watched};
use super::destination::Rewriting;
use super::exit::Exit;
use super::review::Chosen;
use super::values;
use super::values::one_of;
use crate::go::RuleSet;
use crate::study::{AnnotateOptions, Subject, annotate_file};

#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  seki annotate game.sgf -o review.sgf     verdicts, marks and proofs, for any SGF viewer
  seki annotate --review game.sgf          the groups that could have lived or been killed
  seki annotate games/ -o reviews/         a folder to a folder
  seki annotate --in-place game.sgf        write into the file itself
  seki annotate --strip review.sgf         take the additions out again", mut_arg("player", |it| it.requires("review")), mut_arg("min_points", |it| it.requires("review")))]
pub(super) struct Args {
    /// Records (SGF, GIB, NGF, UGF), text diagrams, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The file to write, or the folder for a folder or several files [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Replace each file; one that a repair would lose something of is refused
    #[arg(long, conflicts_with = "output")]
    in_place: bool,

    /// Replace files that exist, though never an input
    #[arg(long)]
    force: bool,

    /// Take out what was added, and keep all else
    #[arg(long, conflicts_with_all = ["kind", "review", "rules", "time"])]
    strip: bool,

    /// Change only this game of each file, counting from 1, and copy the others
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,

    /// Review the moves as a game, or check the start as a problem [default: as the record looks]
    #[arg(long = "as", value_name = "KIND", value_parser = one_of::<Subject>())]
    kind: Option<Subject>,

    /// Mark the episodes of `seki review`, in place of the turning points of the fights
    #[arg(long, conflicts_with = "kind")]
    review: bool,

    #[command(flatten)]
    chosen: Chosen,

    #[arg(long, help = values::RULES_HELP, value_parser = values::rules)]
    rules: Option<RuleSet>,

    /// Bound each game by the clock, and not by a count of nodes
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,

    /// Threads to use: each on a file of its own, or all on the review of one [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    encoding: EncodingOption,
}

/// `seki annotate --strip`, for another command that writes notes.
pub(super) fn strip(
    paths: Vec<PathBuf>,
    output: Option<PathBuf>,
    force: bool,
) -> anyhow::Result<Exit> {
    run(Args { paths, output, force, strip: true, ..Args::default() })
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { ref paths, ref output, in_place, force, jobs, .. } = args;
    let files = Rewriting { paths, output: output.as_deref(), in_place, force, jobs };
    let is_alone = files.is_one_file();
    let options = AnnotateOptions {
        game: args.game.map(NonZeroUsize::get),
        subject: args.kind,
        rules: args.rules,
        review: args.review,
        player: args.chosen.player.clone(),
        min_points: args.chosen.min_points,
        threads: NonZeroUsize::new(threads(jobs)).filter(|_| is_alone),
        encoding: args.encoding.name(),
    };
    let budget = (!args.strip).then_some(|| watched(is_alone, values::budget(args.time)));
    let summary = files.run(
        Output::Raw,
        |input| Ok((annotate_file(input, &options, in_place, budget)?, ())),
        |_, _, ()| Ok(()),
    )?;
    Ok(summary.exit())
}
