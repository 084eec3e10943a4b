//! `--accepted`: the faults that a keeper has seen and lets stand.
//!
//! The file has a line for each: the problem's shape, the kind and the moves. What follows a `#` is
//! for people.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rustc_hash::FxHashSet;

use crate::cli::destination::update;
use crate::study::files::list_text;
use crate::text::printable;

pub(super) struct Accepted {
    path: PathBuf,
    known: FxHashSet<String>,
    /// The key and the problem's title of each new fault, if those are to be added to the file.
    added: Option<Vec<(String, String)>>,
}

fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The keys in the bytes of a file.
fn keys(file: &[u8]) -> anyhow::Result<FxHashSet<String>> {
    let mut text = Vec::new();
    list_text(file)?.read_to_end(&mut text)?;
    let text = encoding_rs::UTF_8.decode_with_bom_removal(&text).0;
    let key = |(line, number): (&str, usize)| {
        let words: Vec<&str> =
            line.split('#').next().unwrap_or_default().split_whitespace().collect();
        anyhow::ensure!(
            words.is_empty() || words.len() == 3 && words[0].len() == 16,
            "line {number} is not a shape, a kind and moves"
        );
        Ok(words.join(" "))
    };
    text.lines().zip(1..).map(key).collect()
}

impl Accepted {
    pub fn open(path: &Path, grows: bool) -> anyhow::Result<Self> {
        let file = if grows && !path.exists() { Ok(Vec::new()) } else { std::fs::read(path) };
        let known =
            file.map_err(Into::into).and_then(|it| keys(&it)).with_context(|| name(path))?;
        Ok(Self { path: path.to_owned(), known, added: grows.then(Vec::new) })
    }

    /// Whether a fault is in the file under one of its keys, or is to be added to it under the first.
    pub fn accepts(&mut self, keys: Vec<String>, title: &str) -> bool {
        if keys.iter().any(|key| self.known.contains(key)) {
            return true;
        }
        let Some((added, key)) = self.added.as_mut().zip(keys.into_iter().next()) else {
            return false;
        };
        added.push((key.clone(), title.to_owned()));
        self.known.insert(key)
    }

    /// Adds the new faults to the file as it is now, which another run or an editor may have saved.
    pub fn close(self) -> anyhow::Result<()> {
        let Some(added) = &self.added else { return Ok(()) };
        update(&self.path, |mut file| {
            let known = keys(&file).with_context(|| name(&self.path))?;
            for (key, title) in added.iter().filter(|(key, _)| !known.contains(key)) {
                anyhow::ensure!(
                    !file.contains(&0),
                    "{} is in UTF-16: save it as UTF-8",
                    name(&self.path)
                );
                if file.last().is_some_and(|last| !b"\r\n".contains(last)) {
                    file.push(b'\n');
                }
                file.extend(format!("{key} # {title}\n").bytes());
            }
            Ok(file)
        })
    }
}
