//! `seki man`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::CommandFactory;
use clap_mangen::Man;

use super::Command;
use super::destination::{Permit, never_ours, save};
use super::exit::{Exit, Usage};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seki man | man -l -                    read the main page
  seki man matrix solve | man -l -       read a command's page
  seki man -o ~/.local/share/man/man1    install every page")]
pub(super) struct Args {
    /// The command whose page to print [default: the main page]
    #[arg(conflicts_with = "output")]
    command: Vec<String>,

    /// Write the pages of all commands into this folder
    #[arg(long, short, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let mut seki = Command::command().disable_help_subcommand(true);
    seki.build();
    if let Some(folder) = &args.output {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot write into {}", folder.display()))?;
        write_all(&seki, folder)?;
        return Ok(Exit::Done);
    }
    let command = args.command.iter().try_fold(&seki, |command, name| {
        command.find_subcommand(name).ok_or_else(|| Usage(format!("there is no command {name}")))
    })?;
    io::stdout().write_all(&page(command)?)?;
    Ok(Exit::Done)
}

fn write_all(command: &clap::Command, folder: &Path) -> anyhow::Result<()> {
    let path = folder.join(Man::new(command.clone()).get_filename());
    save(&path, &Permit::new(true, []), never_ours, &page(command)?)?;
    command.get_subcommands().try_for_each(|command| write_all(command, folder))
}

/// The generator would refill the examples as one paragraph, so they are set here.
fn page(command: &clap::Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    let source = concat!("goseki ", env!("CARGO_PKG_VERSION"));
    Man::new(command.clone().after_help(None::<&str>)).source(source).render(&mut page)?;
    if let Some(examples) = command.get_after_help().map(ToString::to_string) {
        writeln!(page, ".SH EXAMPLES\n.nf")?;
        for line in examples.lines().filter(|&line| line != "Examples:") {
            let line = line.strip_prefix("  ").unwrap_or(line);
            writeln!(page, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
        }
        writeln!(page, ".fi")?;
    }
    Ok(page)
}
