//! `seki annotate`.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};

use super::batch::{self, EncodingOption, File, OTHER_FORMATS, Packing};
use super::destination::{Destination, Names, Permit, never_ours};
use super::exit::{Exit, Usage};
use super::values;
use super::values::one_of;
use crate::go::RuleSet;
use crate::study::{AnnotateOptions, Annotated, Subject, annotate_file};

#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  seki annotate game.sgf -o review.sgf     verdicts, marks and proofs, for any SGF viewer
  seki annotate --review game.sgf          the groups that could have lived or been killed
  seki annotate games/ -o reviews/         a folder to a folder
  seki annotate --in-place game.sgf        write into the file itself
  seki annotate --strip review.sgf         take the additions out again")]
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

    #[arg(long, help = values::RULES_HELP, value_parser = values::rules)]
    rules: Option<RuleSet>,

    /// Bound each game by the clock, and not by a count of nodes
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,

    /// Threads to use, each on a file of its own [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    encoding: EncodingOption,
}

/// A file to annotate, and the file that `-o` has it written to.
struct Job {
    input: PathBuf,
    output: Option<PathBuf>,
    /// Whether another file of the run had the output's name first.
    is_renamed: bool,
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
    args.check()?;
    let mut is_partial = false;
    let permit =
        Permit::new(args.force, batch::all_files(args.output().iter().flat_map(|_| &args.paths)));
    let (mut names, mut seen) = (Names::default(), HashSet::new());
    let summary = batch::each_file(
        &args.paths,
        if args.is_one_file() { 1 } else { batch::threads(args.jobs) },
        |file| {
            // Links can lead to one file twice, and it is to be replaced once.
            let is_again =
                args.in_place && file.path.canonicalize().is_ok_and(|it| !seen.insert(it));
            (!is_again).then(|| args.job(file, &mut names))
        },
        |job| args.annotate(job, &permit),
        |left_out| is_partial |= left_out,
    )?;
    Ok(if is_partial { Exit::Unreadable } else { summary.exit() })
}

impl Args {
    fn is_one_file(&self) -> bool {
        matches!(&self.paths[..], [path] if !path.is_dir())
    }

    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&output| output != "-")
    }

    fn check(&self) -> anyhow::Result<()> {
        let usage = |text: &str| Usage(text.to_owned());
        let from_pipe = self.paths.iter().any(|path| path == "-");
        let Some(output) = self.output() else {
            ensure!(!(self.in_place && from_pipe), usage("--in-place needs a file, and not -"));
            ensure!(
                self.in_place || self.is_one_file(),
                usage("a folder or several files need -o FOLDER or --in-place")
            );
            return Ok(());
        };
        if !self.is_one_file() && (output.is_file() || from_pipe) {
            bail!(usage("a folder or several files go from files to a folder"));
        }
        // The results would be found, and annotated in their turn.
        if self.paths.iter().any(|path| path.is_dir() && is_within(output, path)) {
            bail!(usage("the output folder is inside the input: use another, or --in-place"));
        }
        Ok(())
    }

    fn writes_into_folder(&self) -> bool {
        self.output().is_some_and(|output| {
            let names_folder = output.to_string_lossy().ends_with(std::path::is_separator);
            !self.is_one_file() || output.is_dir() || names_folder
        })
    }

    fn job(&self, File { path: input, mut relative }: File, names: &mut Names) -> Job {
        let Some(folder) = self.output().filter(|_| self.writes_into_folder()) else {
            return Job { input, output: self.output().map(Path::to_owned), is_renamed: false };
        };
        let is_other_format = |it: &std::ffi::OsStr| {
            OTHER_FORMATS.iter().any(|format| it.eq_ignore_ascii_case(format))
        };
        if relative.extension().is_some_and(is_other_format) {
            relative.set_extension("sgf");
        }
        let name = names.unique(&relative);
        Job { input, is_renamed: name != relative, output: Some(folder.join(name)) }
    }

    fn destination(&self, job: &Job, permit: &Permit) -> anyhow::Result<Destination> {
        match &job.output {
            Some(output) if self.writes_into_folder() => Destination::in_folder(output, permit),
            Some(output) => Destination::file(output, permit, never_ours),
            None if self.in_place => Destination::over(&job.input),
            None => Ok(Destination::stdout()),
        }
    }

    fn rewrite(&self, path: &Path) -> anyhow::Result<Annotated> {
        let input: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
        let mut input = BufReader::new(input);
        let is_archive = Packing::of(input.fill_buf()?).is_some();
        ensure!(!is_archive, "an archive cannot be annotated: unpack it, and give the folder");
        let options = AnnotateOptions {
            game: self.game.map(NonZeroUsize::get),
            subject: self.kind,
            rules: self.rules,
            review: self.review,
            encoding: self.encoding.chosen.map(|it| it.name().to_owned()),
        };
        let budget = (!self.strip).then_some(|| values::budget(self.time));
        Ok(annotate_file(input, &options, self.in_place, budget)?)
    }

    /// Returns whether some game had to be left as it was, and the warnings.
    fn annotate(&self, job: &Job, permit: &Permit) -> anyhow::Result<(bool, Vec<String>)> {
        // The destination comes first, so that it notices any edit after the input is opened.
        let mut destination = self.destination(job, permit)?;
        let Annotated { bytes, is_partial, mut warnings } = self.rewrite(&job.input)?;
        destination.write(&bytes)?;
        destination.commit()?;
        let renamed = job.output.iter().filter(|_| job.is_renamed);
        warnings.extend(
            renamed
                .map(|it| format!("written as {}, since another file has its name", it.display())),
        );
        Ok((is_partial, warnings))
    }
}

/// Whether a path, which need not exist yet, is `folder` or lies under it.
fn is_within(path: &Path, folder: &Path) -> bool {
    let (Ok(path), Ok(folder)) = (std::path::absolute(path), folder.canonicalize()) else {
        return false;
    };
    let nearest = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    nearest.is_some_and(|nearest| nearest.starts_with(folder))
}
