//! `seki check`.

mod accepted;
mod memory;

use std::convert::identity;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use strum::VariantNames;

use self::accepted::Accepted;
use super::batch::{Input, Origin, Output, Pick, Summary};
use super::destination::{Drawing, Records, Rewriting};
use super::exit::{Checks, Exit};
use super::output::Form;
use super::values;
use super::values::Effort;
use crate::go::{Colour, PointSet};
use crate::problem::Goal;
use crate::study::{
    AnnotateOptions, CheckOptions, Checked, Convention, FaultKind, ProblemTally, extend_file,
};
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
  seki check book/ --strict                    exit with status 3 if any tree has an error
  seki check book/ --extend --in-place         add the lines that the trees lack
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

    /// Exit with status 3 if a solution tree has an error or an unchecked move, or with =KINDS one of those
    #[arg(long, value_name = "KINDS", num_args = 0.., require_equals = true, value_delimiter = ',', help_heading = "Solution trees",
        value_parser = PossibleValuesParser::new(["errors", "suggestions"].iter().chain(FaultKind::VARIANTS).filter(|&&it| it != "second-best")))]
    strict: Option<Vec<String>>,

    /// Write each file with the lines that its trees lack, to -o or in place; annotate --strip undoes it
    #[arg(long, requires = "written", help_heading = "Solution trees",
        conflicts_with_all = ["files_from", "shard", "svg", "move_number", "variation", "to_play"])]
    extend: bool,

    /// With --extend, replace each file
    #[arg(long, requires = "extend", group = "written", help_heading = "Solution trees")]
    in_place: bool,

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

    /// Write the problems with new solution trees, or with --extend their own: to one SGF file, or into a folder
    #[arg(long, short, group = "written", value_name = "PATH", help_heading = "Output")]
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
    let new_trees = args.output.as_ref().filter(|_| !args.extend);
    let mut solved = new_trees
        .map(|path| Records::open(path, args.drawing.force, &mut args.input))
        .transpose()?;
    let mut accepted =
        args.accepted.as_ref().map(|it| Accepted::open(it, args.accept)).transpose()?;
    args.drawing.check(&mut args.input)?;
    args.input.gives_status(args.effort.verify || args.strict.is_some() || args.accept);
    let prints_sgf = args.output.as_ref().is_some_and(|path| path == "-");
    let output = Output::json_if(args.form.json && !prints_sgf);
    let (mut checks, mut tally) = (Checks::default(), ProblemTally::default());
    let show = |out: &mut dyn Write, origin: &Origin, mut checked: Checked| {
        accepted.iter_mut().for_each(|it| checked.accept(|key| it.accepts(key, &origin.title())));
        checks.add(&checked);
        tally.add(&checked);
        if let Some((solved, sgf)) = solved.as_mut().zip(checked.with_solution()) {
            solved.add(origin, identity, &sgf)?;
        }
        if prints_sgf || args.drawing.write(out, origin.alone, || checked.svg())? {
            return Ok(());
        }
        let full = args.form.full || args.all_moves || args.both_sides;
        Form { full, ..args.form }.write(out, origin.alone, &checked)
    };
    let summary = if args.extend {
        args.extend_trees(&plan, output, show)?
    } else {
        let check = |origin: &Origin, game: crate::Game| {
            Ok(game
                .check(&args.options(&plan, origin.alone), &mut values::budget(args.effort.time))?)
        };
        args.input.each_game(&args.pick, output, check, show)?
    };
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
    let is_fatal = match args.strict.as_deref() {
        Some([]) => tally.has("errors") || tally.has("unchecked"),
        names => names.unwrap_or_default().iter().any(|name| tally.has(name)),
    };
    Ok(checks.exit(if is_fatal { Exit::Fault } else { summary.exit() }))
}

impl Args {
    fn extend_trees(
        &self,
        plan: &memory::Plan,
        output: Output,
        mut show: impl FnMut(&mut dyn Write, &Origin, Checked) -> anyhow::Result<()>,
    ) -> anyhow::Result<Summary> {
        let Input { ref paths, jobs, game, encoding, .. } = self.input;
        let (in_place, force) = (self.in_place, self.drawing.force);
        let files = Rewriting { paths, output: self.output.as_deref(), in_place, force, jobs };
        let (game, rules, encoding) =
            (game.map(NonZeroUsize::get), self.pick.rules, encoding.name());
        let of_file = AnnotateOptions { game, rules, encoding, ..AnnotateOptions::default() };
        let options = self.options(plan, files.is_one_file());
        let (budget, mut is_batch) = (|| values::budget(self.effort.time), false);
        let summary = files.run(
            output,
            |input| Ok(extend_file(input, (&of_file, &options), in_place, budget)?),
            |out, origin, problems| {
                let alone = files.is_one_file() && problems.len() == 1;
                let in_collection = problems.iter().any(|it| it.game.number > 1);
                is_batch |= !alone;
                problems.into_iter().try_for_each(|mut checked| {
                    let origin = Origin {
                        game: checked.game.number,
                        alone,
                        in_collection,
                        ..origin.clone()
                    };
                    (checked.game.file, checked.game.title) = (origin.file.clone(), origin.title());
                    show(out, &origin, checked)
                })
            },
        )?;
        Ok(Summary { is_batch, ..summary })
    }

    fn options(&self, plan: &memory::Plan, is_alone: bool) -> CheckOptions {
        let (memory, threads) = plan.for_problem(is_alone);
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
            solution_tree: self.output.is_some() && !self.extend,
            memory: Some(memory),
            threads,
        }
    }
}
