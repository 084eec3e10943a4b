//! One self-contained web page for any number of games.
//!
//! Each game is written as it comes, as a block of JSON that the page's script reads when the game
//! is opened. Text from a record reaches the page only through those blocks, and the script puts it
//! only into text nodes. The script knows no rule of Go: it is given what each move changes.

mod data;
mod layout;

use std::io::{self, Write};

use maud::{PreEscaped, html};

use super::analysis::{Review, Tally};

const STYLE: &str = include_str!("page/style.css");
const SCRIPT: &str = concat!(
    include_str!("page/dom.js"),
    include_str!("page/board.js"),
    include_str!("page/fight.js"),
    include_str!("page/game.js"),
    include_str!("page/overview.js"),
    include_str!("page/main.js"),
);
/// The page fetches nothing, whatever a record holds.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A page that is being written.
pub(crate) struct Page<'a> {
    out: &'a mut dyn Write,
    tally: Tally,
}

impl<'a> Page<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        let head = html! {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content={ "goseki " (env!("CARGO_PKG_VERSION")) };
                link rel="icon" href="data:,";
                title { "Seki report" }
                style { (PreEscaped(STYLE)) }
            }
        };
        writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">{}<body>", head.0)?;
        Ok(Self { out, tally: Tally::default() })
    }

    pub fn add(&mut self, review: &Review) -> io::Result<()> {
        self.tally.add(review);
        // JSON has `<` only inside strings, and without it no string can end the block.
        let game = serde_json::to_string(&data::Game::from(review))?.replace('<', "\\u003c");
        let row = serde_json::to_string(&data::Row::from(review))?;
        let block = html! { script type="application/json" data-row=(row) { (PreEscaped(game)) } };
        writeln!(self.out, "{}", block.0)
    }

    /// Ends the page, and returns the counts that it shows.
    pub fn finish(self, unreadable: usize) -> io::Result<Tally> {
        let body = html! {
            (layout::body(&self.tally, unreadable))
            script type="module" { (PreEscaped(SCRIPT)) }
        };
        writeln!(self.out, "{}</body></html>", body.0)?;
        Ok(self.tally)
    }
}
