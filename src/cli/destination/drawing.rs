//! `--svg`.

use std::io::Write;
use std::path::PathBuf;

use super::{check_destination, save};
use crate::cli::exit::Usage;

#[derive(clap::Args)]
pub(in crate::cli) struct Drawing {
    /// Also draw the result for one game in an SVG file; - prints it in place of the results
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub svg: Option<PathBuf>,
}

impl Drawing {
    /// Refuses a file that must not be replaced, before any work is done.
    pub fn check(&self) -> Result<(), Usage> {
        self.svg.iter().try_for_each(|path| check_destination(path, &["svg"]))
    }

    /// Says whether it was printed, and so takes the place of the results.
    pub fn write(
        &self,
        out: &mut dyn Write,
        is_alone: bool,
        draw: impl FnOnce() -> String,
    ) -> anyhow::Result<bool> {
        let Some(path) = &self.svg else { return Ok(false) };
        anyhow::ensure!(
            is_alone,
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
