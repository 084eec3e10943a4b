//! Writes a diagram or a page to a file, whole or not at all.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Context;

use crate::cli::exit::Usage;

/// A slip in the order of the arguments must not cost a game record, so a file is replaced only
/// if its name ends as one of ours does.
pub(in crate::cli) fn check_destination(path: &Path, extension: &str) -> Result<(), Usage> {
    let is_ours = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    if is_ours || !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Ok(());
    }
    Err(Usage(format!(
        "{} exists and is no .{extension} file: choose another name",
        path.display()
    )))
}

pub(in crate::cli) fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let save = || {
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
        let mut file =
            BufWriter::new(tempfile::NamedTempFile::new_in(folder.unwrap_or(".".as_ref()))?);
        let value = write(&mut file)?;
        file.into_inner()?.persist(path)?;
        anyhow::Ok(value)
    };
    save().with_context(|| format!("cannot write {}", path.display()))
}
