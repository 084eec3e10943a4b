//! Runs a command on many games: in parallel, in input order, and in flat memory.

mod archive;
mod compression;
mod expansion;
mod kind;
mod list;
mod members;
mod options;
mod ordered;
mod origin;
mod progress;
mod reporter;
mod walk;

use std::io::Write;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::Context;
#[cfg(feature = "fuzz")]
pub(crate) use archive::read_archive;
pub(crate) use kind::{OTHER_FORMATS, Packing};
pub(crate) use options::{EncodingOption, Input, Pick, Shard, threads};
pub(crate) use origin::Origin;
pub(crate) use progress::watched;
use reporter::Reporter;
pub(crate) use reporter::{Output, Summary};
pub(crate) use walk::{File, all_files};

use super::destination::Permit;
use super::exit::Usage;
use super::pipe;
use crate::Game;
use crate::sgf::Warning;
use crate::study::files::Source;

#[derive(Debug, thiserror::Error)]
#[error("the pipe is closed")]
struct NobodyReads;

impl Input {
    /// Notes that the exit status is asked for, if it is.
    pub(crate) fn gives_status(&mut self, is_asked: bool) {
        self.outlasts_reader |= is_asked;
    }

    /// Notes that the run writes files, and gives the permit, which spares all that it reads.
    pub(crate) fn writes_files(&mut self, force: bool) -> anyhow::Result<Permit> {
        self.outlasts_reader = true;
        if let (Some(list), None) = (&self.files_from, &self.listed) {
            let paths: anyhow::Result<_> = list::paths(list).collect();
            self.listed = Some(paths.with_context(|| list.display().to_string())?);
        }
        let named = self.paths.iter().chain(self.listed.iter().flatten()).chain(&self.files_from);
        Ok(Permit::new(force, all_files(named)))
    }

    /// Runs `work` on each game of Go, on several threads, and hands the results to `sink` in input
    /// order. What `sink` writes goes to standard output whole. Warnings, and the errors of reading
    /// and of `work`, are reported here and the batch goes on; an error from `sink` ends it.
    pub(crate) fn each_game<T: Send + 'static>(
        &self,
        pick: &Pick,
        output: Output,
        work: impl Fn(&Origin, Game) -> anyhow::Result<T> + Sync,
        sink: impl FnMut(&mut dyn Write, &Origin, T) -> anyhow::Result<()>,
    ) -> anyhow::Result<Summary> {
        let pick = pick.chosen();
        let work = |origin: &Origin, source: Source| {
            let (file, number, title) = (origin.file.clone(), origin.game, origin.title());
            let game = Game { file, number, title, ..Game::of_tree(source.tree()?, &pick)? };
            let warnings = game.record.warnings().to_vec();
            Ok((work(origin, game)?, warnings))
        };
        self.each_source(output, work, sink)
    }

    /// The same for games of any kind: `work` reads the source, and returns its warnings too.
    pub(crate) fn each_source<T: Send + 'static>(
        &self,
        output: Output,
        work: impl Fn(&Origin, Source) -> anyhow::Result<(T, Vec<Warning>)> + Sync,
        mut sink: impl FnMut(&mut dyn Write, &Origin, T) -> anyhow::Result<()>,
    ) -> anyhow::Result<Summary> {
        let readers = self.paths.iter().chain(&self.files_from).filter(|&path| path == "-");
        anyhow::ensure!(readers.count() < 2, Usage("standard input can be read only once".into()));
        let mut reporter = Reporter::new(output);
        let outcome = ordered::map(
            self.threads(),
            |emit| walk::games(self, &mut |item| emit((item.size(), item))),
            |origin::Item { origin, source }| {
                let result = source.and_then(|source| guarded(|| work(&origin, source)));
                (origin, result)
            },
            |(origin, result)| {
                match result {
                    Ok((value, warnings)) => {
                        reporter.done(&origin, &warnings, |out| sink(out, &origin, value))
                    }
                    Err(error) => reporter.failed(&origin, &error),
                }?;
                anyhow::ensure!(self.outlasts_reader || !pipe::is_closed(), NobodyReads);
                Ok(())
            },
        );
        match outcome {
            // The counts of a part of the batch would mislead, so none are printed.
            Err(error) if error.is::<NobodyReads>() => {
                Ok(Summary { is_batch: false, ..reporter.summary })
            }
            _ => outcome.map(|()| reporter.summary),
        }
    }
}

/// Runs `work` on each path on `threads` threads, and hands the results to `sink` in order. This is
/// for a command that rewrites files, and so wants them whole. `plan` sees the files first, one at a
/// time and in order, and may pass over one.
pub(crate) fn each_file<Job: Send + 'static, T: Send + 'static>(
    paths: &[PathBuf],
    (threads, output): (usize, Output),
    mut plan: impl FnMut(File) -> Option<Job> + Send,
    work: impl Fn(&Job) -> anyhow::Result<(T, Vec<String>)> + Sync,
    mut sink: impl FnMut(&mut dyn Write, &Origin, T) -> anyhow::Result<()>,
) -> anyhow::Result<Summary> {
    let mut reporter = Reporter::new(output);
    ordered::map(
        threads,
        |emit| {
            let mut found = |(origin, file): walk::Found| match file.map(&mut plan).transpose() {
                Some(job) => emit((0, (origin, job))),
                None => ControlFlow::Continue(()),
            };
            paths.iter().try_for_each(|path| walk::files(path, &mut found))
        },
        |(origin, job)| (origin, job.and_then(|job| guarded(|| work(&job)))),
        |(origin, result)| match result {
            Ok((value, warnings)) => {
                reporter.done(&origin, &warnings, |out| sink(out, &origin, value))
            }
            Err(error) => reporter.failed(&origin, &error),
        },
    )?;
    Ok(reporter.summary)
}

/// A defect that one game sets off must not cost the user the rest of the archive.
fn guarded<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
        anyhow::bail!("a defect in seki stopped work on this game ({text}); please report it")
    })
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        input: Input,
    }

    #[test]
    fn a_panic_in_one_game_does_not_end_the_batch() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "(;SZ[3])(;SZ[4])(;SZ[5])").unwrap();
        for jobs in ["-j1", "-j2"] {
            let Command { input } =
                Command::parse_from(["seki", jobs, file.path().to_str().unwrap()]);
            let work = |origin: &Origin, game: Game| {
                assert_ne!(origin.game, 2, "as this test intends");
                Ok(game.record.size().width())
            };
            let mut widths = Vec::new();
            let summary = input.each_game(&Pick::default(), Output::Raw, work, |_, _, width| {
                widths.push(width);
                Ok(())
            });
            assert_eq!((widths, summary.unwrap().failed), (vec![3, 5], 1));
        }
    }
}
