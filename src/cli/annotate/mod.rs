//! `seki annotate`.

mod rewrite;
mod study;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};

use super::batch::{self, File};
use super::destination::Destination;
use super::exit::{Exit, Usage};
use super::limits;
use rewrite::Rewritten;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seki annotate game.sgf -o review.sgf     verdicts, marks and proofs, for any SGF viewer
  seki annotate games/ -o reviews/         a folder to a folder
  seki annotate --in-place game.sgf        write into the file itself
  seki annotate --strip review.sgf         take the additions out again")]
pub(super) struct Args {
    /// SGF files, text diagrams, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The file to write, or the folder for a folder or several files [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Replace each file; one that repair or decoding would lose something of is refused
    #[arg(long, conflicts_with = "output")]
    in_place: bool,

    /// Overwrite an output that exists
    #[arg(long)]
    force: bool,

    /// Take out what was added, and keep all else
    #[arg(long, conflicts_with_all = ["kind", "rules", "time"])]
    strip: bool,

    /// Change only this game of each file, counting from 1, and copy the others
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,

    /// Review the moves as a game, or check the start as a problem [default: as the record looks]
    #[arg(long = "as", value_name = "KIND")]
    kind: Option<study::Kind>,

    #[arg(long, help = limits::RULES_HELP, value_parser = limits::rules)]
    rules: Option<crate::go::RuleSet>,

    /// Bound each game by the clock, and not by a count of nodes
    #[arg(long, value_name = "SECONDS", value_parser = limits::seconds)]
    time: Option<Duration>,

    /// Threads to use, each on a file of its own [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    args.check()?;
    let mut is_partial = false;
    let summary = batch::each_file(
        &args.paths,
        if args.is_one_file() { 1 } else { batch::threads(args.jobs) },
        |file| args.annotate(file),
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

    fn destination(&self, file: &File) -> anyhow::Result<Destination> {
        let Some(output) = self.output() else {
            return if self.in_place {
                Destination::over(&file.path)
            } else {
                Ok(Destination::stdout())
            };
        };
        let names_folder = output.to_string_lossy().ends_with(std::path::is_separator);
        let is_folder = !self.is_one_file() || output.is_dir() || names_folder;
        let path = if is_folder { output.join(&file.relative) } else { output.to_owned() };
        Destination::file(&path, self.force, is_folder)
    }

    /// Returns whether some game had to be left as it was, and the warnings.
    fn annotate(&self, file: &File) -> anyhow::Result<(bool, Vec<String>)> {
        let input = rewrite::open(&file.path)?;
        let mut destination = self.destination(file)?;
        let Rewritten { loss, is_partial, warnings } =
            rewrite::file(self, input, &mut destination)?;
        if let Some(loss) = loss.filter(|_| destination.replaces(&file.path)) {
            bail!("not changed in place, because {loss}: write a new file with -o");
        }
        destination.commit()?;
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
