//! Where a result goes: the one way in which any command writes a file.
//!
//! The file is replaced in one step at the end, so a full disk or a kill leaves what was there whole.

mod draft;
mod drawing;
mod solved;

use std::collections::HashSet;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use draft::{Draft, folder_of};
pub(super) use drawing::Drawing;
pub(super) use solved::Solved;

use crate::cli::exit::Usage;
use crate::text::printable;

pub(crate) enum Destination {
    /// Standard output, a pipe or a device: nothing that could be replaced.
    Stream(Box<dyn Write>),
    /// It must not get the control characters that a record may hold.
    Terminal(Box<dyn Write>),
    File(Draft),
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
        ensure!(path.metadata()?.is_file(), "only a plain file can be changed in place");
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
        let is_read_only = existing.as_ref().is_some_and(|it| it.permissions().readonly());
        ensure!(!is_read_only, "{} is read-only", path.display());
        if make_folders {
            fs::create_dir_all(folder_of(path)).with_context(|| cannot_write(path))?;
        }
        // A link stays a link, and the file behind it is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Ok(Self::File(Draft::new(path.clone(), existing).with_context(|| cannot_write(&path))?))
    }

    pub(crate) fn replaces(&self, input: &Path) -> bool {
        matches!(self, Self::File(draft) if input.canonicalize().is_ok_and(|it| it == draft.path))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(out) | Self::Terminal(out) => out,
            Self::File(draft) => &mut draft.file,
        }
    }

    pub(crate) fn write(&mut self, bytes: &(impl AsRef<[u8]> + ?Sized)) -> anyhow::Result<()> {
        if matches!(self, Self::Terminal(_)) {
            let text = String::from_utf8_lossy(bytes.as_ref());
            let lines: Vec<String> =
                text.replace("\r\n", "\n").split('\n').map(printable).collect();
            return Ok(self.writer().write_all(lines.join("\n").as_bytes())?);
        }
        self.writer().write_all(bytes.as_ref()).with_context(|| match self {
            Self::Stream(_) | Self::Terminal(_) => "cannot write the result".to_owned(),
            Self::File(draft) => cannot_write(&draft.path),
        })
    }

    /// Until this is called, a file's place is untouched.
    pub(crate) fn commit(self) -> anyhow::Result<()> {
        match self {
            Self::Stream(mut out) | Self::Terminal(mut out) => {
                out.flush().context("cannot write the result")
            }
            Self::File(draft) => {
                let failure = cannot_write(&draft.path);
                draft.commit().context(failure)
            }
        }
    }
}

/// The names that one run has given to the files that it writes into a folder.
#[derive(Default)]
pub(crate) struct Names(HashSet<PathBuf>);

impl Names {
    /// The name itself, or else `name~2.sgf` and so on, so that no result replaces another.
    pub(crate) fn unique(&mut self, name: &Path) -> PathBuf {
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        let key = |name: &Path| {
            if ignores_case {
                name.as_os_str().to_ascii_lowercase().into()
            } else {
                name.to_owned()
            }
        };
        let (mut unique, mut twin) = (name.to_owned(), 1);
        while !self.0.insert(key(&unique)) {
            twin += 1;
            let mut stem = name.file_stem().unwrap_or_default().to_owned();
            stem.push(format!("~{twin}"));
            unique = name
                .with_file_name(stem)
                .with_added_extension(name.extension().unwrap_or_default());
        }
        unique
    }
}
