//! From the paths that the user gave to the files behind them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use walkdir::WalkDir;

use super::archive::Unpacker;
use super::options::Input;
use super::ordered::Emit;
use super::origin::{Item, Origin};
use super::{kind, list};

/// A file that the user named, or that is in a folder that they named.
pub(crate) struct File {
    pub path: PathBuf,
    /// Its path from that folder, or else its name.
    pub relative: PathBuf,
}

pub(super) type Found = (Origin, anyhow::Result<File>);

fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn failure(path: &Path, error: anyhow::Error) -> Found {
    (Origin::of_file(name(path)), Err(error))
}

pub(super) fn games(input: &Input, emit: Emit<'_, Item>) -> ControlFlow<()> {
    let is_one_file =
        input.files_from.is_none() && matches!(&input.paths[..], [it] if !it.is_dir());
    let mut unpacker = Unpacker::new(input, is_one_file, emit);
    let mut turns = 0..;
    let mut read = |(origin, file): Found| {
        let turn = turns.next().unwrap_or_default();
        match file {
            Ok(file) => unpacker.path(&file.path, turn),
            Err(error) => unpacker.fail(origin.file, turn, error),
        }
    };
    for path in &input.paths {
        files(path, &mut read)?;
    }
    let Some(list) = &input.files_from else { return ControlFlow::Continue(()) };
    let known = input.listed.clone().map(|paths| Box::new(paths.into_iter().map(Ok)) as _);
    for path in known.unwrap_or_else(|| list::paths(list)) {
        match path {
            Ok(path) => files(&path, &mut read)?,
            Err(error) => return read(failure(list, error)),
        }
    }
    ControlFlow::Continue(())
}

/// Every file that would be read for these paths.
pub(crate) fn all_files<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let mut all = Vec::new();
    let mut add = |(_, file): Found| {
        all.extend(file.map(|it| it.path));
        ControlFlow::Continue(())
    };
    let _ = paths.into_iter().try_for_each(|path| files(path, &mut add));
    all
}

/// The path itself, or the files under it that may hold games, in sorted order.
pub(super) fn files(root: &Path, emit: Emit<'_, Found>) -> ControlFlow<()> {
    let is_wanted = |path: &Path| kind::may_hold_games(&name(path));
    let found = |path: &Path, relative: &Path| {
        let file = File { path: path.to_owned(), relative: relative.to_owned() };
        (Origin::of_file(name(path)), Ok(file))
    };
    if root == "-" || !root.is_dir() {
        return emit(found(root, Path::new(root.file_name().unwrap_or_default())));
    }
    let mut is_empty = true;
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        emit(match entry {
            Ok(entry) if entry.file_type().is_dir() || !is_wanted(entry.path()) => continue,
            Ok(entry) if entry.file_type().is_file() => {
                found(entry.path(), entry.path().strip_prefix(root).unwrap_or(entry.path()))
            }
            Ok(entry) => failure(entry.path(), anyhow!("not read: it is no plain file")),
            // A link back to a folder above holds nothing that is not read anyway.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                if path.is_symlink() && !path.is_dir() && !is_wanted(&path) {
                    continue;
                }
                failure(&path, error.into_io_error().map_or(anyhow!("unreadable"), Into::into))
            }
        })?;
        is_empty = false;
    }
    if is_empty {
        emit(failure(root, anyhow!("the folder holds no .sgf file and no other record")))?;
    }
    ControlFlow::Continue(())
}
