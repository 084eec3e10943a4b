//! `seki status`.

use super::batch::{Input, Output, Pick};
use super::destination::Drawing;
use super::exit::{Checks, Exit};
use super::output::Form;
use super::values::{self, Effort};
use crate::go::Point;
use crate::study::StatusOptions;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seki status game.sgf --move 120            each group: alive, dead, in seki or unsettled
  seki status game.sgf --move 120 --at R3    one group, read deeply
  seki status game.sgf --svg status.svg      the same as a picture")]
pub(super) struct Args {
    /// Read the stones at this point deeply
    #[arg(long, value_name = "POINT")]
    at: Option<Point>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let (options, mut checks) =
        (StatusOptions { at: args.at, verify: args.effort.verify }, Checks::default());
    args.drawing.check(&mut args.input)?;
    args.input.gives_status(args.effort.verify);
    let summary = args.input.each_game(
        &args.pick,
        Output::json_if(args.form.json),
        |_, game| Ok(game.status(&options, &mut values::budget(args.effort.time))?),
        |out, origin, mapped| {
            checks.add(&mapped);
            if args.drawing.write(out, origin.alone, || mapped.svg())? {
                return Ok(());
            }
            args.form.write(out, origin.alone, &mapped)
        },
    )?;
    Ok(checks.exit(summary.exit()))
}
