//! Writes records that a run makes: problems with their solution trees, or games with their count.

use std::path::{Path, PathBuf};

use crate::cli::batch::{Input, Origin};
use crate::cli::destination::{Destination, Names, Permit, never_ours};

pub(in crate::cli) struct Records {
    place: Place,
    permit: Permit,
    pub written: usize,
}

enum Place {
    /// One SGF file for all.
    Collection(Destination),
    /// A file each, named after its source.
    Folder { folder: PathBuf, taken: Names },
}

impl Records {
    pub fn open(path: &Path, force: bool, input: &mut Input) -> anyhow::Result<Self> {
        let permit = if path == "-" { Permit::default() } else { input.writes_files(force)? };
        let place = if path == "-" {
            Place::Collection(Destination::stdout())
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            Place::Folder { folder: path.to_owned(), taken: Default::default() }
        } else {
            Place::Collection(Destination::file(path, &permit, never_ours)?)
        };
        Ok(Self { place, permit, written: 0 })
    }

    /// In a folder, `name` makes the file's name from that of its source.
    pub fn add(
        &mut self,
        origin: &Origin,
        name: impl FnOnce(String) -> String,
        sgf: &str,
    ) -> anyhow::Result<()> {
        match &mut self.place {
            Place::Collection(destination) => destination.write(sgf)?,
            Place::Folder { folder, taken } => {
                let name = taken.unique(Path::new(&format!("{}.sgf", name(stem(origin)))));
                let mut file = Destination::in_folder(&folder.join(name), &self.permit)?;
                file.write(sgf)?;
                file.commit()?;
            }
        }
        self.written += 1;
        Ok(())
    }

    /// With nothing written, no file is made or replaced.
    pub fn close(self) -> anyhow::Result<()> {
        match self.place {
            Place::Collection(destination) if self.written > 0 => destination.commit(),
            _ => Ok(()),
        }
    }
}

/// Only the last part of the source's name is used, so no member of an archive can name a place
/// outside the folder.
fn stem(origin: &Origin) -> String {
    let name = origin.file.rsplit(['/', '\\', '!', ':']).next().unwrap_or_default();
    let stem = Path::new(name).file_stem().and_then(|stem| stem.to_str());
    let stem = stem.filter(|&stem| stem != "-").unwrap_or("problem");
    if origin.in_collection { format!("{stem}-{}", origin.game) } else { stem.to_owned() }
}
