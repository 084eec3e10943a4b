//! `--accepted`: the faults that a keeper has seen and lets stand.
//!
//! The file has a line for each: the problem's shape, the kind and the moves. What follows a `#` is
//! for people.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::cli::destination::save;
use crate::text::printable;

pub(super) struct Accepted {
    path: PathBuf,
    text: String,
    known: BTreeSet<String>,
    /// Whether new faults are added to the file.
    grows: bool,
}

impl Accepted {
    pub fn open(path: &Path, grows: bool) -> anyhow::Result<Self> {
        let name = || printable(&path.to_string_lossy());
        let is_new = grows && !path.exists();
        let text = if is_new {
            String::new()
        } else {
            std::fs::read_to_string(path).with_context(name)?
        };
        let mut known = BTreeSet::new();
        for (index, line) in text.trim_start_matches('\u{FEFF}').lines().enumerate() {
            let words: Vec<&str> =
                line.split('#').next().unwrap_or_default().split_whitespace().collect();
            anyhow::ensure!(
                words.is_empty() || words.len() == 3 && words[0].len() == 16,
                "{}: line {} is not a shape, a kind and moves",
                name(),
                index + 1
            );
            known.insert(words.join(" "));
        }
        Ok(Self { path: path.to_owned(), text, known, grows })
    }

    /// Whether the fault with this key is in the file, to which it is first added if that grows.
    pub fn accepts(&mut self, key: String, title: &str) -> bool {
        if self.grows && !self.known.contains(&key) {
            let gap = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
            self.text += &format!("{gap}{key} # {title}\n");
            return self.known.insert(key);
        }
        self.known.contains(&key)
    }

    pub fn close(self) -> anyhow::Result<()> {
        if self.grows {
            save(&self.path, true, |file| file.write_all(self.text.as_bytes()))
        } else {
            Ok(())
        }
    }
}
