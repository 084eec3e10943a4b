//! `seki gtp`.

mod gnu_go;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use gnu_go::GnuGo;
pub(super) use gnu_go::is_command_line;
use goseki_record::{Record, sources};

use super::batch::EncodingOption;
use super::exit::Exit;
use super::{stderr, values};
use crate::go::{RuleSet, Size};
use crate::study::gtp::{Engine, serve};

#[derive(clap::Args)]
#[command(
    args_override_self = true,
    after_help = "\
This is no playing engine: genmove plays a move that a fight needs, or passes.

Examples:
  printf 'loadsgf game.sgf\\nfinal_status_list dead\\nfinal_score\\n' | seki gtp
  seki gtp --rules chinese             score by area, whatever a record says
  seki --mode gtp --quiet              GNU Go's command lines work as they are
  seki --score finish -l game.sgf      one line: White wins by 2.5 points"
)]
pub(super) struct Args {
    #[arg(long, help = values::RULES_HELP, value_parser = values::rules)]
    #[arg(conflicts_with_all = ["chinese_rules", "japanese_rules"])]
    rules: Option<RuleSet>,

    /// The komi until a command sets it
    #[arg(long, value_name = "POINTS", default_value_t = 0.0, allow_negative_numbers = true, value_parser = values::komi)]
    komi: f64,

    /// The size of the board until a command sets it
    #[arg(long, value_name = "N", default_value = "19", value_parser = size)]
    boardsize: Size,

    #[command(flatten)]
    encoding: EncodingOption,

    #[command(flatten)]
    gnu_go: GnuGo,
}

fn size(text: &str) -> Result<Size, String> {
    let size = text.parse().ok().and_then(|side| Size::new(side, side));
    size.ok_or_else(|| format!("give a size from 1 to {}", Size::MAX))
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { rules, komi, boardsize, encoding, gnu_go } = args;
    let loader = move |name: &str| {
        // The protocol fixes the words of the failure, so the cause goes to standard error.
        load(Path::new(name), encoding)
            .map_err(|error| stderr::complain(&format!("{error:#}")))
            .ok()
    };
    let mut engine = Engine::new(boardsize, Box::new(loader), values::rules);
    (engine.game.komi, engine.game.chosen) = (komi, gnu_go.chosen(rules));
    engine.captures_all_dead = gnu_go.capture_all_dead;
    if let Some(path) = &gnu_go.infile {
        let record = load(path, encoding)?;
        engine.game.load(&record, gnu_go.moves_to_load(&record));
    }
    if gnu_go.score.is_some() {
        writeln!(io::stdout(), "{}", gnu_go::result_line(engine.game.score().margin()))?;
    } else {
        serve(&mut engine, io::stdin().lock(), io::stdout().lock())?;
    }
    Ok(Exit::Done)
}

/// The first game of a file. Its warnings go to standard error.
fn load(path: &Path, encoding: EncodingOption) -> anyhow::Result<Record> {
    let read = || -> anyhow::Result<Record> {
        let source = sources(File::open(path)?, encoding.chosen).next();
        Ok(Record::new(source.context("there is no game in it")??.tree()?, &[])?)
    };
    let record = read().with_context(|| path.display().to_string())?;
    for warning in record.warnings() {
        stderr::complain(&format!("{}: warning: {warning}", path.display()));
    }
    Ok(record)
}
