//! `seki review`.

mod chosen;

use std::path::{Path, PathBuf};

pub(super) use chosen::Chosen;

use super::batch::{Input, Output, Pick, watched};
use super::destination::{Drawing, Records};
use super::exit::{Checks, Exit};
use super::output::Form;
use super::values::Effort;
use super::{stderr, values};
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
  seki review games/ --player Ann           her chances in either colour, and her recurring themes
  seki review games/ --problems mine/       a problem for each proved chance, by theme",
    mut_arg("move_number", |arg| arg.hide(true).conflicts_with("paths"))
)]
pub(super) struct Args {
    #[command(flatten)]
    chosen: Chosen,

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
    args.drawing.check(&mut args.input)?;
    args.input.gives_status(args.effort.verify);
    let solved = args
        .problems
        .as_ref()
        .map(|it| Records::open(&file_or_folder(it), args.drawing.force, &mut args.input))
        .transpose()?;
    let prints_sgf = args.problems.as_ref().is_some_and(|path| path == "-");
    let (mut tally, mut left_out, mut homework) =
        (PlayerTally::new(args.chosen.player.clone()), 0, Vec::new());
    let mut checks = Checks::default();
    let summary = args.input.each_game(
        &args.pick,
        Output::json_if(args.form.json && !prints_sgf),
        |origin, game| {
            let Some(options) = args.chosen.options((origin, &game), args.input.threads())? else {
                return Ok(None);
            };
            let options = Options { verify: args.effort.verify, ..options };
            let reviewed =
                game.review(&options, &mut watched(origin.alone, values::budget(args.effort.time)));
            let problems = args
                .problems
                .is_some()
                .then(|| reviewed.problems(&mut watched(origin.alone, values::budget(None))));
            Ok(Some((reviewed, problems.unwrap_or_default())))
        },
        |out, origin, result| {
            let Some((reviewed, set)) = result else { return Ok(()) };
            checks.add(&reviewed);
            tally.add(&reviewed);
            left_out += set.left_out.len();
            homework.extend(
                set.lessons.into_iter().zip(set.problems).map(|it| (it.0, origin.clone(), it.1)),
            );
            if prints_sgf || args.drawing.write(out, origin.alone, || reviewed.svg())? {
                return Ok(());
            }
            args.form.write(out, origin.alone, &reviewed)
        },
    )?;
    if summary.failed == 0 {
        args.chosen.require_found(tally.games)?;
    }
    summary.print(&tally);
    if let Some(mut solved) = solved {
        homework.sort_by_key(|it| it.0);
        for alike in homework.chunk_by(|a, b| a.0.theme == b.0.theme) {
            for ((lesson, origin, (number, sgf)), place) in alike.iter().zip(1..) {
                let theme = lesson.theme.map_or("other".to_owned(), |it| it.to_string());
                solved.add(
                    origin,
                    |game| format!("{theme}-{place:03}-{game}-move-{number}"),
                    sgf,
                )?;
            }
        }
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
