//! `seki gtp`.

mod channel;
mod gnu_go;
mod ignored;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::Context;
use channel::Channel;
use gnu_go::GnuGo;
pub(super) use gnu_go::is_command_line;

use super::batch::EncodingOption;
use super::destination::{Permit, never_ours, save};
use super::exit::Exit;
use super::{stderr, values};
use crate::go::{RuleSet, Size};
use crate::sgf::Record;
use crate::study::files::{sources, unannotated};
use crate::study::gtp::Engine;

#[derive(clap::Args)]
#[command(
    args_override_self = true,
    infer_long_args = true,
    args = ignored::options(),
    after_help = "\
This is no playing engine: genmove plays a move that a fight needs, or passes. GNU Go's options
for its strength and its clock are accepted, and have no effect.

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

    /// The komi until a command or a record sets it [default: 0, and GNU Go's for a record with none]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true, value_parser = values::komi)]
    komi: Option<f64>,

    /// The size of the board until a command sets it
    #[arg(long, value_name = "N", default_value = "19", value_parser = size)]
    boardsize: Size,

    #[command(flatten)]
    encoding: EncodingOption,

    #[command(flatten)]
    gnu_go: GnuGo,

    #[command(flatten)]
    channel: Channel,
}

fn size(text: &str) -> Result<Size, String> {
    let size = text.parse().ok().and_then(|side| Size::new(side, side));
    size.ok_or_else(|| format!("give a size from 1 to {}", Size::MAX))
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { rules, komi, boardsize, encoding, gnu_go, channel } = args;
    let loader = move |name: &str| {
        // The protocol fixes the words of the failure, so the cause goes to standard error.
        load(name, File::open(name), encoding)
            .map_err(|error| stderr::complain(&format!("{error:#}")))
            .ok()
    };
    let mut engine = Engine::new(boardsize, Box::new(loader), values::rules);
    (engine.game.komi, engine.game.chosen) = (komi.unwrap_or(0.0), gnu_go.chosen(rules, komi));
    engine.captures_all_dead = gnu_go.capture_all_dead;
    let loaded = gnu_go.record().map(|path| {
        let name = path.to_string_lossy();
        if path == "-" {
            load(&name, Ok(io::stdin()), encoding)
        } else {
            load(&name, File::open(path), encoding)
        }
    });
    let Some(record) = loaded.transpose()? else {
        return channel.serve(&mut engine).map(|()| Exit::Done);
    };
    engine.game.load(&record, gnu_go.until);
    let write = |path: &Path, sgf: String| {
        let permit = Permit::new(gnu_go.force, gnu_go.record().cloned());
        if path == "-" {
            Ok(io::stdout().write_all(sgf.as_bytes())?)
        } else {
            save(path, &permit, never_ours, sgf.as_bytes())
        }
    };
    if let Some(path) = &gnu_go.printsgf {
        write(path, engine.game.position_as_sgf())?;
    } else if gnu_go.score.is_some() {
        let scored = engine.game.scored(record);
        gnu_go.outfile.iter().try_for_each(|path| write(path, scored.sgf()?))?;
        writeln!(io::stdout(), "{}", gnu_go::result_line(scored.score().margin()))?;
    } else {
        channel.serve(&mut engine)?;
    }
    Ok(Exit::Done)
}

/// The first game of a file. Its warnings go to standard error.
fn load(
    name: &str,
    file: io::Result<impl Read>,
    encoding: EncodingOption,
) -> anyhow::Result<Record> {
    let read = || -> anyhow::Result<Record> {
        let source = sources(file?, encoding.chosen).next();
        Ok(unannotated(&source.context("there is no game in it")??)?)
    };
    let record = read().with_context(|| name.to_owned())?;
    for warning in record.warnings() {
        stderr::complain(&format!("{name}: warning: {warning}"));
    }
    Ok(record)
}
