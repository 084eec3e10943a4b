//! `seki completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Command;
use super::exit::Exit;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seki completions bash > ~/.local/share/bash-completion/completions/seki
  seki completions zsh > ~/.zfunc/_seki
  seki completions fish > ~/.config/fish/completions/seki.fish")]
pub(super) struct Args {
    /// The shell that is to load them
    shell: Shell,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    // The generator panics if it cannot write, so it does not write to a pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "seki", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}
