//! `seki matrix board`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::input;
use super::margins::Margins;
use crate::cli::destination::{Permit, save};
use crate::cli::exit::Exit;
use crate::go::Size;
use crate::study::matrix::{is_record, record_on};

#[derive(clap::Args)]
#[command(after_help = "\
Rows become White's chains and columns Black's, with one fight for each prime summand.

Examples:
  seki matrix board 301/022/121 -o seki.sgf
  seki matrix board 11 --eyes 0/1,1
  seki matrix board 20/02 --size 19 | seki analyze -")]
pub(super) struct Args {
    /// The matrix, in any form that `solve` takes
    #[arg(allow_hyphen_values = true, value_parser = input::not_an_option)]
    matrix: String,
    #[command(flatten)]
    margins: Margins,
    /// The SGF file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that this command did not write, or that has been edited since
    #[arg(long, requires = "output")]
    force: bool,
    /// The side of the board [default: the first of 9, 13, 19 and 25 that will do]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=i64::from(Size::MAX)))]
    size: Option<u8>,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let text = record_on(&args.margins.widen(input::matrix(&args.matrix)?)?, args.size)?;
    match args.output.filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let permit = Permit::new(args.force, [args.matrix.into()]);
            save(&path, &permit, holds_nothing_new, text.as_bytes())?;
        }
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(Exit::Done)
}

/// Whether a file is just what this command writes for some matrix.
fn holds_nothing_new(path: &Path) -> bool {
    const LONGEST: u64 = 1 << 20;
    path.metadata().is_ok_and(|it| it.is_file() && it.len() < LONGEST)
        && std::fs::read(path).is_ok_and(|bytes| is_record(&bytes))
}
