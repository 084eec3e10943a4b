//! `seki gtp`.

mod display;
mod engine;
mod game;
mod moves;
mod protocol;

use std::fs::File;
use std::io::{self, BufRead, Read, Write};

use anyhow::Context;

use super::exit::Exit;
use super::{limits, stderr};
use crate::go::{Rules, Size};
use crate::sgf::{Record, records};
pub(crate) use engine::Engine;
use protocol::Request;

/// The longest command, a free handicap on the largest board, takes a twentieth of this.
const LONGEST_LINE: u64 = 1 << 16;

#[derive(clap::Args)]
#[command(after_help = "\
This is no playing engine: genmove plays a move that a fight needs, or passes.

Examples:
  printf 'loadsgf game.sgf\\nfinal_status_list dead\\nfinal_score\\n' | seki gtp
  seki gtp --rules chinese             score by area, whatever a record says
  seki gtp --mode gtp --quiet          GNU Go's usual options are accepted")]
pub(super) struct Args {
    /// japanese, korean, chinese, aga, new-zealand or tromp-taylor [default: a loaded record's RU,
    /// else japanese]
    #[arg(long, group = "rule-set")]
    rules: Option<Rules>,

    /// The komi until a command sets it
    #[arg(long, value_name = "POINTS", default_value_t = 0.0, allow_negative_numbers = true, value_parser = limits::komi)]
    komi: f64,

    /// The size of the board until a command sets it
    #[arg(long, value_name = "N", default_value = "19", value_parser = size)]
    boardsize: Size,

    #[command(flatten)]
    gnu_go: GnuGo,
}

/// What callers pass to GNU Go, so that only the program's name has to change.
#[derive(clap::Args)]
#[command(next_help_heading = "As in GNU Go")]
struct GnuGo {
    /// The same as --rules chinese
    #[arg(long, group = "rule-set")]
    chinese_rules: bool,

    /// The same as --rules japanese
    #[arg(long, group = "rule-set")]
    japanese_rules: bool,

    /// Has no effect
    #[arg(long = "mode", value_name = "MODE", value_parser = ["gtp"])]
    _mode: Option<String>,

    /// Has no effect
    #[arg(long = "quiet")]
    _quiet: bool,

    /// Has no effect
    #[arg(long = "level", value_name = "N")]
    _level: Option<u32>,

    /// Has no effect
    #[arg(long = "seed", value_name = "N")]
    _seed: Option<u64>,
}

fn size(text: &str) -> Result<Size, String> {
    let size = text.parse().ok().and_then(|side| Size::new(side, side));
    size.ok_or_else(|| format!("give a size from 1 to {}", Size::MAX))
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let rules = args
        .rules
        .or(args.gnu_go.chinese_rules.then_some(Rules::Chinese))
        .or(args.gnu_go.japanese_rules.then_some(Rules::Japanese));
    let mut engine = Engine::new(args.boardsize, rules, load);
    engine.game.komi = args.komi;
    serve(&mut engine, io::stdin().lock(), io::stdout().lock())?;
    Ok(Exit::Done)
}

/// Answers each line of `input`, until `quit` or its end.
pub(crate) fn serve(
    engine: &mut Engine,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut line = Vec::new();
    while !engine.has_quit() && input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0
    {
        let is_cut = line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let response = if is_cut && !line.contains(&b'#') {
            Request::parse(&line).map(|request| request.response(Err("line too long")))
        } else {
            engine.respond(&line)
        };
        output.write_all(response.unwrap_or_default().as_bytes())?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}

/// The protocol fixes the words of the failure, so the cause goes to standard error.
fn load(name: &str) -> Option<Record> {
    let read = || -> anyhow::Result<Record> {
        Ok(records(File::open(name)?).next().context("there is no game in it")??)
    };
    let complain = |message: String| stderr::complain(&format!("{name}: {message}"));
    let record = read().map_err(|error| complain(format!("{error:#}"))).ok()?;
    record.warnings().iter().for_each(|warning| complain(format!("warning: {warning}")));
    Some(record)
}
