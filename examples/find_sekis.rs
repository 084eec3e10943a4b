//! Prints the fights at the end of a game, and the mistakes that led to them.
//!
//! ```text
//! cargo run --release --example find_sekis -- examples/game.sgf
//! ```

use std::error::Error;
use std::io::{Write, stdout};

use goseki::Budget;
use goseki::fight::{Options, analyze, history};
use goseki::go::Colour;
use goseki::sgf::Record;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of an SGF file")?;
    let record = Record::read(&std::fs::read(path)?)?;
    let mut options = Options::default();
    options.rules = record.rules();
    let mut out = stdout().lock();

    let mut budget = Budget::nodes(options.default_nodes());
    for fight in analyze(&record.end().board, &options, &mut budget).fights {
        let standing = if fight.is_proved() { "proved" } else { "not proved" };
        writeln!(out, "{} ({standing}), matrix {:?}", fight.verdict(), fight.matrix.entries())?;
        for side in Colour::BOTH {
            let safe: Vec<_> = fight.first[side].safe_moves().collect();
            writeln!(out, "  {side}: stones {:?}, safe moves {safe:?}", fight.stones(side))?;
        }
    }

    let mut budget = Budget::nodes(options.default_history_nodes());
    for event in history(&record, &options, &mut budget).iter().filter(|event| event.mistake) {
        let (number, player, played) = (event.move_number, event.player, event.played);
        writeln!(out, "move {number}: {player} {played} is a mistake; better {:?}", event.better)?;
    }
    Ok(())
}
