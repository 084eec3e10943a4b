//! `seki review`.

use std::path::{Path, PathBuf};

use super::batch::{Input, Output, Pick};
use super::destination::{Drawing, Records};
use super::exit::{Checks, Exit};
use super::output::Form;
use super::values::Effort;
use super::{stderr, values};
use crate::go::Colour;
use crate::review::Options;
use crate::study::PlayerTally;
use crate::text::count;

#[derive(clap::Args)]
#[command(
    after_help = "\
Examples:
  seki review game.sgf                      the groups that could have lived or been killed
  seki review game.sgf --player white       only White's chances
  seki review games/                        a line an episode, and a summary for each player
  seki review games/ --problems mine/       a problem for each proved chance",
    mut_arg("move_number", |arg| arg.hide(true).conflicts_with("paths"))
)]
pub(super) struct Args {
    /// Give every episode of at least this many points [default: the eight largest, from 8 points]
    #[arg(long, value_name = "N")]
    min_points: Option<u32>,

    /// Give only this side's chances
    #[arg(long, value_name = "COLOUR")]
    player: Option<Colour>,

    #[command(flatten)]
    effort: Effort,

    #[command(flatten)]
    form: Form,

    /// Write each proved chance as a problem with a solution tree: to one .sgf file, or into a folder
    #[arg(long, value_name = "OUT", help_heading = "Output")]
    problems: Option<PathBuf>,

    #[command(flatten)]
    drawing: Drawing,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let options =
        Options { min_points: args.min_points, player: args.player, verify: args.effort.verify };
    args.drawing.check(&mut args.input)?;
    args.input.gives_status(args.effort.verify);
    let mut solved = args
        .problems
        .as_ref()
        .map(|it| Records::open(&file_or_folder(it), args.drawing.force, &mut args.input))
        .transpose()?;
    let prints_sgf = args.problems.as_ref().is_some_and(|path| path == "-");
    let (mut tally, mut left_out) = (PlayerTally::default(), 0);
    let mut checks = Checks::default();
    let summary = args.input.each_game(
        &args.pick,
        Output::json_if(args.form.json && !prints_sgf),
        |_, game| {
            let reviewed = game.review(&options, &mut values::budget(args.effort.time));
            let problems =
                args.problems.is_some().then(|| reviewed.problems(&mut values::budget(None)));
            Ok((reviewed, problems.unwrap_or_default()))
        },
        |out, origin, (reviewed, set)| {
            checks.add(&reviewed);
            tally.add(&reviewed);
            left_out += set.left_out.len();
            for (number, sgf) in &set.problems {
                solved.iter_mut().try_for_each(|it| it.add(origin, Some(*number), sgf))?;
            }
            if prints_sgf || args.drawing.write(out, origin.alone, || reviewed.svg())? {
                return Ok(());
            }
            args.form.write(out, origin.alone, &reviewed)
        },
    )?;
    summary.print(&tally);
    if let Some(solved) = solved {
        let rest = format!(" {left_out} more had no tree that could be proved whole.");
        let rest = if left_out > 0 { &rest } else { "" };
        let written = count(solved.written, "problem");
        solved.close()?;
        stderr::say(&format!("Wrote {written}.{rest}\n"));
    }
    Ok(checks.exit(summary.exit()))
}

/// A new name with no extension is that of a folder.
fn file_or_folder(path: &Path) -> PathBuf {
    let is_folder = path != "-" && path.extension().is_none() && !path.exists();
    if is_folder { path.join("") } else { path.to_owned() }
}
