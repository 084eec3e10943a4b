//! `--svg`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Permit, is_signed, save};
use crate::cli::batch::Input;
use crate::cli::exit::Usage;
use crate::study::SVG_SIGNATURE;

#[derive(clap::Args)]
pub(in crate::cli) struct Drawing {
    /// Also draw the result for one game in an SVG file; - prints it in place of the results
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub svg: Option<PathBuf>,

    /// Replace files that exist, though never an input
    #[arg(long, help_heading = "Output")]
    pub force: bool,

    #[arg(skip)]
    permit: Permit,
}

fn is_our_picture(path: &Path) -> bool {
    is_signed(path, &format!("data-generator=\"{SVG_SIGNATURE}\""))
}

impl Drawing {
    /// Refuses a file that must not be replaced, before any work is done.
    pub fn check(&mut self, input: &mut Input) -> anyhow::Result<()> {
        let Some(path) = self.svg.as_ref().filter(|&path| path != "-") else { return Ok(()) };
        self.permit = input.writes_files(self.force)?;
        Ok(self.permit.check(path, is_our_picture)?)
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
            save(path, &self.permit, is_our_picture, svg.as_bytes())?;
        }
        Ok(path == "-")
    }
}
