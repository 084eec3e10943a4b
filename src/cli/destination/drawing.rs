//! `--svg`.

use std::io::Write;
use std::path::Path;

use super::{check_destination, save};
use crate::cli::batch::Origin;
use crate::cli::exit::Usage;

/// Where the drawing goes, if one was asked for.
pub(in crate::cli) struct Drawing<'a>(Option<&'a Path>);

impl<'a> Drawing<'a> {
    pub fn new(path: Option<&'a Path>) -> anyhow::Result<Self> {
        path.map(|path| check_destination(path, &["svg"])).transpose()?;
        Ok(Self(path))
    }

    /// Says whether it was printed, and so takes the place of the results.
    pub fn write(
        &self,
        out: &mut dyn Write,
        origin: &Origin,
        draw: impl FnOnce() -> String,
    ) -> anyhow::Result<bool> {
        let Some(path) = self.0 else { return Ok(false) };
        anyhow::ensure!(
            origin.alone,
            Usage("--svg draws one game: give one file, or use --game".into())
        );
        let svg = draw();
        if path == "-" {
            out.write_all(svg.as_bytes())?;
        } else {
            save(path, true, |file| file.write_all(svg.as_bytes()))?;
        }
        Ok(path == "-")
    }
}
