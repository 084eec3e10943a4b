//! `seki review`.

use std::path::PathBuf;
use std::time::Duration;

use super::batch::{Input, Output, Pick};
use super::destination::{Drawing, Solved};
use super::exit::Exit;
use super::output::{Form, write_result, write_summary};
use super::{limits, stderr};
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

    /// Bound each game by the clock [default: by a count of nodes, the same on every machine]
    #[arg(long, value_name = "SECONDS", value_parser = limits::seconds)]
    time: Option<Duration>,

    /// Replay each proof with a separate checker
    #[arg(long)]
    verify: bool,

    /// Print JSON Lines: one object a game
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Show each game of a batch in full
    #[arg(long, help_heading = "Output")]
    full: bool,

    /// Write each proved chance as a problem with a solution tree: to one SGF file, or into a folder
    #[arg(long, value_name = "OUT", help_heading = "Output")]
    problems: Option<PathBuf>,

    /// Let --problems replace files that exist
    #[arg(long, requires = "problems", help_heading = "Output")]
    force: bool,

    /// Also draw the episodes of one game in an SVG file; - prints it in place of the results
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let options = Options { min_points: args.min_points, player: args.player, verify: args.verify };
    let drawing = Drawing::new(args.svg.as_deref())?;
    let mut solved = args.problems.as_ref().map(|it| Solved::open(it, args.force)).transpose()?;
    let prints_sgf = args.problems.as_ref().is_some_and(|path| path == "-");
    let (mut tally, mut left_out) = (PlayerTally::default(), 0);
    let summary = args.input.each_game(
        &args.pick,
        Output::json_if(args.json && !prints_sgf),
        |_, game| {
            let reviewed = game.review(&options, &mut limits::budget(args.time));
            let problems =
                args.problems.is_some().then(|| reviewed.problems(&mut limits::budget(None)));
            Ok((reviewed, problems.unwrap_or_default()))
        },
        |out, origin, (reviewed, set)| {
            tally.add(&reviewed);
            left_out += set.left_out.len();
            for (number, sgf) in &set.problems {
                solved.iter_mut().try_for_each(|it| it.add(origin, Some(*number), sgf))?;
            }
            if prints_sgf || drawing.write(out, origin, || reviewed.svg())? {
                return Ok(());
            }
            write_result(
                out,
                &reviewed,
                Form { json: args.json, alone: origin.alone, full: args.full },
            )
        },
    )?;
    if summary.is_batch {
        write_summary(&tally, summary.failed);
    }
    if let Some(solved) = solved {
        let rest = format!(" {left_out} more had no tree that could be proved whole.");
        let rest = if left_out > 0 { &rest } else { "" };
        let written = count(solved.written, "problem");
        solved.close()?;
        stderr::say(&format!("Wrote {written}.{rest}\n"));
    }
    Ok(summary.exit())
}
