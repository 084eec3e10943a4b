//! Which files a run may replace.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::cli::exit::Usage;

/// Whether a file is one that the command wrote itself, so that nothing of the user's is in it.
pub(crate) type IsOurs = fn(&Path) -> bool;

#[derive(Clone, Default)]
pub(crate) struct Permit {
    force: bool,
    /// The files that the run reads, with links followed.
    inputs: HashSet<PathBuf>,
}

impl Permit {
    pub fn new(force: bool, inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        // The shell may have opened a file as standard input.
        let named = |path: PathBuf| if path == Path::new("-") { "/dev/stdin".into() } else { path };
        let inputs = inputs.into_iter().filter_map(|it| named(it).canonicalize().ok()).collect();
        Self { force, inputs }
    }

    /// Refuses a path that holds an input, or any other file of the user's unless that is forced.
    pub fn check(&self, path: &Path, is_ours: IsOurs) -> Result<(), Usage> {
        let Some(existing) = path.metadata().ok().filter(|it| it.is_file()) else { return Ok(()) };
        let (name, is_input) =
            (path.display(), path.canonicalize().is_ok_and(|it| self.inputs.contains(&it)));
        if is_input {
            Err(Usage(format!("{name} is an input, and is not replaced: choose another name")))
        } else if self.force || existing.len() == 0 || is_ours(path) {
            Ok(())
        } else {
            Err(Usage(format!("{name} exists: --force replaces it")))
        }
    }
}

/// For a record, which its user may have added to.
pub(crate) fn never_ours(_: &Path) -> bool {
    false
}

/// Whether a page or a picture says near its start that we made it.
pub(crate) fn is_signed(path: &Path, signature: &str) -> bool {
    let mut start = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(signature)
}
