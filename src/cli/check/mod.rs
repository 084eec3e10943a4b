//! `seki check`.

mod accepted;
mod memory;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use strum::VariantNames;

use self::accepted::Accepted;
use super::batch::{Input, Output, Pick};
use super::destination::{Drawing, Records};
use super::exit::{Checks, Exit};
use super::output::Form;
use super::values;
use super::values::Effort;
use crate::go::{Colour, PointSet};
use crate::problem::Goal;
use crate::study::{CheckOptions, Convention, FaultKind, ProblemTally};
use crate::text::count;

#[derive(clap::Args)]
#[command(
    after_help = "\
Examples:
  seki check problem.sgf                       solve it, and audit its solution tree if it has one
  seki check problem.sgf --all-moves           the result of every first move
  seki check game.sgf --move 180 --target R3   a group in a game
  seki check race.sgf --target C2 --target D2  a capturing race: one stone of each colour
  seki check cut.sgf --goal capture --target D4  capture these stones, whatever the rest do
  seki check book/ --strict                    exit with status 3 if any tree has a fault
  seki check bare.sgf -o solved.sgf            write a tree that problem sites can load",
    mut_arg("move_number", |arg| arg.help(
        "The position after this many moves [default: the start of a problem, the end of a game]"
    ))
)]
pub(super) struct Args {
    /// The side to move [default: that of the tree's first move, else PL, else black]
    #[arg(long, value_name = "COLOUR")]
    to_play: Option<Colour>,

    /// kill, live, capture, save, escape, cut, connect or race [default: as the record says, else inferred]
    #[arg(long, value_name = "GOAL")]
    goal: Option<Goal>,

    /// A stone at stake; one of each colour makes a race [default: marked stones, else inferred]
    #[arg(long, value_name = "POINT", value_parser = values::points)]
    target: Vec<PointSet>,

    /// Allow the first move only on these points, such as A1,B2 or A1:E4
    #[arg(long, value_name = "POINTS", value_parser = values::points)]
    region: Option<PointSet>,

    /// Keep all play on these points, such as A1:H5 [default: inferred]
    #[arg(long, value_name = "POINTS", value_parser = values::points)]
    area: Option<PointSet>,

    /// Solve it with the other side to move too
    #[arg(long)]
    both_sides: bool,

    /// Grade every first move
    #[arg(long)]
    all_moves: bool,

    /// How solution trees are marked; main-line: only the main line is right [default: inferred]
    #[arg(long, value_name = "NAME", help_heading = "Solution trees", value_parser = PossibleValuesParser::new(Convention::VARIANTS))]
    convention: Option<String>,

    /// Exit with status 3 if a solution tree has a fault, or with =KINDS one of those kinds
    #[arg(long, value_name = "KINDS", num_args = 0.., require_equals = true, value_delimiter = ',', help_heading = "Solution trees",
        value_parser = PossibleValuesParser::new(FaultKind::VARIANTS.iter().filter(|&&it| it != "second-best")))]
    strict: Option<Vec<String>>,

    /// Let the faults in this file stand, so that only new ones are reported
    #[arg(long, value_name = "FILE", help_heading = "Solution trees")]
    accepted: Option<PathBuf>,

    /// Add every fault that is found to the file of --accepted
    #[arg(long, requires = "accepted", help_heading = "Solution trees")]
    accept: bool,

    #[command(flatten)]
    effort: Effort,

    /// Megabytes for the whole process, at any number of threads
    #[arg(long, value_name = "MB", value_parser = values::memory, default_value = "256")]
    memory: usize,

    #[command(flatten)]
    form: Form,

    /// Write the problems with solution trees: to one SGF file, or one each into a folder
    #[arg(long, short, value_name = "PATH", help_heading = "Output")]
    output: Option<PathBuf>,

    #[command(flatten)]
    drawing: Drawing,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let plan = memory::plan(args.memory, args.input.threads(), args.effort.time.is_some());
    args.input.jobs = NonZeroUsize::new(plan.threads);
    let mut tally = ProblemTally::default();
    let mut solved = args
        .output
        .as_ref()
        .map(|path| Records::open(path, args.drawing.force, &mut args.input))
        .transpose()?;
    let mut accepted =
        args.accepted.as_ref().map(|it| Accepted::open(it, args.accept)).transpose()?;
    args.drawing.check(&mut args.input)?;
    args.input.gives_status(args.effort.verify || args.strict.is_some() || args.accept);
    let prints_sgf = args.output.as_ref().is_some_and(|path| path == "-");
    let mut checks = Checks::default();
    let summary = args.input.each_game(
        &args.pick,
        Output::json_if(args.form.json && !prints_sgf),
        |origin, game| {
            let (memory, threads) = plan.for_problem(origin.alone);
            let options = CheckOptions { memory: Some(memory), threads, ..args.options() };
            Ok(game.check(&options, &mut values::budget(args.effort.time))?)
        },
        |out, origin, mut checked| {
            accepted
                .iter_mut()
                .for_each(|it| checked.accept(|key| it.accepts(key, &origin.title())));
            checks.add(&checked);
            tally.add(&checked);
            if let Some((solved, sgf)) = solved.as_mut().zip(checked.with_solution()) {
                solved.add(origin, None, &sgf)?;
            }
            if prints_sgf || args.drawing.write(out, origin.alone, || checked.svg())? {
                return Ok(());
            }
            let full = args.form.full || args.all_moves || args.both_sides;
            Form { full, ..args.form }.write(out, origin.alone, &checked)
        },
    )?;
    summary.print(&tally);
    accepted.map(Accepted::close).transpose()?;
    if let Some(solved) = solved {
        let left_out = count(summary.done - solved.written, "problem");
        let is_whole = solved.written == summary.done;
        solved.close()?;
        anyhow::ensure!(
            is_whole,
            "no tree was written for {left_out} without a proof: raise --time"
        );
    }
    let is_fatal = |kind| {
        args.strict.as_ref().is_some_and(|it| it.is_empty() || it.iter().any(|it| it == kind))
    };
    Ok(checks.exit(if tally.kinds().any(is_fatal) { Exit::Fault } else { summary.exit() }))
}

impl Args {
    fn options(&self) -> CheckOptions {
        CheckOptions {
            to_play: self.to_play,
            goal: self.goal,
            targets: PointSet::union(self.target.iter().copied()),
            region: self.region,
            area: self.area,
            convention: self.convention.clone(),
            both_sides: self.both_sides,
            all_moves: self.all_moves,
            verify: self.effort.verify,
            solution_tree: self.output.is_some(),
            ..CheckOptions::default()
        }
    }
}
