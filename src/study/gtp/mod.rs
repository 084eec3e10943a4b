//! The engine of `seki gtp`. It opens no file, and knows no command line.

mod display;
mod engine;
mod game;
mod moves;
mod owl;
mod protocol;

use std::io::{self, BufRead, Read, Write};

pub(crate) use engine::Engine;
pub(crate) use game::{Chosen, Until};
use protocol::Request;

/// The longest command, a free handicap on the largest board, takes a twentieth of this.
const LONGEST_LINE: u64 = 1 << 16;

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
