//! Where a result goes. A file is written beside its place and then renamed, so that a
//! full disk or a kill leaves what was there whole.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

use crate::cli::exit::Usage;
use crate::view::printable::printable;

pub(crate) enum Destination {
    /// Standard output, a pipe or a device: nothing that could be replaced.
    Stream(Box<dyn Write>),
    /// It must not get the control characters that a record may hold.
    Terminal(Box<dyn Write>),
    File {
        draft: NamedTempFile,
        path: PathBuf,
        may_replace: bool,
    },
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A slip in the order of the arguments must not cost a game record, so a diagram or a page
/// replaces only a file of its own kind.
pub(crate) fn check_destination(path: &Path, extensions: &[&str]) -> Result<(), Usage> {
    let is_ours = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    if extensions.iter().any(is_ours)
        || !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
    {
        return Ok(());
    }
    let (path, kind) = (path.display(), extensions[0]);
    Err(Usage(format!("{path} exists and is no .{kind} file: choose another name")))
}

/// Writes a whole file, or nothing.
pub(crate) fn save(
    path: &Path,
    may_replace: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let mut destination = Destination::file(path, may_replace, false)?;
    let mut out = io::BufWriter::new(destination.writer());
    write(&mut out).and_then(|()| out.flush()).with_context(|| cannot_write(path))?;
    drop(out);
    destination.commit()
}

impl Destination {
    pub(crate) fn stdout() -> Self {
        let out = Box::new(io::stdout());
        if out.is_terminal() { Self::Terminal(out) } else { Self::Stream(out) }
    }

    pub(crate) fn over(path: &Path) -> anyhow::Result<Self> {
        ensure!(path.is_file(), "only a plain file can be changed in place");
        Self::file(path, true, false)
    }

    pub(crate) fn file(path: &Path, may_replace: bool, make_folders: bool) -> anyhow::Result<Self> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            let device = fs::OpenOptions::new().write(true).open(path);
            return Ok(Self::Stream(Box::new(device.with_context(|| cannot_write(path))?)));
        }
        ensure!(
            may_replace || existing.is_none(),
            "{} exists: --force replaces it",
            path.display()
        );
        let permissions = existing.map(|it| it.permissions());
        ensure!(
            !permissions.as_ref().is_some_and(|it| it.readonly()),
            "{} is read-only",
            path.display()
        );
        // A link stays a link, and the file behind it is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let draft = draft(&path, permissions, make_folders).with_context(|| cannot_write(&path))?;
        Ok(Self::File { draft, path, may_replace })
    }

    pub(crate) fn replaces(&self, input: &Path) -> bool {
        matches!(self, Self::File { path, .. } if input.canonicalize().is_ok_and(|it| it == *path))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(out) | Self::Terminal(out) => out,
            Self::File { draft, .. } => draft.as_file_mut(),
        }
    }

    pub(crate) fn write(&mut self, text: &str) -> anyhow::Result<()> {
        if matches!(self, Self::Terminal(_)) {
            let lines: Vec<String> =
                text.replace("\r\n", "\n").split('\n').map(printable).collect();
            return Ok(self.writer().write_all(lines.join("\n").as_bytes())?);
        }
        self.writer().write_all(text.as_bytes()).with_context(|| match self {
            Self::Stream(_) | Self::Terminal(_) => "cannot write the result".to_owned(),
            Self::File { path, .. } => cannot_write(path),
        })
    }

    /// Until this is called, a file's place is untouched.
    pub(crate) fn commit(self) -> anyhow::Result<()> {
        match self {
            Self::Stream(mut out) | Self::Terminal(mut out) => {
                out.flush().context("cannot write the result")
            }
            Self::File { draft, path, may_replace } => {
                draft.as_file().sync_all().with_context(|| cannot_write(&path))?;
                let renamed =
                    if may_replace { draft.persist(&path) } else { draft.persist_noclobber(&path) };
                renamed.map(drop).map_err(|it| it.error).with_context(|| cannot_write(&path))
            }
        }
    }
}

fn draft(
    path: &Path,
    permissions: Option<fs::Permissions>,
    make_folders: bool,
) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|&parent| parent != "").unwrap_or(Path::new("."));
    if make_folders {
        fs::create_dir_all(folder)?;
    }
    // Made as any new file is, since a temporary file is otherwise private to its owner.
    let draft =
        tempfile::Builder::new().prefix(".seki-").make_in(folder, |it| fs::File::create_new(it))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(draft)
}
