//! Prints the fights at the end of a game, and the mistakes that led to them.
//!
//! ```text
//! cargo run --release --example find_sekis -- examples/game.sgf
//! ```

use std::error::Error;
use std::io::{Write, stdout};

use goseki::go::Colour;
use goseki::study::AnalyzeOptions;
use goseki::{Budget, Game};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of an SGF file")?;
    let mut options = AnalyzeOptions::default();
    options.history = true;
    let analyzed = Game::read(&std::fs::read(path)?)?.analyze(&options, &mut Budget::usual())?;
    let mut out = stdout().lock();

    for fight in &analyzed.analysis().fights {
        let standing = if fight.is_proved() { "proved" } else { "not proved" };
        writeln!(out, "{} ({standing}), matrix {:?}", fight.verdict(), fight.matrix.entries())?;
        for side in Colour::BOTH {
            let safe: Vec<_> = fight.first[side].safe_moves().collect();
            writeln!(out, "  {side}: stones {:?}, safe moves {safe:?}", fight.stones(side))?;
        }
    }

    for event in analyzed.history().unwrap_or_default().iter().filter(|event| event.mistake) {
        let (number, player, played) = (event.move_number, event.player, event.played);
        writeln!(out, "move {number}: {player} {played} is a mistake; better {:?}", event.better)?;
    }
    Ok(())
}
